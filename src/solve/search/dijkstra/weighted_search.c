/* Bidirectional Dijkstra search on weighted tiles. A state is a cell, and its parent code is 1 +
 * the direction that entered it. The forward and backward searches each run on a thread, in rounds
 * of a fixed number of states, so the route does not depend on thread timing. When they overlap,
 * the forward search continues alone along the shortest-path tree of the backward search. */
#include "solve/core/goal_set.h"
#include "solve/core/traceback.h"
#include "solve/search/dijkstra/min_cost.h"
#include "util/threads.h"
#include <stdlib.h>

/* A shorter round does not amortize the cost of starting a thread. */
constexpr int64_t MIN_ROUND_STATES = 1 << 17;

struct weighted_graph {
    struct ms_bitmap ungenerated; /* the open cells that have not been generated */
    struct ms_weights weights;
    size_t offsets[4]; /* the change of the bitmap index for each direction */
    /* By set of exits: the offsets from a cell's queue item to those of its neighbors. */
    uint64_t item_offsets[16][4];
    uint8_t exit_counts[16];
    struct ms_goal_set goals;
    const uint8_t *backward_parent_codes; /* set for the final, guided phase */
};

/* One direction of the search. Index 0 is forward, and 1 is backward. */
struct search_side {
    alignas(128) struct ms_dijkstra search; /* the threads share no cache line */
    struct weighted_graph graph;
    int64_t limit; /* the total number of expanded states at which the round ends */
};

MS_INLINE unsigned test_and_clear_bit(uint64_t *word, uint64_t bit) {
    const uint64_t previous = *word;
    *word = previous & ~bit;
    return (previous & bit) != 0;
}

/* Returns the directions of the ungenerated neighbors of `index`, and marks them as generated. */
MS_INLINE ms_sides claim_exits(const void *context, size_t index) {
    const struct weighted_graph *graph = context;
    uint64_t *const words = graph->ungenerated.words, *const word = words + index / 64;
    const uint64_t bit = (uint64_t)1 << index % 64;
    const size_t stride = graph->ungenerated.stride;
    return test_and_clear_bit(word - stride, bit) << MS_UP |
           test_and_clear_bit(word + stride, bit) << MS_DOWN |
           test_and_clear_bit(words + (index - 1) / 64, bit >> 1 | bit << 63) << MS_LEFT |
           test_and_clear_bit(words + (index + 1) / 64, bit << 1 | bit >> 63) << MS_RIGHT;
}

/* Like claim_exits(), but only for the parent of `index` in the backward search. */
MS_INLINE ms_sides claim_exit_toward_goal(const void *context, size_t index) {
    const struct weighted_graph *graph = context;
    const unsigned parent_code = ms_get_parent_code(graph->backward_parent_codes, index);
    if (parent_code == MS_PARENT_UNREACHED) return 0;
    const enum ms_direction direction = ms_reverse(parent_code - 1);
    const size_t next = index + graph->offsets[direction];
    return test_and_clear_bit(graph->ungenerated.words + next / 64, (uint64_t)1 << next % 64)
           << direction;
}

MS_INLINE void generate_successors(const void *context, size_t index, ms_sides exits,
                                   struct ms_successor_list *successors) {
    const struct weighted_graph *graph = context;
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        successors->end[i] = (struct ms_queue_entry){
            successors->cost, ms_make_queue_item(index, 0) + graph->item_offsets[exits][i]};
    successors->end += graph->exit_counts[exits];
}

MS_INLINE double get_cell_weight(const void *graph, size_t index, unsigned) {
    return ms_weights_get(&((const struct weighted_graph *)graph)->weights, index);
}

MS_INLINE bool is_goal(const void *graph, size_t index) {
    return ms_goal_set_contains(&((const struct weighted_graph *)graph)->goals, index);
}

static const struct ms_state_space full_space = {claim_exits, generate_successors, get_cell_weight,
                                                 is_goal, true};
static const struct ms_state_space guided_space = {claim_exit_toward_goal, generate_successors,
                                                   get_cell_weight, is_goal, true};

static void run_round(void *sides, unsigned side_index) {
    struct search_side *side = (struct search_side *)sides + side_index;
    /* A local copy, so that no store can alias it. */
    const struct weighted_graph graph = side->graph;
    ms_dijkstra_run(&side->search, &full_space, &graph, side->limit);
}

static bool has_parent_in_overlap(const void *context, uint64_t item) {
    const struct search_side *sides = context;
    return ms_get_parent_code(sides[1].search.parent_codes,
                              item / 16 - sides[0].graph.offsets[item % 16 - 1]);
}

/* Returns whether the backward search has reached a cell that the forward search has expanded. If
 * so, it has reached all of the remaining part of some minimum-cost route. */
static bool have_searches_met(const struct search_side sides[2]) {
    return ms_get_parent_code(sides[1].search.parent_codes, sides[1].graph.goals.first) ||
           ms_bucket_queue_has_match(&sides[0].search.queue, has_parent_in_overlap, sides);
}

/* Initializes `side`, which must be zeroed. Returns false if out of memory. */
static bool init_side(struct search_side *side, const struct ms_maze *maze) {
    struct weighted_graph *graph = &side->graph;
    graph->weights = maze->weights;
    for (unsigned direction = 0; direction < 4; direction++) {
        graph->offsets[direction] = ms_maze_get_index_delta(maze, direction);
        for (ms_sides exits = 0; exits < 16; exits++)
            if (exits & ms_direction_to_mask(direction))
                graph->item_offsets[exits][graph->exit_counts[exits]++] =
                    ms_make_queue_item(graph->offsets[direction], 1 + direction);
    }
    return ms_dijkstra_init(&side->search, 64 * ms_bitmap_get_word_count(&maze->open),
                            ms_get_weight_range(maze)) &&
           ms_bitmap_copy(&graph->ungenerated, &maze->open);
}

static void add_source(struct search_side *side, size_t index, double cost) {
    if (ms_get_bit(side->graph.ungenerated.words, index))
        ms_dijkstra_add_source(&side->search, &full_space, index, cost);
    ms_clear_bit(side->graph.ungenerated.words, index);
}

/* Continues the forward search in `sides[0]` with a backward search. Returns false if out of
 * memory. */
static bool search_bidirectional(const struct ms_maze *maze, struct search_side sides[2]) {
    struct ms_dijkstra *forward = &sides[0].search, *backward = &sides[1].search;
    if (!init_side(&sides[1], maze)) return false;
    sides[1].graph.goals.first = ms_maze_get_bit_index(maze, maze->start);
    for (size_t i = 0; i < maze->goal_count; i++) {
        const size_t goal = ms_maze_get_bit_index(maze, maze->goals[i]);
        add_source(&sides[1], goal, ms_maze_get_weight_at(maze, goal));
    }
    const bool has_threads = ms_choose_thread_count(2, 1) > 1;
    const int64_t half_cell_count = (int64_t)ms_bitmap_count_set_bits(&maze->open) / 2;
    do {
        /* The round size grows geometrically, but is reduced when about half of the open cells are
         * expanded, where the searches typically meet. */
        const int64_t expanded_count = forward->examined;
        sides[0].limit = sides[1].limit =
            expanded_count +
            MS_MAX(MS_MIN(3 * expanded_count / 2, llabs(half_cell_count - expanded_count) * 3 / 4),
                   MIN_ROUND_STATES);
        ms_run_parallel(1 + has_threads, run_round, sides);
        if (!has_threads) run_round(sides, 1);
        if (backward->queue.out_of_memory) return false;
    } while (!ms_dijkstra_is_finished(forward) && !ms_dijkstra_is_finished(backward) &&
             !have_searches_met(sides));
    sides[0].graph.backward_parent_codes = backward->parent_codes;
    ms_dijkstra_run(forward, &guided_space, &sides[0].graph, INT64_MAX);
    return true;
}

MS_INLINE unsigned move_to_parent(const void *context, size_t *index) {
    const struct search_side *side = context;
    const unsigned parent_code = ms_get_parent_code(side->search.parent_codes, *index);
    if (parent_code == MS_PARENT_SOURCE) return MS_NO_HEADING;
    *index -= side->graph.offsets[parent_code - 1];
    return ms_direction_to_heading(parent_code - 1);
}

static void free_sides(struct search_side (*sides)[2]) {
    for (struct search_side *side = *sides; side < *sides + 2; side++) {
        ms_goal_set_free(&side->graph.goals);
        ms_bitmap_free(&side->graph.ungenerated);
        ms_dijkstra_free(&side->search);
    }
}

enum ms_status ms_plan_weighted(struct ms_plan *plan) {
    const struct ms_maze *maze = plan->maze;
    [[gnu::cleanup(free_sides)]] struct search_side sides[2] = {};
    const struct ms_dijkstra *forward = &sides[0].search;
    if (!init_side(&sides[0], maze) || !ms_goal_set_init(&sides[0].graph.goals, maze))
        return MS_NO_MEMORY;
    add_source(&sides[0], ms_maze_get_bit_index(maze, maze->start), 0);
    sides[0].limit = MIN_ROUND_STATES;
    run_round(sides, 0);
    if (!ms_dijkstra_is_finished(forward) && !search_bidirectional(maze, sides))
        return MS_NO_MEMORY;
    if (forward->queue.out_of_memory) return MS_NO_MEMORY;
    return forward->goal == MS_NO_STATE
               ? MS_OK
               : ms_trace_route(plan, move_to_parent, &sides[0], forward->goal);
}
