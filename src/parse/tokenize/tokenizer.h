/* The tokenizer: splits lines of text into the symbols of a grid. A row is either packed, with one
 * character per cell, or a list of values with a separator between them. */
#pragma once

#include "io/fields.h"
#include "parse/tokenize/value.h"
#include "simd/kernels.h"

/* The state for one grid. The caller sets the grid, the options and whether there is an index
 * column, and zeroes the other fields. */
struct ms_tokenizer {
    struct ms_grid_builder *grid;
    const struct ms_read_options *options;
    bool is_numeric_table;     /* the rows are numbers, so no value may be missing */
    size_t empty_column_count; /* to the left of those numbers */
    bool has_index_column;     /* each row begins with its index, counted from `first_index` */
    int32_t first_index;

    /* The layout of the last row, for the fast path. Its `count` is 0 if the row has none. */
    struct ms_row_pattern pattern;
    size_t next_parallel_row; /* the first row at which to try parallel matching again */
};

/* Returns the separator between the values of `line`, or 0 if the line is packed. */
char ms_detect_row_separator(struct ms_line line, const struct ms_read_options *options);

/* Parses the value of --separator. Returns the character, 0 for "none", or -1 if `option` is
 * nullptr or invalid. */
int ms_parse_separator_option(const char *option);

/* Appends `line` to the grid as one row. */
enum ms_status ms_tokenize_row(struct ms_tokenizer *tokenizer, struct ms_line line,
                               uint64_t line_number, struct ms_error *error);

/* Writes up to MS_SYMBOL_BATCH_SIZE values from `*cursor` at `col` of the current row, while they
 * are common symbols that are each followed by `separator` and an optional space. Advances
 * `*cursor` past them, and returns their number. */
size_t ms_tokenize_common_values(const struct ms_tokenizer *tokenizer, char separator,
                                 const char **cursor, const char *end, size_t col);

/* Consumes the rows of `input` that match the tokenizer's pattern, and possibly rows with markers
 * between them. Then peeks at the following line and stores it in `*next_line`, or returns
 * MS_END. */
enum ms_status ms_tokenize_regular_rows(struct ms_tokenizer *tokenizer, struct ms_input *input,
                                        struct ms_line *next_line, struct ms_error *error);
