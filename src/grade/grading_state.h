/* The state of a grading: its test suites, their mazes, and the results. */
#pragma once

#include "grade/test_case.h"

struct ms_grading {
    struct ms_grading_options options;
    /* The first solver that prints a route, whose input format every maze is adapted to; or
     * nullptr. */
    const struct ms_solver *route_program;
    MS_ARRAY(struct ms_test_suite) suites; /* owns their names */
    MS_ARRAY(struct ms_test_case) test_cases;
    uint64_t cell_count;                   /* the total over all test cases */
    struct ms_suite_result *suite_results; /* indexed by solver, then by suite */
    struct ms_grade *grades;
};
