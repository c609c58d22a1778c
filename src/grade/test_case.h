/* One maze of a test suite, and running one solver on it. */
#pragma once

#include "grade/traits.h"
#include <mazesolve/grade.h>

struct ms_test_case {
    struct ms_maze *maze;
    struct ms_maze_id id;
    struct ms_traits traits;
    struct ms_trait_filter filter; /* the traits that shrinking must preserve */
    size_t suite_index;
    size_t insertion_index;
};

/* The outcome of all of a solver's runs on one maze. */
struct ms_test_result {
    enum { MS_NOT_TRIED, MS_PASSED, MS_FAILED } verdict;
    enum ms_process_failure process_failure;
    int64_t steps[2]; /* step counts of runs 1 and 2, or 0 */
    double seconds;
};

/* Only a program that prints a route is tested on a maze that has none. */
static inline bool ms_is_test_applicable(const struct ms_test_case *test_case,
                                         const struct ms_solver *solver) {
    return solver->prints_route || !(test_case->traits.flags & MS_IS_UNSOLVABLE);
}

/* Runs `algo` on `maze`, which has the given `traits`. Sets *failure to nullptr if it
 * passes. Otherwise the caller frees *failure, whose `maze` is not yet set. */
enum ms_status ms_run_test(const struct ms_algo *algo, struct ms_solve_options options,
                           const struct ms_maze *maze, struct ms_traits traits,
                           struct ms_test_result *test_result, struct ms_failure **failure,
                           struct ms_error *error);

void ms_failure_free(struct ms_failure *failure);
