/* Validates a trial's solver and options, and resolves their defaults. */
#pragma once

#include <mazesolve/solve.h>

/* Fails if `solver` cannot run on `maze` with `options`. */
enum ms_status ms_check_maze_support(const struct ms_maze *maze, const struct ms_solver *solver,
                                     const struct ms_solve_options *options,
                                     struct ms_error *error);

/* Returns the step limit of each run, which is UINT64_MAX if there is none. */
uint64_t ms_get_step_limit(const struct ms_maze *maze, const struct ms_solver *solver,
                           const struct ms_solve_options *options);
