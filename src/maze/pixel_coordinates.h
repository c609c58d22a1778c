/* Converts cells and routes to and from the pixel coordinates of the source image. */
#pragma once

#include "image/transform.h"

struct ms_point ms_get_cell_center(const struct ms_maze *maze, struct ms_pos cell);

/* Returns the open cell nearest to `point`, or the cell under `point` if none is open. */
struct ms_pos ms_find_nearest_open_cell(const struct ms_maze *maze, struct ms_point point);

/* Returns the *count vertices of the polyline for the route `moves`. If each pixel is a cell, the
 * polyline is simplified within a fraction of the corridor width. The caller frees the result with
 * ms_free(); it is nullptr if allocation fails. */
struct ms_point *ms_make_route_polyline(const struct ms_maze *maze, const char *moves,
                                        size_t *count);

/* Like ms_make_route_polyline(), but for a result's `half_steps` and with the given `transform`. */
struct ms_point *ms_make_half_step_polyline(const struct ms_maze *maze,
                                            const struct ms_grid_transform *transform,
                                            const char *half_steps, size_t *count);
