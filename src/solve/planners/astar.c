/* A* search. It expands the cell with the lowest sum of its distance from the start and an
 * admissible heuristic: the Manhattan or octile distance to the bounding box of the goals. Ties go
 * to the cell with the lowest heuristic. */
#include "solve/core/octile.h"
#include "solve/planners/parent_map.h"
#include "solve/planners/planners.h"
#include "solve/search/dijkstra/min_cost.h"
#include "util/heap.h"

struct astar_search {
    struct ms_plan *plan;
    const struct ms_parent_map *parents; /* a cell's entry is set when it is expanded */
    ms_heap frontier;                    /* an item is 16 * bitmap index + 1 + move index */
    struct ms_box goals;
};

static bool push_frontier(struct astar_search *search, struct ms_pos cell, uint64_t distance,
                          uint64_t item) {
    const struct ms_pos gap = ms_box_get_distance(search->goals, cell);
    const uint64_t rows = (uint64_t)gap.row, cols = (uint64_t)gap.col;
    const uint64_t heuristic = search->plan->diagonal ? ms_compute_octile_distance(rows, cols)
                                                      : (rows + cols) * MS_ORTHOGONAL_COST;
    return ms_heap_push(&search->frontier,
                        (struct ms_heap_entry){distance + heuristic, heuristic, item});
}

/* Returns a bit for each valid move from bitmap index `index`, in the order of ms_move_headings. */
static unsigned get_valid_moves(const struct ms_plan *plan, size_t index) {
    const struct ms_bitmap *open = &plan->maze->open;
    unsigned moves = ms_bitmap_get_neighbor_mask(open, index, 1);
    for (unsigned vertical = MS_UP; plan->diagonal && vertical <= MS_DOWN; vertical++) {
        for (unsigned horizontal = MS_LEFT; horizontal <= MS_RIGHT; horizontal++) {
            const unsigned move = 4 + 2 * vertical + horizontal % 2;
            if (((moves >> vertical & moves >> horizontal) | plan->cuts_corners) & 1)
                moves |= ms_get_bit_along_heading(open, index, ms_move_headings[move]) << move;
        }
    }
    return moves;
}

static enum ms_status run_astar(struct astar_search *search) {
    struct ms_plan *plan = search->plan;
    const struct ms_maze *maze = plan->maze;
    uint8_t *entry_moves = search->parents->entry_moves;
    if (!push_frontier(search, maze->start, 0, 16 * ms_maze_get_bit_index(maze, maze->start) + 1))
        return MS_NO_MEMORY;
    plan->examined = plan->stored = 0;

    while (search->frontier.count) {
        plan->stored = MS_MAX(plan->stored, (int64_t)search->frontier.count);
        const struct ms_heap_entry entry = ms_heap_pop(&search->frontier);
        const size_t index = entry.item / 16;
        if (entry_moves[index]) continue;
        entry_moves[index] = entry.item % 16;
        plan->examined++;
        ms_emit_search_event(plan->emitter, MS_EVENT_EXPAND, index, search->frontier.count);
        if (ms_goal_set_contains(&search->parents->goals, index))
            return ms_parent_map_trace_route(plan, index);

        const struct ms_pos cell = ms_maze_get_cell_at(maze, index);
        for (unsigned moves = get_valid_moves(plan, index); moves; moves &= moves - 1) {
            const unsigned move = ms_find_lowest_bit(moves);
            const unsigned heading = ms_move_headings[move];
            const size_t next =
                index + (ms_heading_get_index_delta(&maze->open, heading) << maze->has_thin_walls);
            if (entry_moves[next]) continue;
            const uint64_t distance =
                entry.cost - entry.tie_breaker + (move < 4 ? MS_ORTHOGONAL_COST : MS_DIAGONAL_COST);
            if (!push_frontier(search, ms_move_along_heading(cell, heading), distance,
                               16 * next + 1 + move))
                return MS_NO_MEMORY;
            ms_emit_search_event(plan->emitter, MS_EVENT_FRONTIER, next, search->frontier.count);
        }
    }
    return MS_OK;
}

enum ms_status ms_plan_astar(struct ms_plan *plan) {
    if (plan->has_costs) return ms_plan_with_headings(plan, true);
    const struct ms_maze *maze = plan->maze;
    struct astar_search search = {plan, ms_parent_map_reset(plan),
                                  .goals = ms_compute_bounding_box(maze->goals, maze->goal_count)};
    enum ms_status status = search.parents ? run_astar(&search) : MS_NO_MEMORY;
    ms_free(search.frontier.items);
    return status == MS_OK ? ms_parent_map_finish(plan) : status;
}

const struct ms_solver ms_solver_astar = {
    .name = "astar",
    .summary = "A*, guided by the distance to the goal",
    .moves_diagonally = true,
    .records = "Priority queue",
    .plan = ms_plan_astar,
    .memory_size = sizeof(struct ms_parent_map),
    .forget = ms_parent_map_free,
    .costs = MS_COSTS_MINIMIZED,
};
