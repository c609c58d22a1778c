/* Places the start and the goals on a carved maze. */
#pragma once

#include "generate/core/canvas.h"

/* Fails if `recipe` requests gaps and specifies an endpoint that cannot be adjacent to the outer
 * wall. */
enum ms_status ms_validate_gap_options(const struct ms_recipe *recipe, struct ms_error *error);

/* Sets the endpoints of `maze` as `canvas->recipe` specifies, with those of `canvas` as defaults.
 * The start and the goal differ unless only one cell is open. */
enum ms_status ms_place_endpoints(struct ms_canvas *canvas, struct ms_maze *maze,
                                  struct ms_error *error);
