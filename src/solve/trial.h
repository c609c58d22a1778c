/* Trial functions for the rest of the library, in addition to those in <mazesolve/solve.h>. */
#pragma once

#include <mazesolve/solve.h>

/* Writes NAME[:ORDER] to `label`, truncating NAME to fit in `size` bytes. */
void ms_algo_format_label(const struct ms_algo *algo, char *label, size_t size);

/* Returns the number of runs in a trial, or 0 if the solver determines it. */
unsigned ms_get_run_count(const struct ms_algo *algo, const struct ms_solve_options *options);

/* Returns a message if the start or every goal is a wall, and otherwise nullptr. */
const char *ms_describe_blocked_endpoint(const struct ms_maze *maze);

/* Replaces *maze with the closest maze that the input format of `solver` can represent, if it has
 * such a format. Returns MS_BAD_ARGUMENT if there is none. On failure *maze is unchanged. */
enum ms_status ms_adapt_maze_to_solver(const struct ms_solver *solver, struct ms_maze **maze,
                                       struct ms_error *error);

/* Finds an optimal route under the move and cost settings of `options`. Other settings are ignored.
 */
enum ms_status ms_solve_optimally(const struct ms_maze *maze,
                                  const struct ms_solve_options *options, struct ms_result *result,
                                  struct ms_error *error);

/* Finds a route with the minimum number of moves, ignoring the maze's weights. */
enum ms_status ms_solve_unweighted(const struct ms_maze *maze, struct ms_result *result,
                                   struct ms_error *error);
