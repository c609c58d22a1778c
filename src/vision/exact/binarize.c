#include "vision/exact/binarize.h"

#include "image/palette.h"

#include "simd/kernels.h"
#include "vision/core/color.h"
#include "vision/exact/polarity.h"
#include <stdlib.h>

/* The class of a pixel is its gray level, unless its color is saturated or is an output color of
 * mazesolve. */
constexpr unsigned FIRST_HUE_CLASS = MS_GRAY_LEVEL_COUNT; /* plus an enum ms_hue */
/* Exactly one of the colors in image/palette.h. */
constexpr unsigned OUTPUT_COLOR_CLASS = FIRST_HUE_CLASS + MS_HUE_COUNT;
/* Approximately the route color of mazesolve, as in its output after JPEG compression. */
constexpr unsigned LOSSY_ROUTE_CLASS = OUTPUT_COLOR_CLASS + 1;
constexpr unsigned CLASS_COUNT = LOSSY_ROUTE_CLASS + 1;

MS_INLINE bool is_near_route_color(struct ms_rgb pixel) {
    /* JPEG compression preserves green best and blue worst. */
    constexpr int RED_TOLERANCE = 40;
    constexpr int GREEN_TOLERANCE = 28;
    constexpr int BLUE_TOLERANCE = 70;
    const struct ms_rgb route = ms_unpack_rgb(MS_OUTPUT_ROUTE_COLOR);
    return abs(pixel.red - route.red) < RED_TOLERANCE &&
           abs(pixel.green - route.green) < GREEN_TOLERANCE &&
           abs(pixel.blue - route.blue) < BLUE_TOLERANCE;
}

MS_INLINE unsigned classify_pixel(struct ms_rgb pixel) {
    constexpr int MIN_CHROMA = 90; /* above that of tinted paper, and of JPEG fringes */
    const int red = pixel.red, green = pixel.green, blue = pixel.blue;
    const struct ms_channel_range range = ms_get_channel_range(red, green, blue);
    if (MS_UNLIKELY(range.max != range.min) && ms_is_output_color(ms_pack_rgb(pixel)))
        return OUTPUT_COLOR_CLASS;
    if (MS_UNLIKELY(range.max - range.min >= MIN_CHROMA)) {
        if (is_near_route_color(pixel)) return LOSSY_ROUTE_CLASS;
        if (range.max == red && 2 * green < red + range.min) return FIRST_HUE_CLASS + MS_HUE_RED;
        if (range.max == blue && 2 * red < blue + range.min) return FIRST_HUE_CLASS + MS_HUE_BLUE;
        if (range.max == green && 2 * red < green + range.min)
            return FIRST_HUE_CLASS + MS_HUE_GREEN;
    }
    return (unsigned)(77 * red + 150 * green + 29 * blue) >> 8; /* BT.601 luma */
}

/* Counts the pixels of each palette index, in one vectorizable pass per index. */
static void count_small_palette(const struct ms_image *image, size_t pixel_count,
                                uint32_t *counts) {
    constexpr size_t CHUNK_SIZE = 240; /* a multiple of 16 whose count fits in a byte */
    for (size_t first = 0; first < pixel_count; first += CHUNK_SIZE) {
        const uint8_t *chunk = image->pixels + first;
        for (size_t index = 0; index < image->palette_size; index++) {
            uint8_t count = 0;
            for (size_t i = 0; i < MS_MIN(pixel_count - first, CHUNK_SIZE); i++)
                count = (uint8_t)(count + (chunk[i] == (uint8_t)index));
            counts[index] += count;
        }
    }
}

static void compute_class_histogram(const struct ms_image *image, uint64_t *histogram) {
    constexpr size_t MAX_SMALL_PALETTE = 8; /* beyond this, one lookup per pixel is faster */
    /* Interleaved counters, so that a run of one color does not serialize on one of them. */
    constexpr size_t LANE_COUNT = 4;
    const size_t pixel_count = (size_t)image->rows * (size_t)image->cols;
    uint32_t counts[LANE_COUNT][CLASS_COUNT] = {}; /* by palette index, or else by class */
    if (image->palette_size && image->palette_size <= MAX_SMALL_PALETTE)
        count_small_palette(image, pixel_count, counts[0]);
    else if (image->palette_size)
        for (size_t i = 0; i < pixel_count; i++)
            counts[i % LANE_COUNT][image->pixels[i]]++;
    else
        for (size_t i = 0; i < pixel_count; i++)
            counts[i % LANE_COUNT][classify_pixel(ms_image_get_pixel(image, i))]++;
    for (size_t i = 0; i < CLASS_COUNT; i++) {
        const bool is_palette_index = image->palette_size && i < MS_COUNT(image->palette);
        for (size_t lane = 0; lane < LANE_COUNT; lane++)
            histogram[is_palette_index ? classify_pixel(image->palette[i]) : i] += counts[lane][i];
    }
}

/* Otsu's method, with the threshold moved toward the light class. */
static unsigned compute_otsu_threshold(const uint64_t *histogram) {
    constexpr double MIN_CONTRAST = 40; /* classes whose means are closer differ only by noise */
    /* The threshold's position from the light mean to the dark mean. A blurred thin wall has an
     * intermediate level, and classifying it as floor would create a false opening. */
    constexpr double THRESHOLD_POSITION = 0.3;
    double total_count = 0, total_sum = 0, dark_count = 0, dark_sum = 0, max_variance = 0;
    double threshold = MS_GRAY_LEVEL_COUNT / 2.0;
    for (unsigned level = 0; level < MS_GRAY_LEVEL_COUNT; level++) {
        total_count += (double)histogram[level];
        total_sum += (double)histogram[level] * level;
    }
    for (unsigned level = 0; level < MS_GRAY_LEVEL_COUNT; level++) {
        dark_count += (double)histogram[level];
        dark_sum += (double)histogram[level] * level;
        if (dark_count == 0 || dark_count == total_count) continue;
        const double light_mean = (total_sum - dark_sum) / (total_count - dark_count),
                     contrast = light_mean - dark_sum / dark_count,
                     variance = dark_count * (total_count - dark_count) * contrast * contrast;
        if (variance <= max_variance || contrast < MIN_CONTRAST) continue;
        max_variance = variance;
        threshold = light_mean - contrast * THRESHOLD_POSITION;
    }
    return (unsigned)threshold;
}

/* Writes to `layer`, allocating it if necessary, the pixels whose class is set in `is_selected`.
 * Returns false if memory runs out. */
[[nodiscard]] static bool select_classes(const struct ms_image *image, const bool *is_selected,
                                         struct ms_bitmap *layer) {
    if (!layer->words && !ms_bitmap_init(layer, image->rows, image->cols)) return false;
    char flags[64 + MS_TEXT_PADDING] = {}, palette_flags[MS_COUNT(image->palette)] = {};
    size_t index_count = 0, last_index = 0;
    for (size_t i = 0; i < image->palette_size; i++) {
        palette_flags[i] = (char)is_selected[classify_pixel(image->palette[i])];
        if (palette_flags[i]) index_count++, last_index = i;
    }
    /* A single palette index is matched in the pixel data directly, without `flags`. */
    const bool is_direct = index_count == 1;
    const struct ms_row_pattern pattern = {.symbols = {0, (char)(is_direct ? last_index : 1)}};
    for (size_t row = 0, first = 0; row < (size_t)image->rows; row++) {
        for (size_t col = 0, count; col < (size_t)image->cols; col += 64, first += count) {
            count = MS_MIN((size_t)image->cols - col, 64U);
            for (size_t i = 0; image->palette_size && !is_direct && i < count; i++)
                flags[i] = palette_flags[image->pixels[first + i]];
            if (!image->palette_size)
                for (size_t i = 0; i < count; i++)
                    flags[i] =
                        (char)is_selected[classify_pixel(ms_image_get_pixel(image, first + i))];
            uint64_t *word = ms_bitmap_get_row(layer, (int64_t)row) + col / 64;
            ms_get_kernels()->match_symbols(is_direct ? (const char *)image->pixels + first : flags,
                                            &pattern, word);
            *word &= ms_make_low_mask(count);
        }
    }
    return true;
}

[[nodiscard]] static bool select_hue(const struct ms_image *image, enum ms_hue hue,
                                     struct ms_bitmap *layer) {
    bool is_selected[CLASS_COUNT] = {};
    is_selected[FIRST_HUE_CLASS + hue] = true;
    return select_classes(image, is_selected, layer);
}

/* Returns the ratio of the smaller of two pixel counts to the larger. */
static double compute_similarity(uint64_t a, uint64_t b) {
    return (double)MS_MIN(a, b) / (double)MS_MAX(MS_MAX(a, b), 1U);
}

/* The markers are green and red, blue and red, or green and blue. Of three hues, they are the two
 * with the most similar areas; the third is a drawn route, or noise. */
[[nodiscard]] static bool select_markers(const struct ms_image *image, const uint64_t *hue_counts,
                                         struct ms_binary_layers *layers) {
    static const enum ms_hue pairs[][2] = {
        {MS_HUE_GREEN, MS_HUE_RED}, {MS_HUE_BLUE, MS_HUE_RED}, {MS_HUE_GREEN, MS_HUE_BLUE}};
    const enum ms_hue *best = pairs[hue_counts[MS_HUE_BLUE] != 0];
    double max_similarity = 0;
    for (size_t i = 0; i < MS_COUNT(pairs); i++) {
        const double similarity =
            compute_similarity(hue_counts[pairs[i][0]], hue_counts[pairs[i][1]]);
        if (similarity > max_similarity) max_similarity = similarity, best = pairs[i];
    }
    return (!hue_counts[best[0]] || select_hue(image, best[0], &layers->start)) &&
           (!hue_counts[best[1]] || select_hue(image, best[1], &layers->goal));
}

/* True if the image has two exact gray levels, or is black and white with JPEG noise. */
static bool is_bilevel(const uint64_t *histogram, unsigned threshold) {
    constexpr uint64_t MIN_MODE_PERCENT = 99; /* allows for a small caption */
    /* JPEG ringing around black and white rarely reaches the levels between these two. */
    constexpr unsigned MIDTONE_BEGIN = 64;
    constexpr unsigned MIDTONE_END = 216;
    constexpr uint64_t MIN_PIXELS_PER_MIDTONE = 500;
    uint64_t total = 0, midtone_count = 0, mode_counts[2] = {};
    for (unsigned level = 0; level < MS_GRAY_LEVEL_COUNT; level++) {
        total += histogram[level];
        midtone_count += level >= MIDTONE_BEGIN && level < MIDTONE_END ? histogram[level] : 0;
        mode_counts[level < threshold] = MS_MAX(mode_counts[level < threshold], histogram[level]);
    }
    return 100 * (mode_counts[0] + mode_counts[1]) >= MIN_MODE_PERCENT * total ||
           MIN_PIXELS_PER_MIDTONE * midtone_count < total;
}

/* Returns the hue in which the walls are drawn, or MS_HUE_NONE. */
static enum ms_hue find_wall_hue(const uint64_t *hue_counts, uint64_t dark_count) {
    /* Two markers have similar areas, whereas the wall hue has more pixels than the other hues and
     * than the dark class. */
    constexpr uint64_t MIN_RATIO_TO_OTHER_HUES = 4;
    constexpr uint64_t MIN_RATIO_TO_DARK = 2;
    /* A hue with at most this many pixels cannot be the walls. */
    constexpr uint64_t MAX_MARKER_PIXELS = 16;
    const uint64_t total =
        hue_counts[MS_HUE_RED] + hue_counts[MS_HUE_GREEN] + hue_counts[MS_HUE_BLUE];
    for (enum ms_hue hue = MS_HUE_GREEN; hue < MS_HUE_COUNT; hue++) {
        const uint64_t count = hue_counts[hue];
        if (count > MIN_RATIO_TO_OTHER_HUES * (total - count) &&
            count > MIN_RATIO_TO_DARK * dark_count && count > MAX_MARKER_PIXELS)
            return hue;
    }
    return MS_HUE_NONE;
}

bool ms_binarize_image(const struct ms_image *image, enum ms_polarity polarity,
                       struct ms_binary_layers *layers) {
    /* In a JPEG of mazesolve's output, the blurred edge of the route is darker than the floor, but
     * lighter than this level. */
    constexpr unsigned MAX_THRESHOLD_WITH_ROUTE = 120;
    uint64_t histogram[CLASS_COUNT] = {}, dark_count = 0, *hue_counts = histogram + FIRST_HUE_CLASS;
    compute_class_histogram(image, histogram);
    const bool has_route = histogram[LOSSY_ROUTE_CLASS] && hue_counts[MS_HUE_BLUE];
    unsigned threshold = compute_otsu_threshold(histogram);
    if (has_route) threshold = MS_MIN(threshold, MAX_THRESHOLD_WITH_ROUTE);
    layers->is_bilevel = is_bilevel(histogram, threshold);

    bool is_wall[CLASS_COUNT] = {[LOSSY_ROUTE_CLASS] = !has_route};
    for (unsigned level = 0; level < threshold; level++) {
        is_wall[level] = true;
        dark_count += histogram[level];
    }
    const enum ms_hue wall_hue = find_wall_hue(hue_counts, dark_count);
    is_wall[FIRST_HUE_CLASS + wall_hue] = wall_hue != MS_HUE_NONE;
    hue_counts[wall_hue] = 0;
    if (!select_classes(image, is_wall, &layers->wall)) return false;

    layers->has_light_walls = polarity == MS_POLARITY_AUTO ? ms_has_light_walls(&layers->wall)
                                                           : polarity == MS_LIGHT_WALLS;
    if (layers->has_light_walls) {
        /* Halving moves the threshold toward the floor, which is now the dark class. */
        for (unsigned level = 0; level < MS_GRAY_LEVEL_COUNT; level++)
            is_wall[level] = level >= threshold / 2;
        if (!select_classes(image, is_wall, &layers->wall)) return false;
    }
    return select_markers(image, hue_counts, layers);
}

void ms_binary_layers_free(struct ms_binary_layers *layers) {
    ms_bitmap_free(&layers->wall);
    ms_bitmap_free(&layers->start);
    ms_bitmap_free(&layers->goal);
}
