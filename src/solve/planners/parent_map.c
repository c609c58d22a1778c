#include "solve/planners/parent_map.h"

#include "solve/core/traceback.h"
#include <string.h>

static void clear_dirty_area(const struct ms_parent_map *parents, const struct ms_bitmap *open) {
    const int64_t left = MS_MAX(parents->dirty_center.col - parents->dirty_radius, 0),
                  end = MS_MIN(parents->dirty_center.col + parents->dirty_radius + 1, open->cols);
    for (int64_t row = MS_MAX(parents->dirty_center.row - parents->dirty_radius, 0);
         row <= parents->dirty_center.row + parents->dirty_radius && row < open->rows; row++)
        memset(parents->entry_moves + ms_bitmap_get_index(open, row, left), 0,
               (size_t)(end - left));
}

struct ms_parent_map *ms_parent_map_reset(struct ms_plan *plan) {
    const struct ms_maze *maze = plan->maze;
    struct ms_parent_map *parents = plan->memory;
    if (parents->entry_moves)
        clear_dirty_area(parents, &maze->open);
    else if (!(parents->entry_moves = ms_alloc(64 * ms_bitmap_get_word_count(&maze->open))))
        return nullptr;
    parents->dirty_center = ms_maze_get_bitmap_pos(maze, maze->start);
    parents->dirty_radius = INT32_MAX;
    ms_goal_set_free(&parents->goals);
    return ms_goal_set_init(&parents->goals, maze) ? parents : nullptr;
}

struct traceback {
    const uint8_t *entry_moves;
    size_t start;
    size_t offsets[8]; /* the change of the bitmap index for each move index */
};

MS_INLINE unsigned move_to_parent(const void *context, size_t *index) {
    const struct traceback *traceback = context;
    if (*index == traceback->start) return MS_NO_HEADING;
    const unsigned move = traceback->entry_moves[*index] - 1U;
    *index -= traceback->offsets[move];
    return ms_move_headings[move];
}

enum ms_status ms_parent_map_trace_route(struct ms_plan *plan, size_t goal) {
    const struct ms_maze *maze = plan->maze;
    const struct ms_parent_map *parents = plan->memory;
    struct traceback traceback = {parents->entry_moves, ms_maze_get_bit_index(maze, maze->start)};
    for (unsigned move = 0; move < 8; move++)
        traceback.offsets[move] = ms_heading_get_index_delta(&maze->open, ms_move_headings[move])
                                  << maze->has_thin_walls;
    return ms_trace_route(plan, move_to_parent, &traceback, goal);
}

enum ms_status ms_parent_map_finish(struct ms_plan *plan) {
    struct ms_parent_map *parents = plan->memory;
    /* A search reaches at most one move beyond the length of the route that it finds. */
    parents->dirty_radius = ((plan->found ? (int64_t)plan->route.count : plan->examined) + 1)
                            << plan->maze->has_thin_walls;
    if (plan->keep_explored)
        plan->explored = ms_make_explored_bitmap(plan->maze, parents->entry_moves, UINT8_MAX, true);
    return plan->keep_explored && !plan->explored ? MS_NO_MEMORY : MS_OK;
}

void ms_parent_map_free(void *memory) {
    struct ms_parent_map *parents = memory;
    ms_free(parents->entry_moves);
    ms_goal_set_free(&parents->goals);
}
