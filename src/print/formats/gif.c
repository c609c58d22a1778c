/* The gif format: an animation of the runs side by side, on a shared clock. Each frame contains
 * only the pixels that differ from the previous frame. */
#include "print/render/raster.h"
#include <gif_lib.h>

/* Durations and delays are in centiseconds, as in GIF. With the first and last frames, an animation
 * lasts at most 15 seconds. */
constexpr int MAX_DURATION = 1200;
constexpr int FIRST_FRAME_DELAY = 50;
constexpr int LAST_FRAME_DELAY = 250;
constexpr int MIN_FRAME_DELAY = 5;
constexpr int MAX_FRAME_DELAY = 25;

constexpr int MAX_FRAME_PIXELS = 1 << 24;
constexpr int MAX_DIMENSION = UINT16_MAX;

/* To bound the encoding time, the frame count is limited to TOTAL_PIXEL_BUDGET divided by the
 * pixels per frame, but the limit is at least MIN_FRAME_LIMIT. */
constexpr size_t TOTAL_PIXEL_BUDGET = 1 << 27;
constexpr size_t MIN_FRAME_LIMIT = 24;

/* The palette is indexed by color role, and its last entry is transparent. */
constexpr int PALETTE_BITS = 6;
constexpr uint8_t TRANSPARENT_INDEX = (1 << PALETTE_BITS) - 1;
static_assert(MS_COLOR_ROLE_COUNT <= TRANSPARENT_INDEX, "each color role needs a palette entry");

struct animation {
    struct ms_scene scene;
    struct ms_player *players; /* one per result */
    GifFileType *gif;
    uint8_t *previous_frame; /* the palette index of each pixel */
};

static int write_bytes(GifFileType *gif, const GifByteType *bytes, int size) {
    ms_write_bytes(gif->UserData, bytes, (size_t)size);
    return size;
}

/* Writes the application extension that makes the animation loop indefinitely. */
static bool write_loop_extension(GifFileType *gif) {
    static const char identifier[] = "NETSCAPE2.0", loop_count_block[] = {1, 0, 0};
    return EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif, (int)strlen(identifier), identifier) &&
           EGifPutExtensionBlock(gif, sizeof loop_count_block, loop_count_block) &&
           EGifPutExtensionTrailer(gif);
}

static bool write_header(GifFileType *gif, const struct ms_scene *scene) {
    GifColorType palette[1 << PALETTE_BITS] = {};
    for (size_t i = 0; i < MS_COLOR_ROLE_COUNT; i++) {
        const struct ms_rgb rgb = ms_unpack_rgb(scene->colors[i]);
        palette[i] = (GifColorType){rgb.red, rgb.green, rgb.blue};
    }
    EGifSetGifVersion(gif, true);
    return EGifPutScreenDesc(gif, (int)scene->size.width, (int)scene->size.height, 8, 0,
                             &(ColorMapObject){MS_COUNT(palette), PALETTE_BITS, false, palette}) &&
           write_loop_extension(gif);
}

/* Converts the pixels of `image` to the GIF's palette, and makes the unchanged ones transparent.
 * Returns the bounding box of the changes, which is at least one pixel. */
static struct ms_box compute_frame_delta(const struct animation *animation,
                                         struct ms_image *image) {
    uint8_t gif_indices[MS_COUNT(image->palette)] = {};
    for (size_t i = 0; i < image->palette_size; i++)
        while (animation->scene.colors[gif_indices[i]] != ms_pack_rgb(image->palette[i]))
            gif_indices[i]++;
    struct ms_box bounds = {};
    uint8_t *pixel = image->pixels, *previous = animation->previous_frame;
    for (int32_t row = 0; row < image->rows; row++) {
        int32_t first = image->cols, last = -1;
        for (int32_t col = 0; col < image->cols; col++, pixel++, previous++) {
            const uint8_t index = gif_indices[*pixel];
            *pixel = index == *previous ? TRANSPARENT_INDEX : index;
            if (index == *previous) continue;
            *previous = index;
            first = MS_MIN(first, col);
            last = col;
        }
        if (last >= 0)
            bounds = ms_box_merge(bounds, (struct ms_box){row, first, 1, last + 1 - first});
    }
    return bounds.rows ? bounds : (struct ms_box){0, 0, 1, 1};
}

static enum ms_status write_frame(const struct animation *animation, int delay,
                                  struct ms_error *error) {
    MS_AUTO_FREE struct ms_image *image = nullptr;
    MS_TRY(ms_rasterize_scene(&animation->scene, &image, error));
    const struct ms_box bounds = compute_frame_delta(animation, image);
    GifFileType *gif = animation->gif;
    GifByteType control[4];
    EGifGCBToExtension(&(GraphicsControlBlock){DISPOSE_DO_NOT, false, delay, TRANSPARENT_INDEX},
                       control);
    bool is_written =
        EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, sizeof control, control) &&
        EGifPutImageDesc(gif, bounds.left, bounds.top, bounds.cols, bounds.rows, false, nullptr);
    for (int32_t row = bounds.top; is_written && row < bounds.top + bounds.rows; row++)
        is_written = EGifPutLine(
            gif, image->pixels + (size_t)row * (size_t)image->cols + bounds.left, bounds.cols);
    return is_written ? MS_OK : ms_fail_out_of_memory(error);
}

/* Samples the longest run at evenly spaced ticks, from its first to its last. */
static enum ms_status write_frames(const struct animation *animation, size_t pixel_count,
                                   struct ms_error *error) {
    const size_t run_count = animation->scene.result_count;
    size_t tick_count = 1;
    for (size_t i = 0; i < run_count; i++)
        tick_count = MS_MAX(tick_count, animation->players[i].recording->tick_count);
    const size_t frame_limit = MS_MIN((size_t)(MAX_DURATION / MIN_FRAME_DELAY),
                                      MS_MAX(TOTAL_PIXEL_BUDGET / pixel_count, MIN_FRAME_LIMIT));
    const size_t last_frame = MS_MIN(tick_count, frame_limit);
    const int delay = MS_MIN(MAX_DURATION / (int)last_frame, MAX_FRAME_DELAY);
    MS_TRY(write_frame(animation, FIRST_FRAME_DELAY, error));
    for (size_t frame = 1; frame <= last_frame; frame++) {
        for (size_t i = 0; i < run_count; i++)
            ms_player_seek(&animation->players[i], tick_count * frame / last_frame);
        MS_TRY(write_frame(animation, frame < last_frame ? delay : LAST_FRAME_DELAY, error));
    }
    return MS_OK;
}

/* Allocates the buffers and players, and writes the header. Returns false if out of memory. */
static bool open_animation(struct animation *animation, size_t pixel_count, struct ms_output *out) {
    struct ms_scene *scene = &animation->scene;
    scene->players = animation->players = ms_alloc(scene->result_count * sizeof *scene->players);
    animation->previous_frame = ms_alloc(pixel_count);
    if (!animation->players || !animation->previous_frame) return false;
    memset(animation->previous_frame, TRANSPARENT_INDEX, pixel_count);
    for (size_t i = 0; i < scene->result_count; i++)
        if (!ms_player_open(&animation->players[i], scene->maze, scene->results[i].recording))
            return false;
    animation->gif = EGifOpen(out, write_bytes, nullptr);
    return animation->gif && write_header(animation->gif, scene);
}

static void close_animation(struct animation *animation) {
    if (animation->gif) EGifCloseFile(animation->gif, nullptr);
    for (size_t i = 0; animation->players && i < animation->scene.result_count; i++)
        ms_player_close(&animation->players[i]);
    ms_free(animation->players);
    ms_free(animation->previous_frame);
}

static enum ms_status print_result(struct ms_printer *printer, const struct ms_result_set *record,
                                   struct ms_error *error) {
    [[gnu::cleanup(close_animation)]] struct animation animation = {};
    MS_TRY(ms_scene_compute_layout(&animation.scene, record, &printer->options, MS_SCENE_ANIMATED,
                                   error));
    const int64_t width = animation.scene.size.width, height = animation.scene.size.height;
    if (MS_MAX(width, height) > MAX_DIMENSION || width * height > MAX_FRAME_PIXELS)
        return ms_fail(
            error, MS_OVER_LIMIT,
            "an animation is limited to %d pixels, and %d per side, but this one needs %ldx%ld; write an HTML page with -o FILE.html",
            MAX_FRAME_PIXELS, MAX_DIMENSION, width, height);
    const size_t pixel_count = (size_t)(width * height);
    if (!open_animation(&animation, pixel_count, &printer->out))
        return ms_fail_out_of_memory(error);
    return write_frames(&animation, pixel_count, error);
}

const struct ms_format ms_format_gif = {
    .info = {"gif", "an animation of the search", "gif", .is_graphical = true, .is_binary = true,
             .needs_recording = true},
    .print_result = print_result,
};
