/* Groups failed runs by their cause. */
#pragma once

#include <mazesolve/solve.h>

/* Returns true if `a` and `b` have the same run number and stop reason. Where the reason includes
 * text from the solver, that must match too, except for numbers, punctuation and quoted strings. */
bool ms_is_same_failure(const struct ms_result *a, const struct ms_result *b);
