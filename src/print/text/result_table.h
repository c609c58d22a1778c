/* Collects results as rows of the printer's table, which is printed on closing. */
#pragma once

#include "print/core/format.h"

enum ms_status ms_table_add_result(struct ms_printer *printer, const struct ms_result_set *record,
                                   struct ms_error *error);

/* Removes the prefix and suffix that long solver names share. Call it after the last result. */
void ms_abbreviate_solver_column(struct ms_printer *printer);
