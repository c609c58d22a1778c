/* The image dialects. Each is a file signature and a decoder; the decoded image goes to image
 * analysis, whose result is copied to the draft. */
#include "image/codecs/codecs.h"
#include "parse/cell_list/cell_walls.h"
#include "parse/formats/dialect.h"
#include "vision/vision.h"

constexpr size_t MAX_FILE_SIZE = 1 << 29; /* bytes; the whole file is buffered */

static bool has_png_signature(struct ms_input *input) {
    return ms_input_starts_with(input, "\x89PNG", 4);
}

static bool has_jpeg_signature(struct ms_input *input) {
    return ms_input_starts_with(input, "\xFF\xD8", 2);
}

/* The size field of the info header, at offset 14, ends in three zero bytes, which do not occur in
 * text. */
static bool has_bmp_signature(struct ms_input *input) {
    return ms_input_starts_with(input, "BM", 2) && ms_input_has_bytes(input, 18) &&
           !memcmp(ms_input_get_text(input) + 15, "\0\0\0", 3);
}

static bool has_gif_signature(struct ms_input *input) {
    return ms_input_starts_with(input, "GIF87a", 6) || ms_input_starts_with(input, "GIF89a", 6);
}

static bool has_webp_signature(struct ms_input *input) {
    return ms_input_starts_with(input, "RIFF", 4) && ms_input_has_bytes(input, 12) &&
           !memcmp(ms_input_get_text(input) + 8, "WEBP", 4);
}

/* Returns the offset of the first byte from `offset` on that is neither white space nor in a PNM
 * comment, or 0 if there is none. */
static size_t find_pnm_token(struct ms_input *input, size_t offset) {
    /* Bounds the lookahead in a text maze, all of whose rows may start with '#'. */
    constexpr size_t MAX_OFFSET = 1 << 20;
    for (bool is_comment = false; offset < MAX_OFFSET && ms_input_has_bytes(input, offset + 1);
         offset++) {
        const char byte = ms_input_get_text(input)[offset];
        is_comment = byte == '#' || (is_comment && !ms_is_byte_in_set(byte, "\r\n"));
        if (!is_comment && !ms_is_byte_in_set(byte, " \t\r\n")) return offset;
    }
    return 0;
}

/* "P1" to "P6" and the width, or "P7" and a keyword of PAM, with a separator between the two. */
static bool has_pnm_signature(struct ms_input *input) {
    constexpr size_t MAGIC_SIZE = 2;
    if (!ms_input_starts_with(input, "P", 1) || !ms_input_has_bytes(input, MAGIC_SIZE) ||
        !ms_is_byte_in_set(ms_input_get_text(input)[1], "1234567"))
        return false;
    const size_t offset = find_pnm_token(input, MAGIC_SIZE);
    if (offset <= MAGIC_SIZE) return false;
    const char *text = ms_input_get_text(input);
    return text[1] == '7' ? ms_is_byte_in_set(text[offset], "WHDMT") : ms_is_digit(text[offset]);
}

static struct ms_detection_options make_detection_options(const struct ms_read_options *options) {
    const struct ms_span wall = ms_make_span(options->wall ? options->wall : "");
    return (struct ms_detection_options){
        .polarity = ms_span_equals_ignore_case(wall, "dark")    ? MS_DARK_WALLS
                    : ms_span_equals_ignore_case(wall, "light") ? MS_LIGHT_WALLS
                                                                : MS_POLARITY_AUTO,
        .start = {options->from, options->start},
        .goal = {options->to, options->goal_count ? options->goals : nullptr},
        .has_multiple_goals = options->goal_count > 1,
        .allows_missing_endpoints = options->endpoints_optional,
        .makes_debug_image = options->keep_debug_image};
}

/* Transfers ownership of the maze and the route of `detection` to `draft`. */
static void store_detection(const struct ms_detection *detection, struct ms_parse_result *draft) {
    draft->parsed = (struct ms_parsed_maze){
        .maze = detection->maze,
        .has_start_marker = detection->start_source != MS_ENDPOINT_UNSET,
        .has_goal_marker = detection->goal_source != MS_ENDPOINT_UNSET,
        .start_marker_name = ms_get_endpoint_source_text(detection->start_source),
        .goal_marker_name = ms_get_endpoint_source_text(detection->goal_source),
        .has_exact_markers = detection->has_exact_markers,
        .border = detection->border,
        .route = detection->route};
    if (detection->maze->has_thin_walls) ms_close_border_gaps(&draft->parsed);
    if (detection->may_have_margin) draft->default_endpoints = MS_DEFAULT_CORNERS_IF_WALLED;
}

static enum ms_status read_image(ms_image_decoder *decode, struct ms_input *input,
                                 const struct ms_read_options *options,
                                 struct ms_parse_result *draft, struct ms_error *error) {
    MS_TRY(ms_input_read_all(input, MAX_FILE_SIZE, error));
    MS_AUTO_FREE struct ms_image *image = nullptr;
    MS_TRY(decode((const uint8_t *)ms_input_get_text(input), ms_input_get_buffered_size(input),
                  &image, error));
    const struct ms_detection_options detection_options = make_detection_options(options);
    struct ms_detection detection = {};
    MS_TRY(ms_detect_maze(&image, &detection_options, &detection, error));
    store_detection(&detection, draft);
    if (!options->discard_drawing) {
        detection.maze->source.image = image;
        image = nullptr;
    }
    return MS_OK;
}

/* Defines ms_dialect_NAME from has_NAME_signature() and ms_decode_NAME(). */
#define DEFINE_IMAGE_DIALECT(name)                                                                 \
    static bool detect_##name(struct ms_input *input, const struct ms_read_options *,              \
                              struct ms_line) {                                                    \
        return has_##name##_signature(input);                                                      \
    }                                                                                              \
    static enum ms_status read_##name(struct ms_input *input,                                      \
                                      const struct ms_read_options *options,                       \
                                      struct ms_parse_result *draft, struct ms_error *error) {     \
        return read_image(ms_decode_##name, input, options, draft, error);                         \
    }                                                                                              \
    const struct ms_dialect ms_dialect_##name = {.info = {#name, "an image"},                      \
                                                 .is_binary = true,                                \
                                                 .detect = detect_##name,                          \
                                                 .read = read_##name}

DEFINE_IMAGE_DIALECT(png);
DEFINE_IMAGE_DIALECT(jpeg);
DEFINE_IMAGE_DIALECT(bmp);
DEFINE_IMAGE_DIALECT(gif);
DEFINE_IMAGE_DIALECT(webp);
DEFINE_IMAGE_DIALECT(pnm);
