/* The default solver, which selects the fastest algorithm in solve/search/ for the maze and the
 * options. */
#include "solve/planners/parent_map.h"
#include "solve/planners/planners.h"
#include "solve/search/bitboard/stages.h"
#include "solve/search/dijkstra/min_cost.h"
#include "solve/search/jps/jps.h"

/* Kept between queries on one maze. */
struct solver_state {
    struct ms_parent_map parents; /* must be the first member for ms_plan_astar() */
    struct ms_jps jps;
    bool is_analyzed, has_diagonal_moves;
};

/* Returns whether `open` has a 2x2 block of open cells, without which every diagonal move cuts a
 * corner. */
static bool has_open_block(const struct ms_bitmap *open) {
    for (size_t i = open->stride; i + open->stride < ms_bitmap_get_word_count(open); i++) {
        const uint64_t *above = open->words + i, *below = above + open->stride;
        if (*above & *below & ms_bits_load_word(above, 1) & ms_bits_load_word(below, 1))
            return true;
    }
    return false;
}

static enum ms_status plan_route(struct ms_plan *plan) {
    struct solver_state *state = plan->memory;
    if (plan->has_costs)
        return plan->diagonal || plan->options->turn_cost > 0 || plan->maze->has_thin_walls
                   ? ms_plan_with_headings(plan, false)
                   : ms_plan_weighted(plan);
    if (plan->diagonal && !state->is_analyzed)
        state->has_diagonal_moves = plan->cuts_corners || has_open_block(&plan->maze->open);
    state->is_analyzed = true;
    if (!state->has_diagonal_moves) return ms_plan_with_bitboards(plan);
    return plan->maze->goal_count == 1 ? ms_plan_with_jps(plan, &state->jps) : ms_plan_astar(plan);
}

static void free_state(void *memory) {
    struct solver_state *state = memory;
    ms_parent_map_free(&state->parents);
    ms_jps_free(&state->jps);
}

const struct ms_solver ms_solver_shortest = {
    .name = "shortest",
    .summary = "a shortest or cheapest route, by the fastest method",
    .moves_diagonally = true,
    .plan = plan_route,
    .memory_size = sizeof(struct solver_state),
    .forget = free_state,
    .costs = MS_COSTS_MINIMIZED,
};
