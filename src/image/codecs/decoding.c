#include "image/codecs/decoding.h"

#include <inttypes.h>
#include <string.h>

enum ms_status ms_check_header_size(int64_t rows, int64_t cols, struct ms_error *error) {
    constexpr int MAX_SIDE = 1'000'000; /* libpng's default limit on width and height */
    MS_TRY(ms_check_image_size(rows, cols, error));
    if (rows <= MAX_SIDE && cols <= MAX_SIDE) return MS_OK;
    return ms_fail(error, MS_OVER_LIMIT,
                   "%" PRId64 "x%" PRId64 " exceeds the limit of %d pixels on a side", rows, cols,
                   MAX_SIDE);
}

void ms_image_set_gray_palette(struct ms_image *image, size_t level_count) {
    const size_t max_index = level_count - 1;
    image->palette_size = level_count;
    for (size_t i = 0; i < level_count; i++) {
        const uint8_t level = (uint8_t)((i * UINT8_MAX + max_index / 2) / max_index);
        image->palette[i] = (struct ms_rgb){level, level, level};
    }
}

void ms_image_extend_palette(struct ms_image *image) {
    const size_t pixel_count = (size_t)image->rows * (size_t)image->cols;
    uint8_t max_index = 0;
    for (size_t i = 0; i < pixel_count; i++)
        max_index = image->pixels[i] > max_index ? image->pixels[i] : max_index;
    image->palette_size = MS_MAX(image->palette_size, (size_t)max_index + 1);
}

/* The numbers of opaque pixels that are light and dark. */
struct tone_counts {
    size_t light, dark;
};

static void count_tone(struct tone_counts *counts, struct ms_rgb color, unsigned alpha,
                       size_t pixel_count) {
    constexpr unsigned MIN_OPAQUE_ALPHA = 128;
    /* Midtones are visible on either background, so they are not counted. */
    constexpr int LIGHT_LEVEL = 200;
    constexpr int DARK_LEVEL = 100;
    if (alpha < MIN_OPAQUE_ALPHA) return;
    const int weighted_sum = color.red + 2 * color.green + color.blue;
    counts->light += weighted_sum > 4 * LIGHT_LEVEL ? pixel_count : 0;
    counts->dark += weighted_sum < 4 * DARK_LEVEL ? pixel_count : 0;
}

/* Returns the gray level of the background: white, or black if the opaque pixels are light. */
static unsigned choose_background(struct tone_counts counts) {
    /* Dark walls are more common than light walls, so a black background requires this ratio of
     * light to dark pixels. */
    constexpr size_t MIN_LIGHT_RATIO = 10;
    return counts.light > MIN_LIGHT_RATIO * counts.dark ? 0 : UINT8_MAX;
}

static struct ms_rgb composite_color(struct ms_rgb color, unsigned alpha, unsigned background) {
    const unsigned offset = background * (UINT8_MAX - alpha);
    return (struct ms_rgb){(uint8_t)((color.red * alpha + offset) / UINT8_MAX),
                           (uint8_t)((color.green * alpha + offset) / UINT8_MAX),
                           (uint8_t)((color.blue * alpha + offset) / UINT8_MAX)};
}

static struct ms_rgb load_color(const uint8_t *pixel) {
    return (struct ms_rgb){pixel[0], pixel[1], pixel[2]};
}

static struct tone_counts count_rgba_tones(const uint8_t *rgba, size_t pixel_count) {
    struct tone_counts counts = {};
    for (size_t i = 0; i < pixel_count; i++)
        count_tone(&counts, load_color(rgba + 4 * i), rgba[4 * i + 3], 1);
    return counts;
}

enum ms_status ms_image_create_from_rgba(const uint8_t *rgba, int32_t rows, int32_t cols,
                                         struct ms_image **image, struct ms_error *error) {
    constexpr unsigned NOT_CHOSEN = UINT8_MAX + 1;
    MS_TRY(ms_image_create(rows, cols, false, image, error));
    const size_t pixel_count = (size_t)rows * (size_t)cols;
    uint8_t *pixels = (*image)->pixels;
    unsigned background = NOT_CHOSEN; /* computed lazily, since most images are opaque */
    for (size_t i = 0; i < pixel_count; i++) {
        const unsigned alpha = rgba[4 * i + 3];
        memcpy(pixels + 3 * i, rgba + 4 * i, 4);
        if (alpha == UINT8_MAX) continue;
        if (background == NOT_CHOSEN)
            background = choose_background(count_rgba_tones(rgba, pixel_count));
        const struct ms_rgb color = composite_color(load_color(rgba + 4 * i), alpha, background);
        memcpy(pixels + 3 * i, &color, sizeof color);
    }
    return MS_OK;
}

void ms_image_composite_palette(struct ms_image *image, const uint8_t *alphas, size_t alpha_count) {
    size_t histogram[MS_COUNT(image->palette)] = {};
    for (size_t i = 0; i < (size_t)image->rows * (size_t)image->cols; i++)
        histogram[image->pixels[i]]++;
    struct tone_counts counts = {};
    for (size_t i = 0; i < image->palette_size; i++)
        count_tone(&counts, image->palette[i], i < alpha_count ? alphas[i] : UINT8_MAX,
                   histogram[i]);
    const unsigned background = choose_background(counts);
    for (size_t i = 0; i < MS_MIN(alpha_count, image->palette_size); i++)
        image->palette[i] = composite_color(image->palette[i], alphas[i], background);
}
