/* The affine transform from a maze's bitmap to the pixels of its source image. Points are measured
 * from the top left corner of the image, so the center of the first pixel is (0.5, 0.5). */
#pragma once

#include "util/compiler.h"
#include <math.h>
#include <mazesolve/maze.h>

struct ms_point {
    double x, y;
};

MS_INLINE double ms_point_distance(struct ms_point a, struct ms_point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* Linear interpolation: returns `a` if `fraction` is 0, and `b` if it is 1. */
MS_INLINE struct ms_point ms_interpolate_points(struct ms_point a, struct ms_point b,
                                                double fraction) {
    return (struct ms_point){a.x + (b.x - a.x) * fraction, a.y + (b.y - a.y) * fraction};
}

/* A gap in the outer wall. A route that starts or ends at `cell` is extended to `outside`. */
struct ms_route_exit {
    struct ms_pos cell;
    struct ms_point outside;
};

struct ms_grid_transform {
    struct ms_point origin;             /* the center of bitmap cell (0, 0) */
    struct ms_point col_step, row_step; /* the offsets of the next bitmap column and row */
    double corridor_width;              /* in pixels; 0 if the maze was not read from an image */
    bool has_pixel_cells;               /* no lattice was found, so each pixel is a cell */
    size_t exit_count;
    struct ms_route_exit exits[2];
};

/* Maps the bitmap position (`row`, `col`) to pixel coordinates. */
MS_INLINE struct ms_point ms_transform_to_pixels(const struct ms_grid_transform *transform,
                                                 double row, double col) {
    return (struct ms_point){
        transform->origin.x + col * transform->col_step.x + row * transform->row_step.x,
        transform->origin.y + col * transform->col_step.y + row * transform->row_step.y};
}
