/* Encodes one maze in every variant of each image format. Each file must decode to the same pixels
 * and give the same moves. A variant without color cannot show the markers, so it gets their
 * positions as options. */
#include "image/codecs/codecs.h"
#include "support/support.h"
#include "util/memory.h"
#include <gif_lib.h>
#include <jpeglib.h>
#include <png.h>
#include <sys/mman.h>
#include <unistd.h>
#include <webp/encode.h>
#include <webp/mux.h>

// clang-format off
static const char *const tiles[] = {
    "#############",
    "#   #     # #",
    "# # # ### # #",
    "# #   #G#   #",
    "# ##### ### #",
    "#   #   #   #",
    "### # ### ###",
    "#S  # #   # #",
    "# ### # ### #",
    "#   #       #",
    "#############",
};
// clang-format on
static const char expected_moves[] = "RRUULLUUUURRDDRRUURRRRDDRRDDLLDDLLDDLLUUUURRUU";

/* The tile size is odd, so that rows need padding and tiles straddle the blocks of a JPEG. */
constexpr int TILE_SIZE = 11;
constexpr int ROWS = 11 * TILE_SIZE;
constexpr int COLS = 13 * TILE_SIZE;
static const struct ms_pixel start_pixel = {16, 82}, goal_pixel = {82, 38};

enum palette_index { FLOOR, WALL, START, GOAL, COLOR_COUNT };
enum channel { RED, GREEN, BLUE, ALPHA };

/* The rendering style of the maze. A transparent floor is stored as black, so the decoder must
 * apply its alpha. */
struct style {
    bool has_markers, is_transparent;
};
static const struct style color_style = {.has_markers = true};

static uint8_t get_index(struct style style, int row, int col) {
    const char tile = tiles[row / TILE_SIZE][col / TILE_SIZE];
    if (tile == '#') return WALL;
    if (tile == ' ' || !style.has_markers) return FLOOR;
    return tile == 'S' ? START : GOAL;
}

/* Returns a sample of palette entry `index`, from 0 to `max_value`. At 16 bits the two bytes of a
 * color sample differ, so that the wrong byte order inverts the image. */
static unsigned get_color(struct style style, int index, int channel, unsigned max_value) {
    static const bool colors[COLOR_COUNT][3] = {
        [FLOOR] = {1, 1, 1}, [START] = {0, 1, 0}, [GOAL] = {1, 0, 0}};
    const bool is_transparent = style.is_transparent && index == FLOOR;
    if (channel == ALPHA) return is_transparent ? 0 : max_value;
    if (is_transparent) return 0;
    if (max_value == UINT16_MAX) return colors[index][channel] ? 0xFF00 : 0x00FF;
    return colors[index][channel] ? max_value : 0;
}

static uint8_t get_color_byte(struct style style, int index, int channel) {
    return (uint8_t)get_color(style, index, channel, UINT8_MAX);
}

/* Returns the sample of `plane` at `row`, `col`. If `plane_count` is 2 or 4, the last plane is
 * alpha. */
static unsigned get_sample(struct style style, int row, int col, int plane, int plane_count,
                           unsigned max_value) {
    const int channel = plane_count == 2 && plane == 1 ? ALPHA : plane;
    return get_color(style, get_index(style, row, col), channel, max_value);
}

static void append_bytes(struct text_buffer *file, const void *data, size_t size) {
    const struct ms_sink sink = make_text_sink(file);
    assert_int_equal(sink.write(sink.context, data, size), 0);
}

static void append_little_endian(struct text_buffer *file, uint32_t value, int size) {
    for (int i = 0; i < size; i++)
        append_bytes(file, &(uint8_t){(uint8_t)(value >> 8 * i)}, 1);
}

/* Appends a row of palette indexes, most significant bits first. */
static void append_packed_row(struct text_buffer *file, struct style style, int row, int bit_depth,
                              int alignment) {
    uint8_t bytes[COLS + 3] = {};
    for (int col = 0; col < COLS; col++)
        bytes[col * bit_depth / 8] |=
            (uint8_t)(get_index(style, row, col) << (8 - bit_depth - col * bit_depth % 8));
    const int size = ((COLS * bit_depth + 7) / 8 + alignment - 1) / alignment * alignment;
    append_bytes(file, bytes, (size_t)size);
}

/* Calls `decode`, and asserts that it writes nothing to standard error. */
static enum ms_status decode_silently(ms_image_decoder *decode, const void *data, size_t size,
                                      struct ms_image **image) {
    const int saved_fd = dup(STDERR_FILENO), log_fd = memfd_create("stderr", 0);
    if (saved_fd < 0 || log_fd < 0) abort();
    dup2(log_fd, STDERR_FILENO);
    const enum ms_status status = decode(data, size, image, &error);
    dup2(saved_fd, STDERR_FILENO);
    assert_int_equal(lseek(log_fd, 0, SEEK_END), 0);
    close(saved_fd);
    close(log_fd);
    return status;
}

static void assert_pixels_match(const struct ms_image *image, struct style style) {
    assert_int_equal(image->rows, ROWS);
    assert_int_equal(image->cols, COLS);
    const struct style opaque = {style.has_markers};
    /* A lossy file is compared only at the centers of the tiles. */
    const int step = image->is_lossy ? TILE_SIZE : 1, tolerance = image->is_lossy ? 64 : 1;
    for (int row = step / 2; row < ROWS; row += step)
        for (int col = step / 2; col < COLS; col += step) {
            const struct ms_rgb pixel = ms_image_get_pixel(image, (size_t)row * COLS + (size_t)col);
            const int actual[] = {pixel.red, pixel.green, pixel.blue};
            for (int channel = RED; channel <= BLUE; channel++)
                if (abs(actual[channel] -
                        get_color_byte(opaque, get_index(style, row, col), channel)) > tolerance)
                    fail_msg("the pixel at %d,%d is %06X", col, row, ms_pack_rgb(pixel));
        }
}

/* Asserts that `file` gives the expected pixels and moves, and that `decode` returns MS_BAD_INPUT
 * if `file` is truncated to half its size. Frees `file`. */
static void check_file(ms_image_decoder *decode, struct text_buffer file, struct style style) {
    struct ms_image *image = nullptr, *truncated_image = nullptr;
    assert_ok(decode_silently(decode, file.text, file.size, &image));
    assert_pixels_match(image, style);
    ms_free(image);
    assert_int_equal(decode_silently(decode, file.text, file.size / 2, &truncated_image),
                     MS_BAD_INPUT);
    assert_non_null(strstr(error.text, "cannot decode the "));
    ms_free(truncated_image);

    const struct ms_read_options options = {.from = &start_pixel, .to = &goal_pixel};
    struct ms_maze *maze;
    struct ms_result result;
    assert_ok(ms_read(file.text, file.size, style.has_markers ? nullptr : &options, &maze, &error));
    assert_ok(ms_solve(maze, "shortest", &result, &error));
    assert_int_equal(result.verdict, MS_SOLVED);
    assert_string_equal(result.moves, expected_moves);
    ms_result_free(&result);
    ms_maze_free(maze);
    free(file.text);
}

static const struct png_variant {
    const char *name;
    int color_type, bit_depth;
} png_variants[] = {
    {"gray 1", PNG_COLOR_TYPE_GRAY, 1},           {"gray 2", PNG_COLOR_TYPE_GRAY, 2},
    {"gray 4", PNG_COLOR_TYPE_GRAY, 4},           {"gray 8", PNG_COLOR_TYPE_GRAY, 8},
    {"gray 16", PNG_COLOR_TYPE_GRAY, 16},         {"gray and alpha 8", PNG_COLOR_TYPE_GA, 8},
    {"gray and alpha 16", PNG_COLOR_TYPE_GA, 16}, {"palette 1", PNG_COLOR_TYPE_PALETTE, 1},
    {"palette 2", PNG_COLOR_TYPE_PALETTE, 2},     {"palette 4", PNG_COLOR_TYPE_PALETTE, 4},
    {"palette 8", PNG_COLOR_TYPE_PALETTE, 8},     {"RGB 8", PNG_COLOR_TYPE_RGB, 8},
    {"RGB 16", PNG_COLOR_TYPE_RGB, 16},           {"RGBA 8", PNG_COLOR_TYPE_RGBA, 8},
    {"RGBA 16", PNG_COLOR_TYPE_RGBA, 16},
};

static void write_png_bytes(png_structp png, png_bytep data, size_t size) {
    append_bytes(png_get_io_ptr(png), data, size);
}

static void set_png_colors(png_structp png, png_infop info, const struct png_variant *variant,
                           struct style style) {
    const bool has_palette = variant->color_type == PNG_COLOR_TYPE_PALETTE;
    png_color colors[COLOR_COUNT];
    for (int i = 0; i < COLOR_COUNT; i++)
        colors[i] = (png_color){get_color_byte(style, i, RED), get_color_byte(style, i, GREEN),
                                get_color_byte(style, i, BLUE)};
    if (has_palette) png_set_PLTE(png, info, colors, style.has_markers ? COLOR_COUNT : 2);
    if (!style.is_transparent || variant->color_type & PNG_COLOR_MASK_ALPHA) return;
    png_set_tRNS(png, info, &(png_byte){0}, 1, &(png_color_16){0, 1, 1, 1, 1});
}

static struct text_buffer encode_png(const struct png_variant *variant, struct style style,
                                     int interlace_type) {
    struct text_buffer file = {};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, write_png_bytes, nullptr);
    png_set_IHDR(png, info, COLS, ROWS, variant->bit_depth, variant->color_type, interlace_type, 0,
                 0);
    set_png_colors(png, info, variant, style);
    png_write_info(png, info);
    png_set_packing(png);
    const int plane_count = png_get_channels(png, info),
              row_count = ROWS * png_set_interlace_handling(png);
    for (int row = 0; row < row_count; row++) {
        uint8_t bytes[8 * COLS], *next = bytes;
        for (int i = 0; i < COLS * plane_count; i++) {
            const int col = i / plane_count;
            const uint8_t index = get_index(style, row % ROWS, col);
            unsigned sample = get_sample(style, row % ROWS, col, i % plane_count, plane_count,
                                         (1U << variant->bit_depth) - 1);
            if (variant->color_type == PNG_COLOR_TYPE_PALETTE)
                sample = index;
            else if (plane_count % 2 && style.is_transparent && index == FLOOR)
                sample = 1; /* transparency uses the tRNS chunk */
            if (variant->bit_depth == 16) *next++ = (uint8_t)(sample >> 8);
            *next++ = (uint8_t)sample;
        }
        png_write_row(png, bytes);
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    return file;
}

static void test_reads_png(void **row) {
    const struct png_variant *variant = *row;
    for (int i = 0; i < 4; i++) {
        const struct style style = {
            variant->color_type & PNG_COLOR_MASK_COLOR && variant->bit_depth > 1, i % 2};
        check_file(ms_decode_png,
                   encode_png(variant, style, i / 2 ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE),
                   style);
    }
}

static const struct gif_variant {
    const char *name;
    int color_count;
    bool has_local_palette, is_animated;
    int margin; /* the columns of the canvas that are to the left of the frame */
} gif_variants[] = {
    {"2 colors", 2},
    {"4 colors", 4},
    {"256 colors", 256},
    {"local palette", 4, .has_local_palette = true},
    {"animation", 4, .is_animated = true},
};

static int write_gif_bytes(GifFileType *gif, const GifByteType *data, int size) {
    append_bytes(gif->UserData, data, (size_t)size);
    return size;
}

static void write_gif_rows(GifFileType *gif, struct style style, int first_row, int step) {
    for (int row = first_row; row < ROWS; row += step) {
        GifPixelType indexes[COLS];
        for (int col = 0; col < COLS; col++)
            indexes[col] = get_index(style, row, col);
        assert_true(EGifPutLine(gif, indexes, COLS));
    }
}

static struct text_buffer encode_gif(const struct gif_variant *variant, struct style style,
                                     bool is_interlaced) {
    struct text_buffer file = {};
    GifColorType colors[256] = {};
    for (int i = 0; i < COLOR_COUNT; i++)
        colors[i] = (GifColorType){get_color_byte(style, i, RED), get_color_byte(style, i, GREEN),
                                   get_color_byte(style, i, BLUE)};
    ColorMapObject *palette = GifMakeMapObject(variant->color_count, colors),
                   *black_palette = GifMakeMapObject(2, nullptr);
    GifFileType *gif = EGifOpen(&file, write_gif_bytes, nullptr);
    EGifSetGifVersion(gif, style.is_transparent || variant->is_animated);
    assert_true(EGifPutScreenDesc(gif, variant->margin + COLS, ROWS, 8, WALL,
                                  variant->has_local_palette ? black_palette : palette));
    if (variant->is_animated) assert_true(EGifPutComment(gif, "two frames"));
    if (style.is_transparent)
        assert_true(
            EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, 4, (GifByteType[]){1, 0, 0, FLOOR}));
    assert_true(EGifPutImageDesc(gif, variant->margin, 0, COLS, ROWS, is_interlaced,
                                 variant->has_local_palette ? palette : nullptr));
    write_gif_rows(gif, style, 0, is_interlaced ? 8 : 1);
    for (int step = 8; is_interlaced && step > 1; step /= 2)
        write_gif_rows(gif, style, step / 2, step);
    if (variant->is_animated) { /* the second frame blocks the route */
        assert_true(
            EGifPutImageDesc(gif, 2 * TILE_SIZE, 7 * TILE_SIZE, 1, TILE_SIZE, false, nullptr));
        for (int i = 0; i < TILE_SIZE; i++)
            assert_true(EGifPutPixel(gif, WALL));
    }
    assert_true(EGifCloseFile(gif, nullptr));
    GifFreeMapObject(palette);
    GifFreeMapObject(black_palette);
    return file;
}

static void test_reads_gif(void **row) {
    const struct gif_variant *variant = *row;
    for (int i = 0; i < 4; i++) {
        const struct style style = {variant->color_count >= COLOR_COUNT, i % 2};
        check_file(ms_decode_gif, encode_gif(variant, style, i / 2), style);
    }
}

static void test_places_gif_frame_on_canvas(void **) {
    constexpr int MARGIN = 3;
    const struct text_buffer file =
        encode_gif(&(struct gif_variant){.color_count = 4, .margin = MARGIN}, color_style, false);
    struct ms_image *image = nullptr;
    assert_ok(decode_silently(ms_decode_gif, file.text, file.size, &image));
    assert_int_equal(image->cols, MARGIN + COLS);
    assert_int_equal(ms_pack_rgb(ms_image_get_pixel(image, MARGIN - 1)), 0xFFFFFF);
    assert_int_equal(ms_pack_rgb(ms_image_get_pixel(image, MARGIN)), 0);
    const int goal_index = goal_pixel.y * image->cols + MARGIN + goal_pixel.x;
    assert_int_equal(ms_pack_rgb(ms_image_get_pixel(image, (size_t)goal_index)), 0xFF0000);
    ms_free(image);
    free(file.text);
}

enum bmp_compression { BMP_RGB, BMP_RLE8, BMP_RLE4, BMP_MASKS };
enum bmp_header_size {
    CORE_HEADER = 12,
    INFO_HEADER = 40,
    V2_HEADER = 52,
    V3_HEADER = 56,
    V4_HEADER = 108,
    V5_HEADER = 124
};

static const struct bmp_variant {
    const char *name;
    int bit_depth;
    enum bmp_compression compression;
    uint32_t masks[4]; /* the bit mask of each channel; with BMP_RGB, the fourth is padding */
} bmp_variants[] = {
    {"1 bit", 1},
    {"2 bits", 2},
    {"4 bits", 4},
    {"8 bits", 8},
    {"RLE4", 4, BMP_RLE4},
    {"RLE8", 8, BMP_RLE8},
    {"16 bits", 16, BMP_RGB, {0x7C00, 0x3E0, 0x1F}},
    {"24 bits", 24, BMP_RGB, {0xFF0000, 0xFF00, 0xFF}},
    {"32 bits", 32, BMP_RGB, {0xFF0000, 0xFF00, 0xFF}},
    {"32 bits with nonzero padding", 32, BMP_RGB, {0xFF0000, 0xFF00, 0xFF, 0x01000000}},
    {"RGB555 masks", 16, BMP_MASKS, {0x7C00, 0x3E0, 0x1F}},
    {"RGB565 masks", 16, BMP_MASKS, {0xF800, 0x7E0, 0x1F}},
    {"XRGB masks", 32, BMP_MASKS, {0xFF0000, 0xFF00, 0xFF}},
    {"XBGR masks", 32, BMP_MASKS, {0xFF, 0xFF00, 0xFF0000}},
    {"RGBX masks", 32, BMP_MASKS, {0xFF000000, 0xFF0000, 0xFF00}},
    {"ARGB1555 masks", 16, BMP_MASKS, {0x7C00, 0x3E0, 0x1F, 0x8000}},
    {"ARGB4444 masks", 16, BMP_MASKS, {0xF00, 0xF0, 0xF, 0xF000}},
    {"ARGB masks", 32, BMP_MASKS, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}},
    {"RGBA masks", 32, BMP_MASKS, {0xFF000000, 0xFF0000, 0xFF00, 0xFF}},
    {"ARGB2101010 masks", 32, BMP_MASKS, {0x3FF00000, 0xFFC00, 0x3FF, 0xC0000000}},
};

static bool is_run_length_encoded(const struct bmp_variant *variant) {
    return variant->compression == BMP_RLE8 || variant->compression == BMP_RLE4;
}

static void append_bmp_row(struct text_buffer *file, const struct bmp_variant *variant,
                           struct style style, int row) {
    if (is_run_length_encoded(variant)) {
        for (int col = 0; col < COLS; col += TILE_SIZE) {
            const unsigned indexes =
                get_index(style, row, col) * (variant->bit_depth == 4 ? 0x11U : 1U);
            append_little_endian(file, TILE_SIZE | indexes << 8, 2);
        }
        append_little_endian(file, row ? 0 : 0x100, 2); /* the end-of-row or end-of-bitmap marker */
    } else if (variant->bit_depth <= 8) {
        append_packed_row(file, style, row, variant->bit_depth, 4);
    } else {
        for (int col = 0; col < COLS; col++) {
            uint32_t pixel = 0;
            for (int channel = RED; channel <= ALPHA; channel++)
                pixel |= get_sample(style, row, col, channel, 4, 1) * variant->masks[channel];
            append_little_endian(file, pixel, variant->bit_depth / 8);
        }
        append_little_endian(file, 0, -(COLS * variant->bit_depth / 8) & 3);
    }
}

/* Returns the BMP header for `variant`, without pixel data. A negative `rows` means top-down row
 * order. */
static struct text_buffer encode_bmp_header(const struct bmp_variant *variant, struct style style,
                                            int header_size, int rows, int cols) {
    constexpr int FILE_HEADER_SIZE = 14;
    constexpr int GAP_SIZE = 6; /* the padding bytes before the pixel data */
    const bool is_core = header_size == CORE_HEADER;
    const int color_count = variant->bit_depth <= 8 ? 1 << variant->bit_depth : 0;
    struct text_buffer file = {};
    append_bytes(&file, (char[FILE_HEADER_SIZE]){'B', 'M'}, FILE_HEADER_SIZE);
    append_little_endian(&file, (uint32_t)header_size, 4);
    append_little_endian(&file, (uint32_t)cols, is_core ? 2 : 4);
    append_little_endian(&file, (uint32_t)rows, is_core ? 2 : 4);
    append_little_endian(&file, 1 | (uint32_t)variant->bit_depth << 16, 4);
    for (int i = 0; !is_core && i < 6; i++)
        append_little_endian(&file, i ? 0 : variant->compression, 4);
    for (int i = 0; variant->compression == BMP_MASKS && i < (header_size >= V3_HEADER ? 4 : 3);
         i++)
        append_little_endian(&file, variant->masks[i], 4);
    while (file.size < FILE_HEADER_SIZE + (size_t)header_size)
        append_little_endian(&file, 0, 1);
    for (int i = 0; i < color_count; i++) {
        for (int channel = BLUE; channel >= RED; channel--)
            append_little_endian(&file, get_color_byte(style, i % COLOR_COUNT, channel), 1);
        append_little_endian(&file, 0, !is_core);
    }
    append_bytes(&file, (char[GAP_SIZE]){}, GAP_SIZE);
    file.text[10] = (char)file.size;
    file.text[11] = (char)(file.size >> 8);
    return file;
}

static void test_reads_bmp(void **row) {
    static const int header_sizes[] = {CORE_HEADER, INFO_HEADER, V2_HEADER,
                                       V3_HEADER,   V4_HEADER,   V5_HEADER};
    const struct bmp_variant *variant = *row;
    const struct style style = {variant->bit_depth > 1,
                                variant->compression == BMP_MASKS && variant->masks[ALPHA]};
    const int min_header_size = style.is_transparent   ? V3_HEADER
                                : variant->compression ? INFO_HEADER
                                                       : CORE_HEADER;
    for (size_t i = 0; i < 2 * MS_COUNT(header_sizes); i++) {
        const int header_size = header_sizes[i / 2];
        const bool is_top_down = i % 2;
        if (header_size < min_header_size) continue;
        if (is_top_down && (header_size == CORE_HEADER || is_run_length_encoded(variant))) continue;
        struct text_buffer file =
            encode_bmp_header(variant, style, header_size, is_top_down ? -ROWS : ROWS, COLS);
        for (int j = 0; j < ROWS; j++)
            append_bmp_row(&file, variant, style, is_top_down ? j : ROWS - 1 - j);
        append_little_endian(&file, 0, 2); /* trailing padding, as Photoshop writes */
        check_file(ms_decode_bmp, file, style);
    }
}

static const struct pnm_variant {
    const char *name;
    int magic; /* the digit after "P" in the magic number */
    int plane_count;
    const char *tuple_type;
    bool is_bilevel;
} pnm_variants[] = {
    {"plain PBM", '1', 1, .is_bilevel = true},
    {"plain PGM", '2', 1},
    {"plain PPM", '3', 3},
    {"PBM", '4', 1, .is_bilevel = true},
    {"PGM", '5', 1},
    {"PPM", '6', 3},
    {"bilevel PAM", '7', 1, "TUPLTYPE BLACKANDWHITE\n", true},
    {"bilevel PAM with alpha", '7', 2, "TUPLTYPE BLACKANDWHITE_ALPHA\n", true},
    {"gray PAM", '7', 1, "TUPLTYPE GRAYSCALE\n"},
    {"gray PAM with alpha", '7', 2, "TUPLTYPE GRAYSCALE_ALPHA\n"},
    {"RGB PAM", '7', 3, "TUPLTYPE RGB\n"},
    {"RGBA PAM", '7', 4, "TUPLTYPE RGB_ALPHA\n"},
    {"PAM without a tuple type", '7', 3, ""},
};

static void append_pnm_row(struct text_buffer *file, const struct pnm_variant *variant,
                           struct style style, int row, unsigned max_value) {
    if (variant->magic == '4') {
        append_packed_row(file, style, row, 1, 1);
        return;
    }
    const int plane_count = variant->plane_count;
    for (int i = 0; i < COLS * plane_count; i++) {
        const unsigned sample =
            get_sample(style, row, i / plane_count, i % plane_count, plane_count, max_value);
        if (variant->magic == '1')
            append_bytes(file, sample ? "0" : "1", 1);
        else if (variant->magic < '4') /* the file ends without a newline */
            append_text(file, "%c%u", i ? ' ' : '\n', sample);
        else if (max_value > UINT8_MAX)
            append_little_endian(file, __builtin_bswap16((uint16_t)sample), 2);
        else
            append_little_endian(file, sample, 1);
    }
}

static void test_reads_pnm(void **row) {
    static const unsigned max_values[] = {1, 7, 100, 255, 256, 1000, 65535};
    static const char *const separators[] = {"\n",  " ", "\t", "\r\n", "\n\n  ", "\n# a comment\n",
                                             "#1\n"};
    const struct pnm_variant *variant = *row;
    const struct style style = {variant->plane_count >= 3, variant->plane_count % 2 == 0};
    for (size_t i = 0; i < MS_COUNT(max_values); i++) {
        const unsigned max_value = variant->is_bilevel ? 1 : max_values[i];
        struct text_buffer file = {};
        if (variant->tuple_type) {
            append_text(&file, "P7\n%sHEIGHT %d\nWIDTH %d\nDEPTH %d\nMAXVAL %u\n%sENDHDR",
                        i % 2 ? "# a comment\n" : "", ROWS, COLS, variant->plane_count, max_value,
                        variant->tuple_type);
        } else {
            append_text(&file, "P%c%s%d%s%d", variant->magic, separators[i], COLS, separators[i],
                        ROWS);
            if (!variant->is_bilevel) append_text(&file, "%s%u", separators[i], max_value);
        }
        append_text(&file, "\n");
        for (int j = 0; j < ROWS; j++)
            append_pnm_row(&file, variant, style, j, max_value);
        check_file(ms_decode_pnm, file, style);
    }
}

static const struct jpeg_variant {
    const char *name;
    J_COLOR_SPACE color_space;
    int sampling[3][2]; /* the horizontal and vertical factors of each component; 0 means 1 */
} jpeg_variants[] = {
    {"gray", JCS_GRAYSCALE},
    {"gray 2x2", JCS_GRAYSCALE, {{2, 2}}},
    {"RGB", JCS_RGB},
    {"CMYK", JCS_CMYK},
    {"YCCK", JCS_YCCK},
    {"4:4:4", JCS_YCbCr},
    {"4:2:2", JCS_YCbCr, {{2, 1}}},
    {"4:4:0", JCS_YCbCr, {{1, 2}}},
    {"4:2:0", JCS_YCbCr, {{2, 2}}},
    {"4:1:1", JCS_YCbCr, {{4, 1}}},
    {"4:4:1", JCS_YCbCr, {{1, 4}}},
    {"4:1:0", JCS_YCbCr, {{4, 2}}},
    {"3:1:1", JCS_YCbCr, {{3, 1}}},
    {"2x1 in every component", JCS_YCbCr, {{2, 1}, {2, 1}, {2, 1}}},
    {"unequal chroma factors", JCS_YCbCr, {{2, 2}, {2, 1}, {1, 1}}},
};

static struct text_buffer encode_jpeg(const struct jpeg_variant *variant, struct style style,
                                      bool is_progressive, bool is_arithmetic) {
    const bool has_inks = variant->color_space == JCS_CMYK || variant->color_space == JCS_YCCK;
    struct text_buffer file = {};
    struct jpeg_error_mgr error_manager;
    struct jpeg_compress_struct info = {.err = jpeg_std_error(&error_manager)};
    jpeg_create_compress(&info);
    jpeg_mem_dest(&info, (unsigned char **)&file.text, &file.size);
    info.image_width = COLS;
    info.image_height = ROWS;
    info.input_components = 4;
    info.in_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBX; /* inverted CMYK is opaque RGBA */
    jpeg_set_defaults(&info);
    jpeg_set_colorspace(&info, variant->color_space);
    jpeg_set_quality(&info, 95, TRUE);
    for (int i = 0; i < MS_MIN(info.num_components, 3); i++) {
        info.comp_info[i].h_samp_factor = MS_MAX(variant->sampling[i][0], 1);
        info.comp_info[i].v_samp_factor = MS_MAX(variant->sampling[i][1], 1);
    }
    if (is_progressive) jpeg_simple_progression(&info);
    info.arith_code = is_arithmetic;
    info.restart_in_rows = is_progressive == is_arithmetic;
    jpeg_start_compress(&info, TRUE);
    for (int row = 0; row < ROWS; row++) {
        uint8_t samples[4 * COLS];
        for (int i = 0; i < 4 * COLS; i++)
            samples[i] = get_color_byte(style, get_index(style, row, i / 4), i % 4);
        jpeg_write_scanlines(&info, &(JSAMPROW){samples}, 1);
    }
    jpeg_finish_compress(&info);
    jpeg_destroy_compress(&info);
    return file;
}

static void test_reads_jpeg(void **row) {
    const struct jpeg_variant *variant = *row;
    const struct style style = {variant->color_space != JCS_GRAYSCALE};
    for (int i = 0; i < 4; i++)
        check_file(ms_decode_jpeg, encode_jpeg(variant, style, i % 2, i / 2), style);
}

static const struct webp_variant {
    const char *name;
    bool is_lossless, is_animated;
} webp_variants[] = {{"lossy"},
                     {"lossless", true},
                     {"lossy animation", false, true},
                     {"lossless animation", true, true}};

/* Replaces a still image with an animation that shows it twice. */
static void convert_to_animation(struct text_buffer *file) {
    WebPMux *mux = WebPMuxNew();
    const WebPMuxFrameInfo frame = {
        {(const uint8_t *)file->text, file->size}, .duration = 100, .id = WEBP_CHUNK_ANMF};
    WebPData animation;
    for (int i = 0; i < 2; i++)
        assert_int_equal(WebPMuxPushFrame(mux, &frame, true), WEBP_MUX_OK);
    assert_int_equal(WebPMuxSetAnimationParams(mux, &(WebPMuxAnimParams){}), WEBP_MUX_OK);
    assert_int_equal(WebPMuxAssemble(mux, &animation), WEBP_MUX_OK);
    file->size = 0;
    append_bytes(file, animation.bytes, animation.size);
    WebPDataClear(&animation);
    WebPMuxDelete(mux);
}

static void test_reads_webp(void **row) {
    const struct webp_variant *variant = *row;
    for (int i = 0; i < 2; i++) {
        const struct style style = {true, i};
        uint8_t rgba[4 * ROWS * COLS], *data;
        for (int j = 0; j < 4 * ROWS * COLS; j++)
            rgba[j] = get_color_byte(style, get_index(style, j / 4 / COLS, j / 4 % COLS), j % 4);
        const size_t size = variant->is_lossless
                                ? WebPEncodeLosslessRGBA(rgba, COLS, ROWS, 4 * COLS, &data)
                                : WebPEncodeRGBA(rgba, COLS, ROWS, 4 * COLS, 95, &data);
        struct text_buffer file = {};
        append_bytes(&file, data, size);
        WebPFree(data);
        if (variant->is_animated) convert_to_animation(&file);
        check_file(ms_decode_webp, file, style);
    }
}

/* Decodes a file that consists of `header` and one row of zeros. Frees `header`. */
static void check_side_limit(ms_image_decoder *decode, struct text_buffer header, int cols,
                             enum ms_status expected) {
    static const char row[125'004] = {};
    struct ms_image *image = nullptr;
    append_bytes(&header, row, sizeof row);
    assert_int_equal(decode_silently(decode, header.text, header.size, &image), expected);
    if (expected == MS_OK)
        assert_int_equal(image->cols, cols);
    else
        assert_string_equal(error.text, "1x1000001 exceeds the limit of 1000000 pixels on a side");
    ms_free(image);
    free(header.text);
}

static void test_limits_side_to_a_million(void **) {
    constexpr int MAX_SIDE = 1'000'000;
    for (int cols = MAX_SIDE; cols <= MAX_SIDE + 1; cols++) {
        const enum ms_status expected = cols <= MAX_SIDE ? MS_OK : MS_OVER_LIMIT;
        struct text_buffer pbm = {};
        append_text(&pbm, "P4 %d 1\n", cols);
        check_side_limit(ms_decode_pnm, pbm, cols, expected);
        check_side_limit(ms_decode_bmp,
                         encode_bmp_header(&bmp_variants[0], color_style, INFO_HEADER, 1, cols),
                         cols, expected);
    }
}

static void test_limits_pam_header(void **) {
    struct text_buffer file = {};
    struct ms_image *image = nullptr;
    append_text(&file, "P7\n");
    while (file.size < 1 << 16)
        append_text(&file, "# a comment\n");
    append_text(&file, "WIDTH 1\nHEIGHT 1\nDEPTH 1\nMAXVAL 255\nENDHDR\na");
    assert_int_equal(decode_silently(ms_decode_pnm, file.text, file.size, &image), MS_OVER_LIMIT);
    free(file.text);
}

static void test_rejects_unsupported_variants(void **) {
    static const char cmyk_pam[] =
        "P7\nWIDTH 1\nHEIGHT 1\nDEPTH 4\nMAXVAL 255\nTUPLTYPE CMYK\nENDHDR\nabcd";
    struct ms_maze *maze;
    assert_int_equal(ms_read(cmyk_pam, sizeof cmyk_pam - 1, nullptr, &maze, &error), MS_BAD_INPUT);
    assert_non_null(strstr(error.text, "TUPLTYPE \"CMYK\" with DEPTH 4"));
    const struct text_buffer rle24 =
        encode_bmp_header(&(struct bmp_variant){.bit_depth = 24, .compression = BMP_RLE8},
                          color_style, INFO_HEADER, 1, 1);
    assert_int_equal(ms_read(rle24.text, rle24.size, nullptr, &maze, &error), MS_BAD_INPUT);
    assert_non_null(strstr(error.text, "compression method 1 at 24 bits"));
    free(rle24.text);
    const struct text_buffer rbg =
        encode_bmp_header(&(struct bmp_variant){"RBG", 32, BMP_MASKS, {0xFF0000, 0xFF, 0xFF00}},
                          color_style, INFO_HEADER, 1, 1);
    assert_int_equal(ms_read(rbg.text, rbg.size, nullptr, &maze, &error), MS_BAD_INPUT);
    assert_non_null(strstr(error.text, "bit masks FF0000, FF, FF00 and 0"));
    free(rbg.text);
}

static void test_reads_text_that_starts_like_pnm(void **) {
    static const char text[] = "P1 \n# S\n#E#\n";
    struct ms_maze *maze;
    assert_ok(
        ms_read(text, sizeof text - 1, &(struct ms_read_options){.wall = "#P1"}, &maze, &error));
    assert_int_equal(solve_for_counts(maze, "bfs").length, 2);
    ms_maze_free(maze);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_places_gif_frame_on_canvas),
                                       cmocka_unit_test(test_limits_side_to_a_million),
                                       cmocka_unit_test(test_limits_pam_header),
                                       cmocka_unit_test(test_rejects_unsupported_variants),
                                       cmocka_unit_test(test_reads_text_that_starts_like_pnm)};
    return run_table_tests(png_variants, test_reads_png) +
           run_table_tests(gif_variants, test_reads_gif) +
           run_table_tests(bmp_variants, test_reads_bmp) +
           run_table_tests(pnm_variants, test_reads_pnm) +
           run_table_tests(jpeg_variants, test_reads_jpeg) +
           run_table_tests(webp_variants, test_reads_webp) +
           cmocka_run_group_tests(tests, nullptr, nullptr);
}
