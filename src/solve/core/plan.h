/* The context of one call to a planner: its inputs and its outputs. */
#pragma once

#include "maze/route.h"
#include "solve/core/event_emitter.h"

struct ms_plan {
    /* Inputs. The start of `maze` is open and is not a goal, and at least one goal is open. */
    const struct ms_maze *maze;
    const struct ms_solve_options *options;
    bool keep_explored, diagonal;
    bool cuts_corners;                /* a diagonal move may pass walls; implies `diagonal` */
    bool has_costs;                   /* the planner must minimize the cost instead of the length */
    struct ms_event_emitter *emitter; /* nullptr if the run has no observer */
    void *memory; /* the solver's state, which is kept when only the endpoints change */

    /* Outputs. The caller frees `route`, `explored` and `half_steps`, even after a failure. */
    bool found;
    bool may_be_suboptimal;  /* the route is not known to be a shortest route */
    const char *route_error; /* why ms_plan_set_route() rejected the route, or nullptr */
    uint64_t *explored;      /* bitmap words of the reached cells, or nullptr */
    ms_route route;
    int64_t examined; /* the number of expanded cells, or MS_NO_COUNT */
    int64_t stored;   /* the maximum size of the frontier, or MS_NO_COUNT */
    double cost;      /* set only by a planner that has its own cost model */
    char *half_steps; /* as in struct ms_result, or nullptr */
};
