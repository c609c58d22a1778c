/* Runs a solver's `plan` callback, and converts the plan to a result. */
#pragma once

#include "solve/core/solver_kind.h"

extern const struct ms_solver_kind ms_planner_kind;

/* Returns true if the rules allow reading the whole maze. Otherwise fails the run in `result`. */
bool ms_allow_planning(const struct ms_run_context *context, struct ms_result *result);

/* Marks `result` as solved, transfers the `size` letters of `moves` to it, emits their events, and
 * computes the counts and the cost. */
void ms_result_set_route(const struct ms_run_context *context, char *moves, size_t size,
                         struct ms_result *result);
