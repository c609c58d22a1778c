/* The maze in the characters of its source text, with the route marked. */
#include "print/records/field.h"
#include "print/text/grid_text.h"
#include "print/text/line_art.h"
#include "print/text/result_text.h"
#include "util/text.h"

/* Returns the first candidate that is not in the legend of `source`, which may be nullptr. */
static char choose_route_char(const struct ms_symbol_grid *source) {
    const char *symbol = "*o+x=~";
    while (source && symbol[1] && ms_symbol_grid_get_role(source, (ms_symbol)*symbol))
        symbol++;
    return *symbol;
}

/* True if `symbol` marks an endpoint in the source text. The route does not overwrite it. */
static bool is_endpoint_marker(const struct ms_maze *maze, struct ms_pos position,
                               ms_symbol symbol) {
    const struct ms_symbol_grid *source = maze->source.symbol_grid;
    if (ms_symbol_grid_get_role(source, symbol) >= MS_START) return true;
    const bool is_common = symbol == source->common[0] || symbol == source->common[1];
    const bool is_floor = symbol == ' ' || symbol == '0' || symbol == MS_NAMED_FLOOR;
    return !is_common && !is_floor &&
           (ms_pos_equals(position, maze->start) || ms_maze_is_goal(maze, position));
}

static void print_symbol_row(struct ms_output *out, const struct ms_maze *maze, int32_t row,
                             const ms_symbol *symbols, const uint64_t *route, char route_char) {
    const struct ms_symbol_grid *source = maze->source.symbol_grid;
    for (int32_t col = 0; col < source->cols; col++) {
        bool is_on_route = ms_get_bit(route, (size_t)col);
        bool keeps_symbol =
            !is_on_route || is_endpoint_marker(maze, (struct ms_pos){row, col}, symbols[col]);
        if (col && source->separator) ms_write_char(out, source->separator);
        if (keeps_symbol && symbols[col] == MS_NAMED_FLOOR && maze->weights.items) {
            char text[MS_NUMBER_TEXT_SIZE];
            ms_write_text(
                out, ms_format_cost(ms_maze_get_weight(maze, (struct ms_pos){row, col}), text));
            continue;
        }
        for (int copy = 0; copy <= source->is_double_width; copy++) {
            char *text = ms_output_reserve(out, MS_SYMBOL_TEXT_SIZE);
            out->used += ms_symbol_to_text(
                keeps_symbol ? ms_sanitize_code_point(symbols[col]) : (ms_symbol)route_char, text);
        }
    }
    ms_write_char(out, '\n');
}

/* True if `symbol` is unused, or is one printable ASCII byte and not an endpoint marker. */
static bool is_plain_ascii(const struct ms_symbol_grid *source, ms_symbol symbol) {
    return !symbol || (ms_sanitize_code_point(symbol) < 0x80 &&
                       ms_symbol_grid_get_role(source, symbol) < MS_START);
}

static bool print_source_symbols(struct ms_output *out, const struct ms_maze *maze,
                                 const struct ms_bitmap *route) {
    const struct ms_symbol_grid *source = maze->source.symbol_grid;
    MS_AUTO_FREE ms_symbol *symbols = ms_alloc((size_t)source->cols * sizeof *symbols);
    if (!symbols) return false;
    const struct ms_cell_chars chars = {(char)source->common[0], (char)source->common[1],
                                        choose_route_char(source), source->separator};
    const bool is_one_byte_per_cell = is_plain_ascii(source, source->common[0]) &&
                                      is_plain_ascii(source, source->common[1]) &&
                                      !source->is_double_width;
    const struct ms_rare_symbol *rare = source->rare_symbols, *end = rare + source->rare_count;
    for (int32_t row = 0; row < source->rows && !out->error_code; row++) {
        if (is_one_byte_per_cell && (rare == end || rare->pos.row > row)) {
            ms_print_marked_bit_row(out, source->bits + (size_t)row * source->stride,
                                    ms_bitmap_get_row(route, row), (size_t)source->cols, chars);
            continue;
        }
        ms_symbol_grid_get_row(source, row, symbols);
        print_symbol_row(out, maze, row, symbols, ms_bitmap_get_row(route, row), chars.marked);
        rare = ms_symbol_grid_find_rare(source, row + 1);
    }
    return true;
}

static bool print_drawing(struct ms_output *out, const struct ms_maze *maze,
                          const struct ms_bitmap *route) {
    if (maze->source.line_art)
        ms_print_source_line_art(out, maze, route);
    else if (maze->has_thin_walls)
        ms_print_ascii_line_art(out, maze, route);
    if (maze->has_thin_walls) return true;
    if (maze->source.symbol_grid) return print_source_symbols(out, maze, route);
    const struct ms_cell_chars chars = {'#', ms_is_enclosed(maze) ? ' ' : '.', '*', 0};
    return ms_print_maze_grid(out, maze, route, chars, 'S', 'E');
}

static enum ms_status print_result(struct ms_printer *printer, const struct ms_result_set *record,
                                   struct ms_error *error) {
    const struct ms_route_style style = {print_drawing,
                                         choose_route_char(record->maze->source.symbol_grid),
                                         .can_show_visited = true};
    return ms_print_result_with_grid(printer, record, style, error);
}

const struct ms_format ms_format_drawing = {
    .info = {"drawing", "the maze in its own characters, with the route drawn in", nullptr,
             .needs_source = true, .prints_reasons = true},
    .print_result = print_result,
    .print_event = ms_print_event_line,
};
