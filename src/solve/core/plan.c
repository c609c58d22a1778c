/* The public interface for planners that are defined outside the library. */
#include "solve/core/plan.h"

#include <string.h>

const struct ms_maze *ms_plan_maze(const struct ms_plan *plan) {
    return plan->maze;
}

void *ms_plan_get_memory(const struct ms_plan *plan) {
    return plan->memory;
}

/* Returns why `moves` is not a valid route from the start to a goal, or nullptr if it is. */
static const char *find_route_error(const struct ms_maze *maze, const char *moves) {
    struct ms_pos position = maze->start;
    for (; *moves; position = ms_route_consume_move(&moves, position)) {
        if (!strchr("UDLR", *moves)) return "its route has a letter other than U, D, L and R";
        if (!(ms_maze_get_exits(maze, position) &
              ms_direction_to_mask(ms_letter_to_direction(*moves))))
            return "its route runs into a wall";
    }
    return ms_maze_is_goal(maze, position) ? nullptr : "its route does not end at a goal";
}

enum ms_status ms_plan_set_route(struct ms_plan *plan, const char *moves) {
    size_t count = strlen(moves);
    plan->route.count = 0;
    plan->may_be_suboptimal = true;
    plan->route_error = find_route_error(plan->maze, moves);
    plan->found = false;
    if (plan->route_error) return MS_OK;
    if (!MS_RESERVE(&plan->route, count + 1) ||
        !ms_route_erase_loops(plan->maze, memcpy(plan->route.items, moves, count + 1), &count))
        return MS_NO_MEMORY;
    plan->route.count = count;
    plan->found = true;
    return MS_OK;
}

void ms_plan_set_counts(struct ms_plan *plan, int64_t examined, int64_t stored) {
    plan->examined = examined;
    plan->stored = stored;
}
