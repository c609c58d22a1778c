#include "vision/adaptive/contrast.h"

#include "vision/adaptive/morphology.h"

/* Writes (`background` - `level`) / `background` to `contrast`, scaled to 255. */
static void compute_relative_contrast(struct ms_plane level, struct ms_plane background,
                                      struct ms_plane contrast) {
    constexpr int MIN_DIVISOR = 70; /* so that the noise of a dark floor is not amplified */
    for (size_t i = 0, size = ms_plane_get_size(level); i < size; i++)
        contrast.pixels[i] = (uint8_t)((float)MS_MAX(background.pixels[i] - level.pixels[i], 0) *
                                       255 / (float)MS_MAX(background.pixels[i], MIN_DIVISOR));
}

/* `red`, `green` and `blue` are the pixel's signed contrast with the floor in each channel. */
static enum ms_hue classify_hue(int red, int green, int blue, int magnitude) {
    /* Less chroma, absolute or relative to `magnitude`, may be a JPEG fringe on a gray line. */
    constexpr int MIN_CHROMA = 48;
    constexpr int MIN_SATURATION_PERCENT = 40;
    /* Green may fall this far below the maximum, relative to the chroma, so orange is yellow. */
    constexpr int MAX_YELLOW_DEFICIT_PERCENT = 40;
    const struct ms_channel_range range = ms_get_channel_range(red, green, blue);
    const int chroma = range.max - range.min;
    if (chroma < MIN_CHROMA || 100 * chroma < MIN_SATURATION_PERCENT * magnitude)
        return MS_HUE_NONE;
    /* A channel is present if it lies in the top third of the range. */
    const bool has_red = 3 * (range.max - red) < chroma, has_blue = 3 * (range.max - blue) < chroma;
    if (!has_red) return range.max == green ? MS_HUE_GREEN : MS_HUE_BLUE;
    if (has_blue) return MS_HUE_PURPLE;
    return 100 * (range.max - green) < MAX_YELLOW_DEFICIT_PERCENT * chroma ? MS_HUE_YELLOW
                                                                           : MS_HUE_RED;
}

/* Sets `hue` and `has_color` from the contrast in each of the three `channels`. */
static void classify_hues(const struct ms_plane channels[3], bool has_light_walls,
                          struct ms_contrast_map *contrast) {
    constexpr uint8_t MIN_MAGNITUDE = 48; /* the chroma never exceeds the magnitude */
    const struct ms_plane magnitude = contrast->magnitude, hue = contrast->hue;
    const int sign = has_light_walls ? 1 : -1;
    for (size_t i = 0, size = ms_plane_get_size(hue); i < size; i++) {
        if (magnitude.pixels[i] < MIN_MAGNITUDE) continue;
        hue.pixels[i] =
            (uint8_t)classify_hue(sign * channels[0].pixels[i], sign * channels[1].pixels[i],
                                  sign * channels[2].pixels[i], magnitude.pixels[i]);
        contrast->has_color |= hue.pixels[i] != MS_HUE_NONE;
    }
}

/* Fills the zeroed `histogram` from every `step`th pixel, and returns how many of those have a
 * level from `begin` up to `end`. */
static size_t sample_histogram(struct ms_plane plane, size_t step, unsigned begin, unsigned end,
                               size_t histogram[MS_GRAY_LEVEL_COUNT]) {
    for (size_t i = 0; i < ms_plane_get_size(plane); i += step)
        histogram[plane.pixels[i]]++;
    size_t count = 0;
    for (unsigned level = begin; level < end; level++)
        count += histogram[level];
    return count;
}

static uint8_t estimate_noise_level(struct ms_plane magnitude) {
    /* Magnitudes at or above this level are foreground. */
    constexpr unsigned FLOOR_LEVEL_END = 64;
    constexpr size_t SAMPLE_STEP = 7; /* a prime, so it rarely aliases with the walls */
    size_t histogram[MS_GRAY_LEVEL_COUNT] = {}, cumulative = 0;
    const size_t total = sample_histogram(magnitude, SAMPLE_STEP, 0, FLOOR_LEVEL_END, histogram);
    uint8_t median = 0;
    while (2 * (cumulative += histogram[median]) < total)
        median++;
    return median;
}

static void compute_statistics(struct ms_contrast_map *contrast) {
    /* The class of a magnitude strictly between these two limits depends on the threshold. */
    constexpr uint8_t MAX_FLOOR_MAGNITUDE = 16;
    constexpr uint8_t MIN_WALL_MAGNITUDE = 160;
    constexpr size_t MIN_WALL_TO_UNCERTAIN_RATIO = 20; /* allows for antialiased text */
    /* Wide foreground that covers less than 1/200 of the image is too small to be the walls. */
    constexpr size_t MAX_IMAGE_TO_WIDE_RATIO = 200;
    const uint8_t *magnitude = contrast->magnitude.pixels,
                  *wide_magnitude = contrast->wide_magnitude.pixels;
    const size_t size = ms_plane_get_size(contrast->magnitude);
    size_t uncertain_count = 0, wall_count = 0, wide_count = 0;
    for (size_t i = 0; i < size; i++) {
        uncertain_count += magnitude[i] > MAX_FLOOR_MAGNITUDE && magnitude[i] < MIN_WALL_MAGNITUDE;
        wall_count += magnitude[i] >= MIN_WALL_MAGNITUDE;
        wide_count += wide_magnitude[i] >= MS_MIN_WIDE_CONTRAST;
    }
    contrast->noise_level = estimate_noise_level(contrast->magnitude);
    contrast->has_wide_foreground = MAX_IMAGE_TO_WIDE_RATIO * wide_count > size;
    contrast->is_sharp = MIN_WALL_TO_UNCERTAIN_RATIO * uncertain_count < wall_count;
}

static int32_t choose_closing_radius(const struct ms_scaled_image *image) {
    constexpr int32_t PERIOD_PERCENT = 150; /* spans a wall that is a few tiles thick */
    /* Limits the radius, so that the floor estimate adapts to local lighting. */
    constexpr int32_t MIN_SIDE_TO_RADIUS_RATIO = 6;
    /* A lower bound, since fine texture can make the estimated period too short. */
    constexpr int32_t MIN_RADIUS = 7;
    const int32_t side = MS_MAX(image->channels->rows, image->channels->cols);
    return MS_MAX(
        MS_MIN(PERIOD_PERCENT * image->wall_period / 100, side / MIN_SIDE_TO_RADIUS_RATIO),
        MIN_RADIUS);
}

struct ms_contrast_map ms_compute_contrast_map(struct ms_arena *arena,
                                               const struct ms_scaled_image *image,
                                               bool has_light_walls) {
    const struct ms_plane route = image->route_mask, magnitude = ms_plane_create_like(arena, route),
                          wide_magnitude = ms_plane_create_like(arena, route);
    struct ms_contrast_map contrast = {magnitude, wide_magnitude,
                                       ms_plane_create_like(arena, route)};
    const size_t size = ms_plane_get_size(route), checkpoint = ms_arena_get_checkpoint(arena);
    const int32_t radius = choose_closing_radius(image);
    const struct ms_plane level = ms_plane_create_like(arena, route),
                          wide = ms_plane_create_like(arena, route);
    struct ms_plane channels[3];
    for (size_t channel = 0; channel < image->channel_count; channel++) {
        const uint8_t *source = image->channels[channel].pixels;
        for (size_t i = 0; i < size; i++)
            level.pixels[i] = route.pixels[i] ? 0 : source[i] ^ (has_light_walls ? UINT8_MAX : 0);
        const struct ms_plane floor = ms_close_gray(arena, level, radius),
                              narrow = ms_plane_create_like(arena, route);
        compute_relative_contrast(level, floor, narrow);
        compute_relative_contrast(floor, ms_dilate_gray(arena, floor, radius), wide);
        for (size_t i = 0; i < size; i++) {
            magnitude.pixels[i] =
                route.pixels[i] ? 0 : MS_MAX(magnitude.pixels[i], narrow.pixels[i]);
            wide_magnitude.pixels[i] = MS_MAX(wide_magnitude.pixels[i], wide.pixels[i]);
        }
        channels[channel] = narrow;
    }
    if (image->channel_count == 3) classify_hues(channels, has_light_walls, &contrast);
    compute_statistics(&contrast);
    ms_arena_rewind(arena, checkpoint);
    return contrast;
}

/* Returns the 90th percentile of the magnitudes that reach `threshold`. */
static unsigned estimate_wall_magnitude(struct ms_plane magnitude, uint8_t threshold) {
    constexpr size_t SAMPLE_STEP = 3; /* wall pixels are a minority, so the sample is dense */
    size_t histogram[MS_GRAY_LEVEL_COUNT] = {}, cumulative = 0;
    const size_t total =
        sample_histogram(magnitude, SAMPLE_STEP, threshold, MS_GRAY_LEVEL_COUNT, histogram);
    unsigned level = UINT8_MAX;
    while (level > threshold && 10 * (cumulative += histogram[level]) < total)
        level--;
    return level;
}

/* Double thresholding. A weak pixel near a strong one is a blurred edge, and is removed. Any other
 * weak line is a faint wall, and is kept up to its junction with a strong wall. */
struct ms_plane ms_threshold_contrast(struct ms_arena *arena, const struct ms_scaled_image *image,
                                      const struct ms_contrast_map *contrast, uint8_t threshold) {
    /* Keep the threshold above the noise peaks. */
    constexpr int NOISE_FACTOR = 2;
    constexpr int NOISE_MARGIN = 24;
    /* As a percentage of the wall magnitude: approximately the midpoint of a blurred edge. */
    constexpr unsigned STRONG_PERCENT = 40;
    /* A shorter wall period is too small for a blur width of 2 pixels. */
    constexpr int32_t MIN_PERIOD_FOR_WIDE_BLUR = 12;
    threshold = (uint8_t)MS_MAX(threshold, NOISE_FACTOR * contrast->noise_level + NOISE_MARGIN);
    const struct ms_plane foreground = ms_plane_create_like(arena, contrast->magnitude);
    const size_t size = ms_plane_get_size(foreground), checkpoint = ms_arena_get_checkpoint(arena);
    const uint8_t *magnitude = contrast->magnitude.pixels;
    const unsigned wall_magnitude = estimate_wall_magnitude(contrast->magnitude, threshold);
    const uint8_t strong_threshold =
        (uint8_t)MS_MAX(wall_magnitude * STRONG_PERCENT / 100, threshold);
    const int32_t blur_radius = image->wall_period < MIN_PERIOD_FOR_WIDE_BLUR ? 1 : 2;
    for (size_t i = 0; i < size; i++)
        foreground.pixels[i] = magnitude[i] >= strong_threshold;
    struct ms_plane weak = ms_dilate_mask(arena, foreground, blur_radius);
    for (size_t i = 0; i < size; i++)
        weak.pixels[i] = !weak.pixels[i] & (magnitude[i] >= threshold);
    weak = ms_dilate_mask(arena, weak, blur_radius + 1);
    for (size_t i = 0; i < size; i++)
        foreground.pixels[i] |= weak.pixels[i] & (magnitude[i] >= threshold);
    ms_arena_rewind(arena, checkpoint);
    return foreground;
}

bool ms_is_threshold_in_noise(const struct ms_scaled_image *image,
                              const struct ms_contrast_map *contrast, struct ms_plane foreground,
                              uint8_t threshold) {
    constexpr size_t PERIOD_PER_RADIUS = 40; /* blur widens with the scale of the drawing */
    /* An edge is soft if its magnitude step is below this percentage of `threshold`. */
    constexpr int MIN_STEP_PERCENT = 60;
    /* Up to one edge in 3 may be soft, which allows for stains in an otherwise clean image. */
    constexpr size_t EDGES_PER_SOFT_EDGE = 3;
    const size_t radius = (size_t)image->wall_period / PERIOD_PER_RADIUS + 1;
    const uint8_t *magnitude = contrast->magnitude.pixels;
    size_t edge_count = 0, soft_count = 0;
    for (size_t i = radius; i + radius + 1 < ms_plane_get_size(foreground); i++) {
        if (foreground.pixels[i] == foreground.pixels[i + 1]) continue;
        const int a = magnitude[i - radius], b = magnitude[i], c = magnitude[i + 1],
                  d = magnitude[i + 1 + radius];
        const int step = MS_MAX(MS_MAX(a, b), MS_MAX(c, d)) - MS_MIN(MS_MIN(a, b), MS_MIN(c, d));
        edge_count++;
        soft_count += 100 * step < MIN_STEP_PERCENT * threshold;
    }
    return EDGES_PER_SOFT_EDGE * soft_count > edge_count;
}

struct ms_plane ms_select_hue(struct ms_arena *arena, const struct ms_contrast_map *contrast,
                              struct ms_plane mask, enum ms_hue hue, size_t *area) {
    const struct ms_plane selected = ms_plane_create_like(arena, mask);
    const uint8_t *hues = contrast->hue.pixels;
    size_t count = 0;
    for (size_t i = 0; i < ms_plane_get_size(mask); i++)
        count += selected.pixels[i] = mask.pixels[i] & (hues[i] == hue);
    *area = count;
    return selected;
}
