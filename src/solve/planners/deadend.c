/* Dead-end filling. A cell with one exit is on no route unless it is an endpoint, and filling it
 * can make its neighbor a dead end. In a perfect maze only the route remains. Cycles are not
 * filled, so breadth-first search then finds the route among the remaining cells. */
#include "solve/planners/parent_map.h"
#include "solve/planners/planners.h"

/* Fills cells from bitmap index `index` onward while they are dead ends, and returns their number.
 */
static int64_t fill_dead_end(const struct ms_maze *maze, const struct ms_bitmap *endpoints,
                             size_t index, struct ms_event_emitter *emitter) {
    for (int64_t filled = 0;; filled++) {
        ms_sides exits = ms_bitmap_get_neighbor_mask(&maze->open, index, 1);
        if (ms_count_sides(exits) != 1 || ms_get_bit(endpoints->words, index)) return filled;
        ms_clear_bit(maze->open.words, index);
        ms_emit_search_event(emitter, MS_EVENT_FILL, index, 0);
        if (maze->has_thin_walls)
            ms_clear_bit(maze->open.words,
                         index + ms_bitmap_get_index_delta(&maze->open, ms_get_first_side(exits)));
        index += ms_maze_get_index_delta(maze, ms_get_first_side(exits));
    }
}

static int64_t fill_dead_ends(const struct ms_maze *maze, const struct ms_bitmap *endpoints,
                              struct ms_event_emitter *emitter) {
    int64_t filled = 0;
    for (struct ms_pos cell = {0, 0}; cell.row < maze->rows; cell.row++) {
        for (cell.col = 0; cell.col < maze->cols; cell.col++) {
            size_t index = ms_maze_get_bit_index(maze, cell);
            if (ms_get_bit(maze->open.words, index))
                filled += fill_dead_end(maze, endpoints, index, emitter);
        }
    }
    return filled;
}

static enum ms_status plan_route(struct ms_plan *plan) {
    const struct ms_maze *maze = plan->maze;
    MS_AUTO_BITMAP struct ms_bitmap open = {};
    MS_AUTO_BITMAP struct ms_bitmap endpoints = {};
    if (!ms_bitmap_copy(&open, &maze->open) || !ms_build_goal_bitmap(&endpoints, maze))
        return MS_NO_MEMORY;
    ms_set_bit(endpoints.words, ms_maze_get_bit_index(maze, maze->start));

    struct ms_maze filled_maze = *maze;
    filled_maze.open = open;
    const int64_t filled_count = fill_dead_ends(&filled_maze, &endpoints, plan->emitter);
    plan->maze = &filled_maze;
    const enum ms_status status = ms_plan_bfs(plan);
    plan->maze = maze;
    plan->examined += filled_count;
    return status;
}

const struct ms_solver ms_solver_deadend = {
    .name = "deadend",
    .summary = "fills dead ends, then searches what is left",
    .records = "Queue",
    .plan = plan_route,
    .memory_size = sizeof(struct ms_parent_map),
    .forget = ms_parent_map_free,
};
