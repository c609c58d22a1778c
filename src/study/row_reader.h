/* Parses the CSV rows that a study or a solve printed, also after a spreadsheet has saved them.
 * Columns are identified by name, and unknown ones are ignored. */
#pragma once

#include "io/fields.h"
#include <limits.h>
#include <mazesolve/study.h>

/* Allows for user-added columns. Columns beyond this limit are ignored. */
constexpr size_t MS_MAX_CSV_COLUMNS = 64;

/* Zero-initialize it. */
struct ms_row_reader {
    char separator;
    size_t column_count;                /* 0 until a header is parsed */
    uint8_t fields[MS_MAX_CSV_COLUMNS]; /* each column's ms_column, or MS_COLUMN_COUNT if unknown */
    /* The strings of the current row. */
    char name[PATH_MAX], algo[MS_NAME_SIZE], options[MS_OPTIONS_SIZE];
};

/* If `line` is a header, stores its columns in `reader` and returns true. */
bool ms_parse_row_header(struct ms_row_reader *reader, struct ms_line line);

/* The strings in `row` point into `reader`, and are valid until the next call. */
enum ms_status ms_parse_row(struct ms_row_reader *reader, struct ms_line line, uint64_t line_number,
                            struct ms_row *row, struct ms_error *error);
