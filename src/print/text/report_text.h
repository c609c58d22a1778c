/* A grading report as a table and as text, for the human-readable formats. */
#pragma once

#include "print/text/failure_text.h"

/* Fills an empty `table` with the results by solver and test suite. Solvers are the columns if
 * there are few, and otherwise the rows. */
void ms_table_add_report(struct ms_table *table, const struct ms_report *report);

/* Prints the legend of that table, in lines of at most 80 columns. */
void ms_print_report_legend(struct ms_output *out, const struct ms_report *report);

/* True if `failure`, which may be nullptr, is the smallest in `grade` that has its cause. */
bool ms_is_representative_failure(const struct ms_report *report, const struct ms_grade *grade,
                                  const struct ms_failure *failure);

/* Prints a line such as "wall fails voids, and likewise loops." for the failure in test suite
 * `suite_index` and the others that have its cause. */
void ms_print_failure_heading(struct ms_output *out, const struct ms_report *report,
                              const struct ms_grade *grade, size_t suite_index);

/* Prints the smallest failure for each solver and cause, each between `prefix` and `suffix`. */
void ms_print_failures(struct ms_output *out, const struct ms_report *report, const char *prefix,
                       const char *suffix);
