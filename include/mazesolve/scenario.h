/** MovingAI scenario files: many start and goal pairs on one map. */
#ifndef MAZESOLVE_SCENARIO_H
#define MAZESOLVE_SCENARIO_H

#include "solve.h"

struct ms_query {
    uint64_t number, line; /**< the 1-based query number and line number */
    struct ms_pos start, goal;
    double length,
        tolerance; /**< the published length with diagonal moves, and its rounding error */
};

struct ms_scenario;

/** Reads from `fd`, and never closes it. `maze` must outlive the scenario. */
MS_API enum ms_status ms_scenario_open(int fd, const struct ms_maze *maze,
                                       struct ms_scenario **scenario, struct ms_error *error);

/** Reads the next query, or returns MS_END. After a failure the next call continues with the
 * following query, or returns MS_END if the whole file is unusable. */
MS_API enum ms_status ms_scenario_next(struct ms_scenario *scenario, struct ms_query *query,
                                       struct ms_error *error);

MS_API void ms_scenario_close(struct ms_scenario *scenario);

/** True if `result` has the length of `query`. A length of 0 also matches an unreachable goal. */
MS_API bool ms_query_matches(const struct ms_query *query, const struct ms_result *result);

#endif
