/* Runs every solver on every test case, on several threads. */
#pragma once

#include "grade/grading_state.h"

/* Fills `test_results`, which starts all zero and is indexed by solver, then test case. Stores each
 * suite's first failure in its suite result. */
enum ms_status ms_run_all_tests(struct ms_grading *grading, struct ms_test_result *test_results,
                                struct ms_error *error);
