/* Creates the mazes of the test suite of unsolvable mazes. */
#pragma once

#include <mazesolve/solve.h>

/* Fills one cell near the middle of a shortest route until there is none under the diagonal
 * settings of `options`, or the endpoints are adjacent. `maze` has wall tiles. A passage between
 * two lattice cells is preferred, so that the maze can still be converted to thin walls. */
enum ms_status ms_disconnect_endpoints(struct ms_maze *maze, const struct ms_solve_options *options,
                                       struct ms_error *error);
