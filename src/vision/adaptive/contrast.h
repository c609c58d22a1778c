/* Separates foreground from floor, whatever their colors and the lighting. A grayscale closing
 * estimates the floor behind each pixel, and the contrast is the relative difference from it: a
 * normalized black top-hat transform. */
#pragma once

#include "vision/adaptive/downsample.h"
#include "vision/core/color.h"

/* A lower `wide_magnitude` may be only a shadow or uneven lighting. */
constexpr uint8_t MS_MIN_WIDE_CONTRAST = 64;

struct ms_contrast_map {
    struct ms_plane magnitude; /* from 0 for floor to 255, in the channel that differs most */
    /* Like `magnitude`, for areas too wide for the closing, such as a table surface. */
    struct ms_plane wide_magnitude;
    struct ms_plane hue; /* an enum ms_hue for each foreground pixel */
    uint8_t noise_level; /* the median magnitude of the floor */
    bool has_color;      /* some pixel has a hue */
    bool has_wide_foreground;
    bool is_sharp; /* nearly every pixel is clearly foreground or clearly floor */
};

struct ms_contrast_map ms_compute_contrast_map(struct ms_arena *arena,
                                               const struct ms_scaled_image *image,
                                               bool has_light_walls);

/* Returns the mask of the foreground: the pixels whose magnitude reaches `threshold`, less the
 * blurred edges of stronger ones. */
struct ms_plane ms_threshold_contrast(struct ms_arena *arena, const struct ms_scaled_image *image,
                                      const struct ms_contrast_map *contrast, uint8_t threshold);

/* True if many edges of `foreground` have a low gradient, as those of stains and noise do. */
bool ms_is_threshold_in_noise(const struct ms_scaled_image *image,
                              const struct ms_contrast_map *contrast, struct ms_plane foreground,
                              uint8_t threshold);

/* Returns the pixels of `mask` that have `hue`, and stores their count in *area. */
struct ms_plane ms_select_hue(struct ms_arena *arena, const struct ms_contrast_map *contrast,
                              struct ms_plane mask, enum ms_hue hue, size_t *area);
