/* A table of strings. It is filled first, and printed once the column widths are known. */
#pragma once

#include "io/output.h"
#include "util/memory.h"

/* Zero-initialize it and set the two column counts. Free it with ms_table_free(). */
struct ms_table {
    size_t column_count;
    size_t text_column_count; /* leading columns that are left-aligned; the rest hold numbers */
    MS_ARRAY(char) cells;     /* null-terminated strings in row-major order, headings first */
    size_t cell_count;
    bool out_of_memory; /* set if a cell could not be added */
};

/* Appends a cell, formatted like printf() and sanitized by ms_sanitize_text(). */
MS_PRINTF(2) void ms_table_add_cell(struct ms_table *table, const char *format, ...);

/* Returns the cell after `cell`. The first cell is `cells.items`. */
static inline const char *ms_get_next_table_cell(const char *cell) {
    return cell + strlen(cell) + 1;
}

static inline void ms_table_free(const struct ms_table *table) {
    ms_free(table->cells.items);
}

/* Marks a local table to be freed at the end of its scope. */
#define MS_AUTO_TABLE [[gnu::cleanup(ms_table_free)]]
