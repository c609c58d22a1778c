/* Single-channel images in an arena, with one byte per pixel. A mask is a plane of 0s and 1s. */
#pragma once

#include "image/transform.h"
#include "vision/adaptive/arena.h"
#include <string.h>

struct ms_plane {
    int32_t rows, cols;
    uint8_t *pixels; /* in row-major order */
};

MS_INLINE size_t ms_plane_get_size(struct ms_plane plane) {
    return (size_t)plane.rows * (size_t)plane.cols;
}

MS_INLINE size_t ms_plane_get_index(struct ms_plane plane, int64_t row, int64_t col) {
    return (size_t)(row * plane.cols + col);
}

/* Returns 0 outside the plane. */
MS_INLINE uint8_t ms_plane_get(struct ms_plane plane, int64_t row, int64_t col) {
    const bool is_inside = row >= 0 && row < plane.rows && col >= 0 && col < plane.cols;
    return is_inside ? plane.pixels[ms_plane_get_index(plane, row, col)] : 0;
}

/* Returns the index of the pixel that is nearest to `point`. */
static inline size_t ms_point_to_index(struct ms_plane plane, struct ms_point point) {
    return ms_plane_get_index(plane, (int64_t)MS_MAX(MS_MIN(point.y, plane.rows - 1), 0),
                              (int64_t)MS_MAX(MS_MIN(point.x, plane.cols - 1), 0));
}

/* Returns the center of the pixel at `index`. */
static inline struct ms_point ms_index_to_point(struct ms_plane plane, size_t index) {
    const size_t row = index / (size_t)plane.cols;
    return (struct ms_point){(double)(index % (size_t)plane.cols) + 0.5, (double)row + 0.5};
}

static inline struct ms_plane ms_plane_create(struct ms_arena *arena, int32_t rows, int32_t cols) {
    return (struct ms_plane){rows, cols, ms_arena_alloc(arena, (size_t)rows * (size_t)cols, 1)};
}

/* Returns a zeroed plane with the dimensions of `plane`. */
static inline struct ms_plane ms_plane_create_like(struct ms_arena *arena, struct ms_plane plane) {
    return ms_plane_create(arena, plane.rows, plane.cols);
}

/* Returns a copy of `plane` with `padding` pixels of 0 on each side. */
static inline struct ms_plane ms_plane_copy_padded(struct ms_arena *arena, struct ms_plane plane,
                                                   int32_t padding) {
    const struct ms_plane copy =
        ms_plane_create(arena, plane.rows + 2 * padding, plane.cols + 2 * padding);
    for (int32_t row = 0; row < plane.rows; row++)
        memcpy(copy.pixels + ms_plane_get_index(copy, row + padding, padding),
               plane.pixels + ms_plane_get_index(plane, row, 0), (size_t)plane.cols);
    return copy;
}
