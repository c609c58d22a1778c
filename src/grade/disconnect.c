#include "grade/disconnect.h"

#include "grade/traits.h"
#include "maze/route.h"

/* `moves` has `length` moves, at least 2. */
static struct ms_pos choose_cell_to_fill(struct ms_pos cell, const char *moves, int64_t length) {
    int64_t index = 0;
    for (; index < length / 2; index++)
        cell = ms_route_consume_move(&moves, cell);
    const bool is_passage = (cell.row + cell.col) % 2;
    return is_passage || index + 1 == length ? cell : ms_route_consume_move(&moves, cell);
}

enum ms_status ms_disconnect_endpoints(struct ms_maze *maze, const struct ms_solve_options *options,
                                       struct ms_error *error) {
    for (;;) {
        struct ms_result route;
        MS_TRY(ms_find_reference_route(maze, options, &route, error));
        const int64_t length = route.counts.length;
        if (length >= 2)
            ms_maze_set_open(maze, choose_cell_to_fill(maze->start, route.moves, length), false);
        ms_result_free(&route);
        if (length < 2) return MS_OK;
    }
}
