/* Reconstructs a route from the parent pointers of a search. */
#pragma once

#include "maze/heading.h"
#include "solve/core/plan.h"

/* Replaces *state with its parent, and returns the heading of the move from the parent to *state.
 * Returns MS_NO_HEADING if *state is the start. */
typedef unsigned ms_parent_callback(const void *context, size_t *state);

/* Sets the route of `plan` to the moves from the start to the state `goal`. It is always inlined,
 * so that each caller's loop is specialized for its `move_to_parent`. */
MS_INLINE enum ms_status ms_trace_route(struct ms_plan *plan, ms_parent_callback *move_to_parent,
                                        const void *context, size_t goal) {
    ms_route *route = &plan->route;
    for (unsigned heading; (heading = move_to_parent(context, &goal)) != MS_NO_HEADING;) {
        if (!MS_RESERVE(route, 2)) return MS_NO_MEMORY;
        /* A diagonal move has an odd heading and two letters. The route is built in reverse. */
        const char *letters = ms_headings[heading].letters;
        if (heading % 2) route->items[route->count++] = letters[1];
        route->items[route->count++] = letters[0];
    }
    ms_route_reverse_move_order(route->items, route->count);
    plan->found = true;
    return MS_OK;
}
