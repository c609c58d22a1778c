/* One hex digit for each cell, which is its wall mask. The start and the goal may follow as x,y,
 * and then a route in the letters N, E, S and W. */
#include "io/fields.h"
#include "io/number.h"
#include "parse/cell_list/cell_walls.h"
#include "parse/formats/dialect.h"

constexpr uint8_t NOT_HEX = 16;

static uint8_t parse_digit(char c) {
    return (uint8_t)(ms_parse_hex_digit(c) < 0 ? NOT_HEX : ms_parse_hex_digit(c));
}

static struct ms_span get_row_text(struct ms_line line) {
    return ms_span_trim(ms_line_unquote(line));
}

/* True if `row` has only hex digits, and adjacent cells agree about their shared wall. */
static bool is_valid_row(struct ms_span row) {
    for (size_t i = 0; i < row.size; i++)
        if (parse_digit(row.text[i]) == NOT_HEX ||
            (i && !(parse_digit(row.text[i]) & MS_WALL_WEST) !=
                      !(parse_digit(row.text[i - 1]) & MS_WALL_EAST)))
            return false;
    return row.size != 0;
}

static bool detect_format(struct ms_input *input, const struct ms_read_options *,
                          struct ms_line line) {
    struct ms_span top = get_row_text(line);
    const unsigned side_walls = top.size < 2
                                    ? 0
                                    : (parse_digit(*top.text) & MS_WALL_WEST) |
                                          (parse_digit(top.text[top.size - 1]) & MS_WALL_EAST);
    size_t offset = line.total_size;
    if (!side_walls || !is_valid_row(top)) return false;
    const size_t indent = (size_t)(top.text - line.text);
    if (!ms_peek_nonempty_line(input, &offset, &line)) return false;
    struct ms_span next = get_row_text(line);
    size_t top_wall_count = 0;
    top.text = ms_input_get_text(input) + indent;
    if (next.size != top.size || !is_valid_row(next)) return false;
    for (size_t i = 0; i < top.size; i++) {
        if (!(parse_digit(top.text[i]) & MS_WALL_SOUTH) !=
            !(parse_digit(next.text[i]) & MS_WALL_NORTH))
            return false;
        top_wall_count += parse_digit(top.text[i]) & MS_WALL_NORTH;
    }
    return 2 * top_wall_count > top.size;
}

typedef MS_ARRAY(uint8_t) wall_list;

/* True if the last row of `walls` has a bottom wall, with at most one gap (none in a narrow maze).
 */
static bool is_closed_below(const wall_list *walls, size_t cols) {
    size_t gap_count = 0;
    for (size_t i = walls->count - cols; i < walls->count; i++)
        gap_count += !(walls->items[i] & MS_WALL_SOUTH);
    return gap_count <= (cols > 2);
}

/* Appends the rows to `walls` and sets *cols. Returns MS_END after the last row. */
static enum ms_status read_rows(struct ms_input *input, wall_list *walls, size_t *cols,
                                struct ms_error *error) {
    for (struct ms_line line;; ms_input_consume(input, line.total_size, 1)) {
        MS_TRY(ms_input_peek_line(input, 0, &line, error));
        struct ms_span row = get_row_text(line);
        if (!*cols) *cols = row.size;
        const bool is_next_row = row.size == *cols && is_valid_row(row);
        if (walls->count && !is_next_row && is_closed_below(walls, *cols)) return MS_END;
        if (ms_line_is_empty(line)) continue;
        MS_TRY(ms_validate_size((int64_t)(walls->count / MS_MAX(*cols, 1U)) + 1,
                                (int64_t)MS_MAX(*cols, 1U), error));
        if (!MS_RESERVE(walls, *cols)) return ms_fail_out_of_memory(error);
        for (size_t i = 0; i < MS_MAX(row.size, MS_MAX(*cols, 1U)); i++) {
            if (i >= row.size || i >= *cols || parse_digit(row.text[i]) == NOT_HEX)
                return ms_fail_at(error,
                                  ((struct ms_source_location){
                                      input->line, ms_line_get_column(line, row.text + i)}),
                                  "each row of this maze needs %zu hex digits", *cols);
            walls->items[walls->count++] = parse_digit(row.text[i]);
        }
    }
}

/* Consumes the next nonempty line and returns true if it is a position, which is stored in
 * *position. If `position` is nullptr, the line must be a route instead. */
static bool read_trailer_line(struct ms_input *input, struct ms_number_pair *position) {
    struct ms_line line;
    struct ms_error ignored;
    int64_t numbers[2] = {};
    size_t offset = 0;
    if (!ms_peek_nonempty_line(input, &offset, &line)) return false;
    struct ms_span row = get_row_text(line);
    while (row.size && ms_is_code_point_in_set(
                           ms_to_ascii_upper((unsigned char)row.text[row.size - 1]), "NESW"))
        row.size--;
    if (position ? ms_parse_integer_list(line, numbers, 2) != 2 : row.size != 0) return false;
    for (; offset && ms_input_peek_line(input, 0, &line, &ignored) == MS_OK;
         offset -= line.total_size)
        ms_input_consume(input, line.total_size, 1);
    if (position)
        *position =
            (struct ms_number_pair){numbers[1], numbers[0], input->line - 1, MS_BOTH_AXES, true};
    return true;
}

static enum ms_status read_maze(struct ms_input *input, const struct ms_read_options *,
                                struct ms_parse_result *result, struct ms_error *error) {
    MS_AUTO_FREE wall_list walls = {};
    size_t cols = 0;
    struct ms_pos conflict = {};
    enum ms_status status = read_rows(input, &walls, &cols, error);
    if (status != MS_END) return status;
    if (!cols || !is_closed_below(&walls, cols))
        return ms_fail_at(error, ((struct ms_source_location){input->line - 1, 1}),
                          "the bottom wall is open; are rows missing?");
    status = ms_build_maze_from_walls(walls.items, (int64_t)(walls.count / cols), (int64_t)cols,
                                      &result->parsed, &conflict, error);
    if (status == MS_BAD_INPUT) {
        error->line = result->line + (uint64_t)conflict.row;
        error->column = (uint64_t)conflict.col + 1;
    }
    if (status == MS_OK && read_trailer_line(input, &result->metadata.pairs[MS_METADATA_START]) &&
        read_trailer_line(input, &result->metadata.pairs[MS_METADATA_GOAL]))
        read_trailer_line(input, nullptr);
    return status;
}

const struct ms_dialect ms_dialect_hex = {
    .info = {"hex", "a hex digit for each cell: N=1, E=2, S=4, W=8"},
    .encodes_walls = true,
    .detect = detect_format,
    .read = read_maze,
};
