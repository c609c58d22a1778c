/* Searches a window around nearby endpoints before the full maze. A route that goes more than
 * `margin` cells outside their bounding box exceeds their Manhattan distance by at least 2 *
 * (`margin` + 1) moves, so a route inside the window that is no longer than that is a shortest
 * route. */
#include "solve/search/bitboard/stages.h"
#include <stdlib.h>

/* With these values, the windows that fail add a few percent to the time of a full search. */
constexpr int32_t INITIAL_MARGIN = 8;
constexpr int32_t MARGIN_GROWTH_FACTOR = 4;
constexpr int64_t MIN_MAZE_TO_WINDOW_RATIO = 32;

/* Copies the part of `maze` whose top left cell is `corner` into `window`, with the endpoints
 * translated. */
static void copy_window(const struct ms_maze *maze, struct ms_pos corner, struct ms_maze *window) {
    const int32_t thin = (int32_t)maze->has_thin_walls;
    for (int32_t row = thin; row < window->open.rows - thin; row++) {
        uint64_t *words = ms_bitmap_get_row(&window->open, row);
        ms_gather_bits(ms_bitmap_get_row(&maze->open, (corner.row << thin) + row),
                       (size_t)corner.col << thin, 1, (size_t)(window->open.cols - thin), words);
        *words &= ~(uint64_t)thin;
    }
    window->start = (struct ms_pos){maze->start.row - corner.row, maze->start.col - corner.col};
    window->inline_goal =
        (struct ms_pos){maze->goals->row - corner.row, maze->goals->col - corner.col};
}

enum ms_status ms_plan_with_bitboards(struct ms_plan *plan) {
    const struct ms_maze *maze = plan->maze;
    const struct ms_pos start = maze->start, goal = maze->goals[0];
    const int64_t distance = (int64_t)abs(start.row - goal.row) + abs(start.col - goal.col);
    for (int32_t margin = INITIAL_MARGIN; maze->goal_count == 1; margin *= MARGIN_GROWTH_FACTOR) {
        const struct ms_pos corner = {MS_MAX(MS_MIN(start.row, goal.row) - margin, 0),
                                      MS_MAX(MS_MIN(start.col, goal.col) - margin, 0)};
        const int64_t rows =
            MS_MIN(MS_MAX(start.row, goal.row) + margin + 1, maze->rows) - corner.row;
        const int64_t cols =
            MS_MIN(MS_MAX(start.col, goal.col) + margin + 1, maze->cols) - corner.col;
        if (rows * cols * MIN_MAZE_TO_WINDOW_RATIO > (int64_t)maze->rows * maze->cols) break;

        struct ms_maze *window;
        struct ms_error ignored_error;
        MS_TRY(ms_maze_create(rows, cols, ms_maze_get_wall_kind(maze), &window, &ignored_error));
        copy_window(maze, corner, window);
        plan->maze = window;
        const enum ms_status status = ms_search_full_maze(plan);
        plan->maze = maze;
        ms_maze_free(window);
        if (status != MS_OK ||
            (plan->found && (int64_t)plan->route.count <= distance + 2 * (int64_t)margin + 2))
            return status;
    }
    return ms_search_full_maze(plan);
}
