/* The solution matrix: 1 for each cell on the route, and 0 for all others. */
#include "print/text/grid_text.h"
#include "print/text/result_text.h"

static bool print_matrix(struct ms_output *out, const struct ms_maze *maze,
                         const struct ms_bitmap *route) {
    MS_AUTO_FREE uint64_t *cells = ms_alloc(route->stride * sizeof *cells);
    if (!cells) return false;
    for (int32_t row = 0; row < maze->rows && !out->error_code; row++) {
        struct ms_pos first = ms_maze_get_bitmap_pos(maze, (struct ms_pos){row, 0});
        ms_gather_bits(ms_bitmap_get_row(route, first.row), (size_t)first.col,
                       ms_maze_get_cell_stride(maze), (size_t)maze->cols, cells);
        ms_print_bit_row(out, cells, (size_t)maze->cols,
                         (struct ms_cell_chars){'0', '1', '1', ' '});
    }
    return true;
}

static enum ms_status print_result(struct ms_printer *printer, const struct ms_result_set *record,
                                   struct ms_error *error) {
    /* Visited cells are omitted, since they would be indistinguishable from route cells. */
    return ms_print_result_with_grid(printer, record, (struct ms_route_style){print_matrix, '1'},
                                     error);
}

const struct ms_format ms_format_matrix = {
    .info = {"matrix", "1 on the route, 0 elsewhere", nullptr, .prints_reasons = true},
    .print_result = print_result,
    .print_event = ms_print_event_line,
};
