/* Writes field lists as CSV. Neither function ends the line, so callers can append columns. */
#pragma once

#include "io/output.h"
#include "print/records/field.h"

void ms_csv_write_names(struct ms_output *out, const struct ms_record_field *fields);

/* Text is quoted where necessary, and protected against evaluation as a spreadsheet formula. */
void ms_csv_write_values(struct ms_output *out, const struct ms_record_field *fields);
