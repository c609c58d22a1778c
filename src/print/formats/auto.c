/* The default format, which selects `matrix` or `drawing` to suit the maze and the terminal. */
#include "maze/line_art.h"
#include "print/text/result_text.h"

/* True if `maze` is too large for `terminal_size`, which is zero if the output is not a terminal.
 */
static bool exceeds_terminal(const struct ms_maze *maze, struct ms_pos terminal_size) {
    /* The height limit in screens. The width limit is one screen, since wrapped rows are
     * unreadable. */
    constexpr int32_t MAX_SCREEN_COUNT = 3;
    const struct ms_symbol_grid *symbols = maze->source.symbol_grid;
    int64_t cell_width =
        maze->source.is_numeric || (symbols && (symbols->separator || symbols->is_double_width))
            ? 2
            : 1;
    if (maze->has_thin_walls)
        cell_width = (int64_t)(maze->source.line_art ? maze->source.line_art->layout
                                                     : MS_DEFAULT_LINE_ART_LAYOUT)
                         .width;
    return terminal_size.col &&
           (maze->cols * cell_width + maze->has_thin_walls > terminal_size.col ||
            maze->open.rows > MAX_SCREEN_COUNT * terminal_size.row);
}

static enum ms_status print_result(struct ms_printer *printer, const struct ms_result_set *record,
                                   struct ms_error *error) {
    if (record->results->verdict == MS_SOLVED &&
        exceeds_terminal(record->maze, printer->options.terminal_size)) {
        if (!printer->record_count)
            ms_write_text(
                &printer->out,
                "Solution path found. The maze is too large for this screen: draw it with\n-o solved.png, or pipe it to less -S.\n");
        return ms_print_counts_line(printer, record, error);
    }
    /* If the solver gave up, `drawing` prints the visited cells and `matrix` only the verdict. */
    const bool is_matrix = record->results->verdict == MS_GAVE_UP
                               ? exceeds_terminal(record->maze, printer->options.terminal_size)
                               : record->maze->source.is_numeric;
    return (is_matrix ? ms_format_matrix : ms_format_drawing).print_result(printer, record, error);
}

const struct ms_format ms_format_auto = {
    .info = {"auto", "matrix for a grid of numbers, drawing for any other maze", nullptr,
             .needs_source = true, .prints_reasons = true},
    .print_result = print_result,
    .print_event = ms_print_event_line,
};
