/* The bitboard search, which finds a shortest route of orthogonal moves in an unweighted maze.
 * ms_plan_with_bitboards() is the entry point, and the other functions are its stages. */
#pragma once

#include "solve/core/plan.h"
#include "solve/search/bitboard/grid.h"

/* Sets the route of `plan`. If the endpoints are close, it searches windows of increasing size
 * around them before the full maze. */
enum ms_status ms_plan_with_bitboards(struct ms_plan *plan);
/* Sets the route of `plan` by a search of all of `plan->maze`. */
enum ms_status ms_search_full_maze(struct ms_plan *plan);

enum ms_search_status {
    MS_SEARCH_FOUND,
    MS_SEARCH_NOT_FOUND,
    MS_SEARCH_OVER_BUDGET,
    MS_SEARCH_NO_MEMORY
};

/* If *cell is a dead end, follows its corridor up to the first junction or `target`, appends the
 * moves to `route`, and updates *cell. Returns MS_SEARCH_NOT_FOUND if the corridor leads to another
 * dead end. */
enum ms_search_status ms_follow_corridor(const struct ms_bitboard_grid *grid,
                                         ms_bitboard_cell *cell, ms_bitboard_cell target,
                                         ms_route *route);

/* Leaves the junction *cell in `direction`, follows the corridor to its end or to `target`, appends
 * the moves to `route`, and updates *cell. Returns false if out of memory. */
[[nodiscard]] bool ms_follow_junction_exit(const struct ms_bitboard_grid *grid,
                                           ms_bitboard_cell *cell, enum ms_direction direction,
                                           ms_bitboard_cell target, ms_route *route);

/* Appends a shortest route from `start` to `goal`, found by Dijkstra's algorithm on the junctions.
 * Returns MS_SEARCH_OVER_BUDGET immediately unless the corridors are long. */
enum ms_search_status ms_search_junctions(const struct ms_bitboard_grid *grid,
                                          ms_bitboard_cell start, ms_bitboard_cell goal,
                                          ms_route *route);

/* Returns whether a sample of the boards has so few cycles that pruning would remove most cells. */
bool ms_should_prune(const struct ms_bitboard_grid *grid);

/* Removes every dead-end branch that contains none of the `count` cells in `endpoints`. Returns
 * false if out of memory. */
[[nodiscard]] bool ms_prune_dead_ends(const struct ms_bitboard_grid *grid,
                                      const ms_bitboard_cell *endpoints, size_t count);

/* Appends a shortest route from `start`, which must not be a goal, to the nearest of `goals`.
 * Returns MS_SEARCH_OVER_BUDGET after about `budget` board visits. */
enum ms_search_status ms_search_hadlock(const struct ms_bitboard_grid *grid, ms_bitboard_cell start,
                                        const ms_bitboard_cell *goals, size_t goal_count,
                                        size_t budget, ms_route *route);
