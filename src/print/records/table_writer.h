/* Writes fields as table cells. */
#pragma once

#include "print/core/table.h"
#include "print/records/field.h"

/* Appends the value of `field` to `table`, or "-" if it has none. */
static inline void ms_table_add_field(struct ms_table *table, struct ms_record_field field) {
    char buffer[MS_NUMBER_TEXT_SIZE];
    const char *text = ms_format_field(&field, buffer);
    ms_table_add_cell(table, "%s", text ? text : "-");
}
