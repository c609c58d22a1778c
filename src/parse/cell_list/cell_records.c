#include "parse/cell_list/cell_records.h"

#include "parse/classify/line_kind.h"
#include <inttypes.h>

#define DUPLICATE_CELL_ERROR "this cell is listed twice"

/* Records on consecutive lines. */
struct record_run {
    size_t first_index;
    uint64_t first_line;
};

struct cell_list {
    const struct ms_cell_list_format *format;
    MS_ARRAY(struct ms_cell_record) cells;
    MS_ARRAY(struct record_run) runs;
    int64_t rows, cols;
};

static void free_cell_list(struct cell_list *list) {
    ms_free(list->cells.items);
    ms_free(list->runs.items);
}

bool ms_parse_cell_record(const struct ms_cell_list_format *format, struct ms_line line,
                          struct ms_cell_record *cell) {
    int64_t fields[MS_CELL_RECORD_FIELDS];
    if (ms_parse_integer_list(line, fields, MS_COUNT(fields)) != MS_COUNT(fields)) return false;
    *cell = (struct ms_cell_record){{(int32_t)fields[!format->is_row_first] - format->index_base,
                                     (int32_t)fields[format->is_row_first] - format->index_base}};
    for (size_t i = 0; i < MS_COUNT(format->sides); i++) {
        if (fields[2 + i] > 1) return false;
        cell->walls |= (uint8_t)((fields[2 + i] == format->wall_value) * format->sides[i]);
    }
    return cell->position.row >= 0 && cell->position.col >= 0;
}

/* True if a record follows the empty lines. A repeat of the first cell starts a new maze. */
static bool continues_after_gap(struct ms_input *input, const struct cell_list *list) {
    struct ms_line line;
    struct ms_cell_record next;
    size_t offset = 0;
    return ms_peek_nonempty_line(input, &offset, &line) &&
           ms_parse_cell_record(list->format, line, &next) &&
           !ms_pos_equals(next.position, list->cells.items->position);
}

static struct ms_source_location get_record_location(const struct cell_list *list, size_t index) {
    const struct record_run *run = list->runs.items + list->runs.count - 1;
    while (run->first_index > index)
        run--;
    return (struct ms_source_location){run->first_line + index - run->first_index, 1};
}

static enum ms_status add_record(struct cell_list *list, struct ms_cell_record cell, uint64_t line,
                                 struct ms_error *error) {
    const size_t index = list->cells.count;
    if (cell.position.row >= list->rows || cell.position.col >= list->cols) {
        list->rows = MS_MAX(list->rows, cell.position.row + 1);
        list->cols = MS_MAX(list->cols, cell.position.col + 1);
        MS_TRY(ms_validate_size(list->rows, list->cols, error));
    }
    if (index == (size_t)(list->rows * list->cols))
        return ms_fail_at(error, ((struct ms_source_location){line, 1}), DUPLICATE_CELL_ERROR);
    const bool starts_run = !index || get_record_location(list, index).line != line;
    if (starts_run && !MS_PUSH(&list->runs, (struct record_run){index, line}))
        return ms_fail_out_of_memory(error);
    return MS_PUSH(&list->cells, cell) ? MS_OK : ms_fail_out_of_memory(error);
}

/* Returns MS_END after the last record. */
static enum ms_status read_records(struct ms_input *input, const struct ms_read_options *options,
                                   struct cell_list *list, struct ms_error *error) {
    for (struct ms_line line;; ms_input_consume(input, line.total_size, 1)) {
        struct ms_cell_record cell;
        MS_TRY(ms_input_peek_line(input, 0, &line, error));
        if (ms_parse_cell_record(list->format, line, &cell)) {
            MS_TRY(add_record(list, cell, input->line, error));
            continue;
        }
        const enum ms_line_kind kind = ms_classify_line(line, options);
        if (!list->cells.count || kind == MS_LINE_ROW || kind == MS_LINE_NUMBERS)
            return ms_fail_at(error, ((struct ms_source_location){input->line, 1}), "%s",
                              list->format->syntax_error);
        if (kind != MS_LINE_EMPTY || !continues_after_gap(input, list)) return MS_END;
    }
}

/* Returns the position of the record at `index`, with row 0 at the top. */
static struct ms_pos get_position(const struct cell_list *list, size_t index) {
    struct ms_pos position = list->cells.items[index].position;
    if (list->format->is_bottom_up) position.row = (int32_t)list->rows - 1 - position.row;
    return position;
}

static enum ms_status build_maze(const struct cell_list *list, struct ms_parsed_maze *parsed,
                                 struct ms_error *error) {
    constexpr uint8_t LISTED_BIT = MS_ALL_WALLS + 1;
    const int64_t rows = list->rows, cols = list->cols;
    const size_t count = list->cells.count;
    if (!count) return ms_fail(error, MS_BAD_INPUT, "no cell is listed");
    const struct ms_source_location last = get_record_location(list, count - 1);
    if (count != (size_t)(rows * cols))
        return ms_fail_at(error, last,
                          "only %zu cells of this %" PRId64 "x%" PRId64 " maze are listed", count,
                          rows, cols);
    MS_AUTO_FREE uint8_t *walls = ms_alloc(count);
    if (!walls) return ms_fail_out_of_memory(error);
    for (size_t i = 0; i < count; i++) {
        const struct ms_pos position = get_position(list, i);
        uint8_t *mask = &walls[position.row * cols + position.col];
        if (*mask) return ms_fail_at(error, get_record_location(list, i), DUPLICATE_CELL_ERROR);
        *mask = list->cells.items[i].walls | LISTED_BIT;
    }
    struct ms_pos conflict = {};
    const enum ms_status status =
        ms_build_maze_from_walls(walls, rows, cols, parsed, &conflict, error);
    for (size_t i = 0; status == MS_BAD_INPUT && i < count; i++)
        if (ms_pos_equals(get_position(list, i), conflict))
            error->line = get_record_location(list, i).line;
    if (status != MS_OK || !parsed->border.gap_count) return status;
    return ms_fail_at(error, last, "the outer wall is open; are lines missing?");
}

enum ms_status ms_read_cell_list(struct ms_input *input, const struct ms_read_options *options,
                                 const struct ms_cell_list_format *format,
                                 struct ms_parsed_maze *parsed, struct ms_error *error) {
    [[gnu::cleanup(free_cell_list)]] struct cell_list list = {format};
    const enum ms_status status = read_records(input, options, &list, error);
    return status == MS_END ? build_maze(&list, parsed, error) : status;
}
