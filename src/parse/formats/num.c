/* The num format of mms: one line for each cell, in any order, as X Y NORTH EAST SOUTH WEST. Y
 * increases upward. */
#include "io/fields.h"
#include "parse/cell_list/cell_records.h"
#include "parse/formats/dialect.h"

/* The number of records that detection examines. */
constexpr size_t SAMPLE_SIZE = 12;

static const struct ms_cell_list_format format = {
    .sides = {MS_WALL_NORTH, MS_WALL_EAST, MS_WALL_SOUTH, MS_WALL_WEST},
    .wall_value = 1,
    .is_bottom_up = true,
    .syntax_error = "a num file has six numbers on each line: X Y NORTH EAST SOUTH WEST",
};

static bool is_origin(struct ms_pos position) {
    return position.row == 0 && position.col == 0;
}

/* True unless `cell` is on the left or bottom border and lacks the wall there. */
static bool has_outer_walls(const struct ms_cell_record *cell) {
    const bool is_closed_left = cell->position.col || cell->walls & MS_WALL_WEST;
    const bool is_closed_below = cell->position.row || cell->walls & MS_WALL_SOUTH;
    return is_closed_left && is_closed_below;
}

/* Distinguishes a cell list from a tile grid that is six values wide. The list has closed outer
 * walls, a coordinate greater than 1, and distinct coordinates until the next maze starts at 0,0.
 */
static bool detect_format(struct ms_input *input, const struct ms_read_options *,
                          struct ms_line line) {
    struct ms_cell_record cells[SAMPLE_SIZE];
    size_t count = 0, offset = 0;
    bool has_large_coordinate = false, has_origin = false;
    for (; count < SAMPLE_SIZE && ms_peek_nonempty_line(input, &offset, &line); count++) {
        const struct ms_cell_record *cell = &cells[count];
        if (!ms_parse_cell_record(&format, line, &cells[count])) {
            if (ms_parse_integer_list(line, (int64_t[MS_CELL_RECORD_FIELDS]){0},
                                      MS_CELL_RECORD_FIELDS) == MS_CELL_RECORD_FIELDS)
                return false;
            break;
        }
        if (!has_outer_walls(cell)) return false;
        for (size_t i = 0; i < count; i++)
            if (ms_pos_equals(cells[i].position, cell->position))
                return has_large_coordinate && i == 0 && is_origin(cell->position);
        has_large_coordinate |= cell->position.row > 1 || cell->position.col > 1;
        has_origin |= is_origin(cell->position);
    }
    const bool is_sample_sufficient = count == SAMPLE_SIZE || (count >= 3 && has_origin);
    return has_large_coordinate && is_sample_sufficient;
}

static enum ms_status read_maze(struct ms_input *input, const struct ms_read_options *options,
                                struct ms_parse_result *result, struct ms_error *error) {
    result->default_endpoints = MS_DEFAULT_MICROMOUSE;
    return ms_read_cell_list(input, options, &format, &result->parsed, error);
}

const struct ms_dialect ms_dialect_num = {
    .info = {"num", "the mms list of cells: X Y N E S W on each line"},
    .encodes_walls = true,
    .detect = detect_format,
    .read = read_maze,
};
