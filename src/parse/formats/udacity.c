/* The format of Udacity's robot project: the side length, and then one line for each column from
 * the left. A line has one mask of open sides for each cell from the bottom: up 1, right 2, down 4
 * and left 8. */
#include "io/fields.h"
#include "parse/cell_list/cell_walls.h"
#include "parse/formats/dialect.h"

constexpr int MIN_SIDE = 2;
constexpr int MAX_SIDE = 256; /* bounds the stack buffers */

/* Parses `side` wall masks from `line`. Returns false unless adjacent cells agree about their
 * shared wall and the column is closed at both ends. */
static bool parse_column(struct ms_line line, size_t side, uint8_t *walls) {
    int64_t numbers[MAX_SIDE];
    if (ms_parse_integer_list(line, numbers, side) != side) return false;
    bool closed_below = true;
    for (size_t i = 0; i < side; i++) {
        walls[i] = (uint8_t)(~numbers[i] & MS_ALL_WALLS);
        if (numbers[i] > MS_ALL_WALLS || closed_below == !(walls[i] & MS_WALL_SOUTH)) return false;
        closed_below = walls[i] & MS_WALL_NORTH;
    }
    return closed_below;
}

/* Returns 0 unless `line` is a single number in the valid range. */
static size_t parse_side_length(struct ms_line line) {
    int64_t side;
    return ms_parse_integer_list(line, &side, 1) && side >= MIN_SIDE && side <= MAX_SIDE
               ? (size_t)side
               : 0;
}

static bool detect_format(struct ms_input *input, const struct ms_read_options *,
                          struct ms_line line) {
    const size_t side = parse_side_length(line);
    size_t offset = line.total_size;
    uint8_t walls[MAX_SIDE];
    if (!side || !ms_peek_nonempty_line(input, &offset, &line) || !parse_column(line, side, walls))
        return false;
    unsigned common_walls = MS_ALL_WALLS;
    for (size_t i = 0; i < side; i++)
        common_walls &= walls[i];
    const bool is_left_column = common_walls & MS_WALL_WEST && !(common_walls & MS_WALL_NORTH);
    return is_left_column && ms_peek_nonempty_line(input, &offset, &line) &&
           parse_column(line, side, walls);
}

static enum ms_status read_columns(struct ms_input *input, size_t side, uint8_t *walls,
                                   struct ms_error *error) {
    struct ms_line line;
    for (size_t column = 0; column < side; ms_input_consume(input, line.total_size, 1)) {
        const enum ms_status status = ms_input_peek_line(input, 0, &line, error);
        if (status != MS_END) MS_TRY(status);
        if (status == MS_OK && ms_line_is_empty(line)) continue;
        if (status == MS_END || !parse_column(line, side, walls + side * column++))
            return ms_fail_at(error, ((struct ms_source_location){input->line, 1}),
                              "expected a column of %zu cells with consistent walls", side);
    }
    return MS_OK;
}

static enum ms_status read_maze(struct ms_input *input, const struct ms_read_options *,
                                struct ms_parse_result *result, struct ms_error *error) {
    struct ms_line line;
    MS_TRY(ms_input_peek_line(input, 0, &line, error));
    const size_t side = parse_side_length(line);
    if (!side)
        return ms_fail_at(error, ms_parse_result_get_location(result),
                          "a Udacity maze starts with its side length, from %d to %d", MIN_SIDE,
                          MAX_SIDE);
    ms_input_consume(input, line.total_size, 1);
    MS_AUTO_FREE uint8_t *walls = ms_alloc(side * side);
    if (!walls) return ms_fail_out_of_memory(error);
    MS_TRY(read_columns(input, side, walls, error));
    return ms_build_micromouse_maze(walls, side, result, error);
}

const struct ms_dialect ms_dialect_udacity = {
    .info = {"udacity", "Udacity's robot mazes: a line for each column, of open sides"},
    .encodes_walls = true,
    .detect = detect_format,
    .read = read_maze,
};
