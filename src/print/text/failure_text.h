/* One failure in a grading report, as text. */
#pragma once

#include "print/core/format.h"

/* Prints the reason, the maze with the robot's moves or the program's output, and a command that
 * reproduces the failure. */
void ms_print_failure(struct ms_output *out, const struct ms_report *report,
                      const struct ms_grade *grade, const struct ms_failure *failure);
