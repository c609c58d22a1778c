/* Reduces an image to a size that is fast to analyze but still resolves its corridors. Every later
 * stage works in the pixels of the reduced image. */
#pragma once

#include "image/image.h"
#include "vision/adaptive/plane.h"

struct ms_scaled_image {
    int32_t scale; /* source pixels per pixel, along each axis */
    struct ms_plane channels[3];
    size_t channel_count; /* 1 if the image is grayscale, and otherwise 3 */
    /* The pixels of a route in the output colors of mazesolve, which count as floor. */
    struct ms_plane route_mask;
    int32_t wall_period; /* the estimated distance from one wall to the next */
    /* The detailed areas are mostly dark, which suggests that the walls are light. */
    bool is_mostly_dark;
};

struct ms_scaled_image ms_downsample_image(struct ms_arena *arena, const struct ms_image *image);
