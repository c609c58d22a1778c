/* Parses a maze that has one line (a record) for each cell, in any order. */
#pragma once

#include "parse/cell_list/cell_walls.h"

/* A record has the two coordinates of a cell, and then 0 or 1 for each side. */
constexpr size_t MS_CELL_RECORD_FIELDS = 6;

struct ms_cell_record {
    struct ms_pos position; /* zero-based */
    uint8_t walls;          /* a mask of enum ms_wall_bit */
};

struct ms_cell_list_format {
    bool is_row_first;
    int32_t index_base;       /* the number of the first row and column */
    uint8_t sides[4];         /* the wall bit of each field after the coordinates */
    int wall_value;           /* the field value, 0 or 1, that means a wall */
    bool is_bottom_up;        /* row 0 is the bottom row */
    const char *syntax_error; /* the message for an invalid record */
};

/* Returns false if `line` is not a record in `format`. */
[[nodiscard]] bool ms_parse_cell_record(const struct ms_cell_list_format *format,
                                        struct ms_line line, struct ms_cell_record *cell);

/* Consumes the records of one maze. Fails unless every cell is listed exactly once and the outer
 * wall is closed. */
enum ms_status ms_read_cell_list(struct ms_input *input, const struct ms_read_options *options,
                                 const struct ms_cell_list_format *format,
                                 struct ms_parsed_maze *parsed, struct ms_error *error);
