/* Breadth-first search. Cells are dequeued in order of their distance from the start, so the first
 * goal that is dequeued is a nearest one. The tests use this solver as their reference. */
#include "solve/planners/parent_map.h"
#include "solve/planners/planners.h"
#include <string.h>

/* The queue is compacted only after this many dequeues, to amortize the call to memmove(). */
constexpr size_t MIN_COMPACTION_SIZE = 1024;

typedef MS_ARRAY(size_t) index_queue;

static enum ms_status run_bfs(struct ms_plan *plan, const struct ms_parent_map *parents,
                              index_queue *queue) {
    const struct ms_maze *maze = plan->maze;
    struct ms_event_emitter *emitter = plan->emitter;
    size_t start = ms_maze_get_bit_index(maze, maze->start), head = 0;
    parents->entry_moves[start] = 1;
    if (!MS_PUSH(queue, start)) return MS_NO_MEMORY;

    plan->examined = plan->stored = 0;
    while (head < queue->count) {
        plan->stored = MS_MAX(plan->stored, (int64_t)(queue->count - head));
        size_t index = queue->items[head++];
        plan->examined++;
        ms_emit_search_event(emitter, MS_EVENT_EXPAND, index, queue->count - head);
        if (ms_goal_set_contains(&parents->goals, index))
            return ms_parent_map_trace_route(plan, index);

        for (ms_sides exits = ms_bitmap_get_neighbor_mask(&maze->open, index, 1); exits;
             exits &= exits - 1) {
            enum ms_direction direction = ms_get_first_side(exits);
            size_t next = index + ms_maze_get_index_delta(maze, direction);
            if (parents->entry_moves[next]) continue;
            parents->entry_moves[next] = (uint8_t)(1 + direction);
            if (!MS_PUSH(queue, next)) return MS_NO_MEMORY;
            ms_emit_search_event(emitter, MS_EVENT_FRONTIER, next, queue->count - head);
        }

        /* Compact the queue when more than half of it has been dequeued. */
        if (head > MIN_COMPACTION_SIZE && head > queue->count / 2) {
            queue->count -= head;
            memmove(queue->items, queue->items + head, queue->count * sizeof *queue->items);
            head = 0;
        }
    }
    return MS_OK;
}

enum ms_status ms_plan_bfs(struct ms_plan *plan) {
    const struct ms_parent_map *parents = ms_parent_map_reset(plan);
    MS_AUTO_FREE index_queue queue = {};
    const enum ms_status status = parents ? run_bfs(plan, parents, &queue) : MS_NO_MEMORY;
    return status == MS_OK ? ms_parent_map_finish(plan) : status;
}

const struct ms_solver ms_solver_bfs = {
    .name = "bfs",
    .summary = "textbook breadth-first search",
    .records = "Queue",
    .plan = ms_plan_bfs,
    .memory_size = sizeof(struct ms_parent_map),
    .forget = ms_parent_map_free,
};
