/* Explains why a valid route is not optimal. */
#pragma once

#include <mazesolve/judge.h>

/* Writes the route's length and the optimal one to `reason`. If `validation` has moves and there is
 * no turn cost, it adds the first move that is on no shortest route. That takes O(log length)
 * searches. */
enum ms_status ms_describe_detour(const struct ms_maze *maze,
                                  const struct ms_solve_options *options,
                                  const struct ms_route_validation *validation,
                                  char reason[MS_REASON_SIZE], struct ms_error *error);
