/* Recovers the grid of a maze from an axis-aligned wall bitmap. A lattice is a grid whose walls all
 * have one thickness and lie on evenly spaced lines. n cells along an axis take 2n + 1 bitmap
 * cells: the even indexes are the wall lines. */
#pragma once

#include "maze/maze.h"

/* Along one axis, bitmap cell i is centered at `origin` + i * `pitch` pixels. */
struct ms_grid_axis {
    double origin, pitch;
};

/* The position of a maze's bitmap cells in an axis-aligned image: a lattice, or plain tiles. */
struct ms_pixel_grid {
    struct ms_grid_axis y, x;
    int32_t rows, cols; /* in bitmap cells */
    bool has_thin_walls;
    double wall_thickness; /* in pixels; 0 for plain tiles */
};

static inline double ms_get_corridor_width(const struct ms_pixel_grid *grid) {
    const double pitch = MS_MIN(grid->y.pitch, grid->x.pitch);
    return grid->has_thin_walls ? 2 * pitch - grid->wall_thickness : pitch;
}

/* True if `lattice` has exactly one cell, that is, no inner wall lines. */
static inline bool ms_is_single_cell(const struct ms_pixel_grid *lattice) {
    return MS_MAX(lattice->rows, lattice->cols) <= 3;
}

/* Returns the transform from the bitmap cells of `grid` to the source image. `frame` maps the
 * pixels in which `grid` is measured to that image. */
struct ms_grid_transform ms_make_grid_transform(const struct ms_pixel_grid *grid,
                                                const struct ms_grid_transform *frame);

/* Creates a maze whose bitmap has the size of `grid`. */
enum ms_status ms_create_grid_maze(const struct ms_pixel_grid *grid, struct ms_maze **maze,
                                   struct ms_error *error);

/* True if `marker` exactly fills one cell of a lattice with walls of `thickness` pixels that
 * exactly fills `box`. */
bool ms_marker_fills_cell(struct ms_box box, struct ms_box marker, int32_t thickness);

enum ms_lattice_fit { MS_LATTICE_FOUND, MS_LATTICE_NOT_FOUND, MS_LATTICE_NO_MEMORY };

/* Fits a lattice to the walls in `box`. `start_marker` is the bounding box of the start marker, or
 * is empty. */
enum ms_lattice_fit ms_fit_lattice(const struct ms_bitmap *wall, struct ms_box box,
                                   struct ms_box start_marker, struct ms_pixel_grid *lattice);

/* Sets the floor cells of `lattice` in `open`, which must be clear. Returns false if the pixels of
 * some bitmap cell are neither clearly wall nor clearly floor. */
[[nodiscard]] bool ms_sample_lattice(const struct ms_bitmap *wall,
                                     const struct ms_pixel_grid *lattice,
                                     const struct ms_bitmap *open);
