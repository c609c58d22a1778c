/* Minimum-cost routes, for mazes with weights or turn costs. */
#pragma once

#include "solve/core/cost_model.h"
#include "solve/core/plan.h"
#include "solve/search/dijkstra/dijkstra.h"

/* Sets the route of `plan`, for weighted tiles, orthogonal moves and no turn cost. */
enum ms_status ms_plan_weighted(struct ms_plan *plan);

/* Sets the route of `plan`, for any combination of weights, turn costs and diagonal moves. The
 * search is A* if `use_heuristic` is true, and otherwise Dijkstra's algorithm. */
enum ms_status ms_plan_with_headings(struct ms_plan *plan, bool use_heuristic);

/* Returns the range of the cell weights of `maze`. */
static inline struct ms_cost_range ms_get_weight_range(const struct ms_maze *maze) {
    const struct ms_weights *weights = &maze->weights;
    return weights->items ? (struct ms_cost_range){weights->min_weight, weights->max_weight,
                                                   !weights->has_fractions}
                          : (struct ms_cost_range){1, 1, true};
}
