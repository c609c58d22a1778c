#include "vision/adaptive/downsample.h"
#include "image/palette.h"

#include <stdlib.h>

constexpr int32_t MAX_PERIOD = 1024; /* pixels; minima that are farther apart are not neighbors */

/* The distances between consecutive brightness minima on a sample of scan lines. */
struct period_histogram {
    uint32_t counts[MAX_PERIOD];
    uint64_t dark_count, light_count; /* pixels between minima, below and above the mid-level */
};

static int get_brightness(const struct ms_image *image, size_t index) {
    const struct ms_rgb pixel = ms_image_get_pixel(image, index);
    return (pixel.red + 2 * pixel.green + pixel.blue) / 4;
}

/* Runs peak detection with hysteresis on the `length` pixels from index `first`, `step` apart. */
static void scan_line(const struct ms_image *image, size_t first, size_t step, int32_t length,
                      struct period_histogram *histogram) {
    constexpr int HYSTERESIS = 36; /* gray levels; above sensor noise and paper texture */
    int extremum = get_brightness(image, first), peak = 0, trough = 0;
    bool is_rising = true;
    for (int32_t i = 0, extremum_index = 0, trough_index = -1; i < length; i++) {
        const int level = get_brightness(image, first + (size_t)i * step);
        if (is_rising ? level > extremum : level < extremum) extremum = level, extremum_index = i;
        if (abs(level - extremum) < HYSTERESIS) continue;
        *(is_rising ? &peak : &trough) = extremum;
        if (!is_rising && trough_index >= 0 && extremum_index - trough_index < MAX_PERIOD) {
            histogram->counts[extremum_index - trough_index]++;
            for (int32_t j = trough_index; j < extremum_index; j++) {
                const bool is_dark =
                    2 * get_brightness(image, first + (size_t)j * step) < peak + trough;
                ++*(is_dark ? &histogram->dark_count : &histogram->light_count);
            }
        }
        if (!is_rising) trough_index = extremum_index;
        is_rising = !is_rising, extremum = level, extremum_index = i;
    }
}

/* Returns the first tercile of the periods, or 0 if there are none. They are weighted by length, so
 * that text and texture have little effect. */
static int32_t estimate_period(const struct period_histogram *histogram) {
    uint64_t total = 0, sum = 0;
    for (int32_t period = 0; period < MAX_PERIOD; period++)
        total += (uint64_t)histogram->counts[period] * (uint64_t)period;
    int32_t period = 0;
    for (; 3 * sum < total; period++)
        sum += (uint64_t)histogram->counts[period] * (uint64_t)period;
    return period;
}

static int32_t choose_scale(const struct ms_image *image, int32_t period) {
    /* The minimum longer side and wall period of the reduced image, which preserve thin walls. */
    constexpr int32_t TARGET_SIDE = 900;
    constexpr int32_t TARGET_PERIOD = 16;
    constexpr int32_t MAX_SCALE = 15; /* keeps the fixed-point mean of a block accurate */
    int32_t scale = MS_MIN(MS_MAX(image->rows, image->cols) / TARGET_SIDE, MAX_SCALE);
    if (period) scale = MS_MIN(scale, period / TARGET_PERIOD);
    return MS_MAX(MS_MIN(scale, MS_MIN(image->rows, image->cols)), 1);
}

/* Adds row `source_row` of `image` to `sums`, the RGB totals of one row of `scaled`. The output
 * colors of mazesolve count as white. */
static void accumulate_row(const struct ms_image *image, size_t source_row,
                           const struct ms_scaled_image *scaled, uint32_t *sums) {
    const size_t scale = (size_t)scaled->scale, cols = (size_t)scaled->channels->cols;
    size_t index = source_row * (size_t)image->cols;
    for (size_t col = 0; col < cols; col++) {
        for (size_t i = 0; i < scale; i++, index++) {
            struct ms_rgb pixel = ms_image_get_pixel(image, index);
            if (!image->is_lossy && ms_is_output_color(ms_pack_rgb(pixel))) {
                scaled->route_mask.pixels[source_row / scale * cols + col] |=
                    ms_pack_rgb(pixel) != MS_OUTPUT_EXPLORED_COLOR;
                pixel = ms_unpack_rgb(0xFFFFFF);
            }
            sums[3 * col] += pixel.red;
            sums[3 * col + 1] += pixel.green;
            sums[3 * col + 2] += pixel.blue;
        }
    }
}

/* Sets each pixel of `scaled` to the mean of its block of `image`, in 16.16 fixed point. */
static void apply_box_filter(const struct ms_image *image, const struct ms_scaled_image *scaled,
                             uint32_t *sums) {
    const size_t scale = (size_t)scaled->scale, cols = (size_t)scaled->channels->cols;
    const uint32_t weight = (1 << 16) / (uint32_t)(scale * scale);
    for (size_t row = 0; row < (size_t)scaled->channels->rows; row++) {
        memset(sums, 0, 3 * cols * sizeof *sums);
        for (size_t source_row = row * scale; source_row < (row + 1) * scale; source_row++)
            accumulate_row(image, source_row, scaled, sums);
        for (size_t channel = 0; channel < 3; channel++)
            for (size_t col = 0; col < cols; col++)
                scaled->channels[channel].pixels[row * cols + col] =
                    (uint8_t)((sums[3 * col + channel] * weight + (1 << 15)) >> 16);
    }
}

struct ms_scaled_image ms_downsample_image(struct ms_arena *arena, const struct ms_image *image) {
    constexpr size_t SCAN_LINE_COUNT = 48; /* per axis; enough for a stable histogram */
    /* Light walls are rare, so they are assumed only above this ratio of dark to light pixels. */
    constexpr uint64_t MIN_DARK_RATIO = 2;
    constexpr int32_t DEFAULT_CELLS_PER_SIDE = 8; /* assumed if no period is found */
    const size_t cols = (size_t)image->cols;
    struct period_histogram *histogram = ms_arena_alloc(arena, 1, sizeof *histogram);
    for (size_t line = 1; line < SCAN_LINE_COUNT; line++) {
        scan_line(image, line * (size_t)image->rows / SCAN_LINE_COUNT * cols, 1, image->cols,
                  histogram);
        scan_line(image, line * cols / SCAN_LINE_COUNT, cols, image->rows, histogram);
    }
    const int32_t period = estimate_period(histogram), scale = choose_scale(image, period);
    struct ms_scaled_image scaled = {
        .scale = scale,
        .wall_period =
            (period ? period : MS_MAX(image->rows, image->cols) / DEFAULT_CELLS_PER_SIDE) / scale,
        .is_mostly_dark = histogram->dark_count > MIN_DARK_RATIO * histogram->light_count};
    for (size_t i = 0; i < 3; i++)
        scaled.channels[i] = ms_plane_create(arena, image->rows / scale, image->cols / scale);
    scaled.route_mask = ms_plane_create_like(arena, scaled.channels[0]);
    apply_box_filter(image, &scaled, ms_arena_alloc(arena, 3 * cols, sizeof(uint32_t)));
    const size_t size = ms_plane_get_size(scaled.route_mask);
    const bool is_gray = !memcmp(scaled.channels[0].pixels, scaled.channels[1].pixels, size) &&
                         !memcmp(scaled.channels[0].pixels, scaled.channels[2].pixels, size);
    scaled.channel_count = is_gray ? 1 : 3;
    return scaled;
}
