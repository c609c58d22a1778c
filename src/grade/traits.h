/* The structural traits of a maze, by which a test suite selects its mazes. */
#pragma once

#include "maze/maze.h"
#include <mazesolve/solve.h>

enum ms_trait {
    MS_HAS_ROUTE = 1 << 0,
    MS_HAS_LOOP = 1 << 1,
    MS_HAS_VOID = 1 << 2, /* four cells with no wall among them */
    MS_HAS_JUNCTION = 1 << 3,
    MS_HAS_CROSSROADS = 1 << 4,
    MS_HAS_INNER_WALL = 1 << 5,
    MS_STARTS_IN_DEAD_END = 1 << 6,
    MS_STARTS_IN_CORRIDOR = 1 << 7,
    MS_STARTS_AT_JUNCTION = 1 << 8,
    MS_STARTS_NEXT_TO_GOAL = 1 << 9,
    MS_GOAL_IS_IN_VOID = 1 << 10, /* no wall is adjacent, even diagonally */
    MS_IS_UNSOLVABLE = 1 << 11,   /* the endpoints are open, and no route connects them */
};

struct ms_traits {
    unsigned flags;      /* a bit mask of enum ms_trait */
    int64_t floor_count; /* cells with at least one open side */
    int64_t shortest;
};

/* Sets of enum ms_trait. A filter requires a route, unless it requires MS_IS_UNSOLVABLE. */
struct ms_trait_filter {
    unsigned required, excluded;
};

/* Finds a route with the minimum length under the diagonal settings of `options`. */
enum ms_status ms_find_reference_route(const struct ms_maze *maze,
                                       const struct ms_solve_options *options,
                                       struct ms_result *result, struct ms_error *error);

/* The route's traits depend on the diagonal settings of `options`. */
enum ms_status ms_compute_traits(const struct ms_maze *maze, const struct ms_solve_options *options,
                                 struct ms_traits *traits, struct ms_error *error);

static inline bool ms_matches_traits(struct ms_traits traits, struct ms_trait_filter filter) {
    if (!(filter.required & MS_IS_UNSOLVABLE)) filter.required |= MS_HAS_ROUTE;
    return !(filter.required & ~traits.flags) && !(filter.excluded & traits.flags);
}
