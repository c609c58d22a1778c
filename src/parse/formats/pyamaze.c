/* The CSV format of pyamaze: a header, and then "(ROW, COL)",E,W,N,S for each cell, one-based, with
 * 1 for an open side. The default start is the bottom right, and the default goal the top left. */
#include "io/fields.h"
#include "parse/cell_list/cell_records.h"
#include "parse/formats/dialect.h"

static const struct ms_cell_list_format format = {
    .is_row_first = true,
    .index_base = 1,
    .sides = {MS_WALL_EAST, MS_WALL_WEST, MS_WALL_NORTH, MS_WALL_SOUTH},
    .wall_value = 0,
    .syntax_error = "pyamaze has a cell and its four sides on each line: \"(1, 1)\",1,0,0,1",
};

static bool detect_format(struct ms_input *, const struct ms_read_options *, struct ms_line line) {
    static const char *const names[] = {"cell", "E", "W", "N", "S"};
    constexpr size_t MAX_HEADER_LENGTH = 64; /* avoids splitting long rows */
    if (line.size > MAX_HEADER_LENGTH) return false;
    struct ms_field_iterator fields = ms_split_fields(line, ms_detect_csv_separator(line));
    struct ms_span field;
    for (size_t i = 0; i < MS_COUNT(names); i++)
        if (!ms_field_iterator_next(&fields, &field) ||
            !ms_span_equals_ignore_case(field, names[i]))
            return false;
    return true;
}

static enum ms_status read_maze(struct ms_input *input, const struct ms_read_options *options,
                                struct ms_parse_result *result, struct ms_error *error) {
    struct ms_line line;
    size_t offset = 0;
    MS_TRY(ms_input_peek_line(input, 0, &line, error));
    if (detect_format(input, options, line)) ms_input_consume(input, line.total_size, 1);
    if (ms_peek_nonempty_line(input, &offset, &line))
        while (ms_input_peek_line(input, 0, &line, error) == MS_OK && ms_line_is_empty(line))
            ms_input_consume(input, line.total_size, 1);
    result->default_endpoints = MS_DEFAULT_CORNERS_REVERSED;
    return ms_read_cell_list(input, options, &format, &result->parsed, error);
}

const struct ms_dialect ms_dialect_pyamaze = {
    .info = {"pyamaze", "the CSV that pyamaze saves"},
    .detect = detect_format,
    .read = read_maze,
};
