/* Shrinks a failing maze by delta debugging: reductions are tried from large to small, and each is
 * accepted if the solver still fails in the same way. */
#pragma once

#include "grade/test_case.h"

/* Replaces *failure, a failure on `test_case`, with the smallest equivalent one that it finds. */
enum ms_status ms_shrink_failure(const struct ms_algo *algo, struct ms_solve_options options,
                                 const struct ms_test_case *test_case, struct ms_failure **failure,
                                 struct ms_error *error);
