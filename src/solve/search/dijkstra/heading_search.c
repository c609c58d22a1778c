/* Minimum-cost search for any combination of weights, turn costs and diagonal moves. With a turn
 * cost, a state is a cell and the heading that entered it, and its parent code is 1 + the heading
 * of its parent. Otherwise a state is a cell, and its parent code is 1 + the heading that entered
 * it. */
#include "solve/core/goal_set.h"
#include "solve/core/traceback.h"
#include "solve/search/dijkstra/min_cost.h"

/* Sets of headings, with one bit for each. The even ones are north, east, south and west. */
constexpr unsigned ORTHOGONAL_HEADINGS = 0x55;
constexpr unsigned ALL_HEADINGS = 0xFF;

struct heading_graph {
    const struct ms_maze *maze;
    struct ms_goal_set goals;
    size_t offsets[8]; /* the change of the bitmap index for each heading */
    double turn_cost;
    unsigned heading_stride; /* 1 with diagonal moves, otherwise 2 */
    unsigned heading_bits;   /* the number of low bits of a state that hold its heading */
    /* The headings that do not require open cells beside the move. */
    unsigned unrestricted_headings;
    unsigned initial_heading;
    double min_weight; /* scales the A* heuristic; 0 for Dijkstra's algorithm */
    struct ms_box goal_box;
    struct ms_event_emitter *emitter;    /* may be nullptr */
    const struct ms_bucket_queue *queue; /* the events report the size of this queue */
    const uint8_t *parent_codes;
};

MS_INLINE size_t get_cell_index(const struct heading_graph *graph, size_t state) {
    return state >> graph->heading_bits;
}

MS_INLINE size_t encode_state(const struct heading_graph *graph, size_t index, unsigned heading) {
    return index << graph->heading_bits | heading >> (3 - graph->heading_bits);
}

MS_INLINE unsigned get_entry_heading(const struct heading_graph *graph, size_t state,
                                     unsigned parent_code) {
    return graph->heading_bits ? (unsigned)(state << (3 - graph->heading_bits)) % 8
                               : parent_code - 1;
}

/* Returns a bit for each heading in which a move is valid. */
MS_INLINE unsigned load_exits(const void *context, size_t state) {
    const struct heading_graph *graph = context;
    const struct ms_bitmap *open = &graph->maze->open;
    const size_t index = get_cell_index(graph, state);
    unsigned exits = 0;
    for (unsigned heading = 0; heading < 8; heading += graph->heading_stride)
        exits |= ms_get_bit_along_heading(open, index, heading) << heading;
    return exits & (graph->unrestricted_headings | (exits << 1 & (exits >> 1 | exits << 7)));
}

MS_INLINE void generate_successors(const void *context, size_t state, unsigned exits,
                                   struct ms_successor_list *successors) {
    const struct heading_graph *graph = context;
    const size_t index = get_cell_index(graph, state);
    const unsigned facing =
        graph->heading_bits ? get_entry_heading(graph, state, 0) : MS_NO_HEADING;
    for (unsigned heading = 0; heading < 8; heading += graph->heading_stride) {
        /* A U-turn never reduces the cost, and with zero weights it could create a cycle. */
        const unsigned is_possible = exits >> heading & (heading != (facing ^ 4));
        ms_add_successor(
            successors, is_possible,
            encode_state(graph, index + (graph->offsets[heading] & ms_bool_to_mask(is_possible)),
                         heading),
            1 + (graph->heading_bits ? facing : heading));
    }
}

/* Returns the Manhattan or octile distance from `cell` to the bounding box of the goals. */
MS_INLINE double estimate_remaining_cost(const struct heading_graph *graph, struct ms_pos cell) {
    const struct ms_pos gap = ms_box_get_distance(graph->goal_box, cell);
    return MS_MAX(gap.row, gap.col) +
           MS_MIN(gap.row, gap.col) * (graph->heading_stride == 1 ? M_SQRT2 - 1 : 1);
}

/* Returns the cost of entering the cell at `index` with `heading`. For A* this is the reduced cost:
 * the cost plus the change of the heuristic. */
MS_INLINE double compute_entry_cost(const struct heading_graph *graph, size_t index,
                                    unsigned previous_heading, unsigned heading) {
    const double cost = ms_maze_get_weight_at(graph->maze, index) * (heading % 2 ? M_SQRT2 : 1) +
                        graph->turn_cost * ms_count_eighth_turns(previous_heading, heading) / 2;
    if (!(graph->min_weight > 0)) return cost;
    const struct ms_pos cell = ms_maze_get_cell_at(graph->maze, index);
    const double change =
        estimate_remaining_cost(graph, cell) -
        estimate_remaining_cost(graph, ms_move_along_heading(cell, (heading + 4) % 8));
    return MS_MAX(cost + graph->min_weight * change, 0);
}

MS_INLINE void emit_search_event(const struct heading_graph *graph, enum ms_event_kind kind,
                                 size_t state) {
    ms_emit_search_event(graph->emitter, kind, get_cell_index(graph, state), graph->queue->count);
}

MS_INLINE double compute_move_cost(const void *context, size_t state, unsigned parent_code) {
    emit_search_event(context, MS_EVENT_FRONTIER, state);
    return compute_entry_cost(context, get_cell_index(context, state), parent_code - 1,
                              get_entry_heading(context, state, parent_code));
}

MS_INLINE bool is_goal(const void *context, size_t state) {
    emit_search_event(context, MS_EVENT_EXPAND, state);
    return ms_goal_set_contains(&((const struct heading_graph *)context)->goals,
                                get_cell_index(context, state));
}

static const struct ms_state_space space = {load_exits, generate_successors, compute_move_cost,
                                            is_goal, false};

static struct heading_graph make_heading_graph(const struct ms_plan *plan, bool use_heuristic) {
    const struct ms_maze *maze = plan->maze;
    struct heading_graph graph = {
        maze,
        .turn_cost = plan->options->turn_cost,
        .heading_stride = plan->diagonal ? 1 : 2,
        .unrestricted_headings = plan->cuts_corners ? ALL_HEADINGS : ORTHOGONAL_HEADINGS,
        .initial_heading = ms_make_cost_accumulator(maze, plan->options).heading,
        .min_weight = use_heuristic ? ms_get_weight_range(maze).min : 0};
    if (graph.turn_cost > 0) graph.heading_bits = 4 - graph.heading_stride;
    for (unsigned heading = 0; heading < 8; heading++)
        graph.offsets[heading] = ms_heading_get_index_delta(&maze->open, heading)
                                 << maze->has_thin_walls;
    graph.goal_box = ms_compute_bounding_box(maze->goals, maze->goal_count);
    return graph;
}

/* Returns the bounds on compute_entry_cost(). */
static struct ms_cost_range compute_step_range(const struct heading_graph *graph) {
    const struct ms_cost_range weights = ms_get_weight_range(graph->maze);
    return (struct ms_cost_range){weights.min - graph->min_weight,
                                  (weights.max + graph->min_weight) *
                                          (graph->heading_stride == 1 ? M_SQRT2 : 1) +
                                      2 * graph->turn_cost,
                                  weights.is_integral && graph->heading_stride == 2 &&
                                      graph->turn_cost == floor(graph->turn_cost)};
}

/* With a turn cost the sources are the neighbors of the start, because the start may have no
 * heading. */
static void add_sources(const struct heading_graph *graph, struct ms_dijkstra *search) {
    const size_t start = ms_maze_get_bit_index(graph->maze, graph->maze->start);
    if (!graph->heading_bits) ms_dijkstra_add_source(search, &space, start, 0);
    for (unsigned heading = 0; graph->heading_bits && heading < 8;
         heading += graph->heading_stride) {
        const size_t next = start + graph->offsets[heading];
        ms_set_parent_code(search->parent_codes, encode_state(graph, start, heading),
                           MS_PARENT_SOURCE);
        if (load_exits(graph, encode_state(graph, start, 0)) >> heading & 1)
            ms_dijkstra_add_source(
                search, &space, encode_state(graph, next, heading),
                compute_entry_cost(graph, next, graph->initial_heading, heading));
    }
}

/* A separate function with its own copy of `graph`, whose fields can then stay in registers. */
[[gnu::noinline]] static void run_search(const struct heading_graph graph,
                                         struct ms_dijkstra *search) {
    ms_dijkstra_run(search, &space, &graph, INT64_MAX);
}

MS_INLINE unsigned move_to_parent(const void *context, size_t *state) {
    const struct heading_graph *graph = context;
    const size_t index = get_cell_index(graph, *state);
    if (index == ms_maze_get_bit_index(graph->maze, graph->maze->start)) return MS_NO_HEADING;
    const unsigned parent_code = ms_get_parent_code(graph->parent_codes, *state);
    const unsigned heading = get_entry_heading(graph, *state, parent_code);
    *state = encode_state(graph, index - graph->offsets[heading], (parent_code - 1) % 8);
    return heading;
}

/* Sets `plan->explored` to the cells that have a reached state. Returns false if out of memory. */
static bool record_explored_cells(struct ms_plan *plan, const struct heading_graph *graph,
                                  const struct ms_dijkstra *search) {
    const size_t cell_count = 64 * ms_bitmap_get_word_count(&plan->maze->open);
    MS_AUTO_FREE uint8_t *reached = ms_alloc(cell_count);
    if (!reached) return false;
    for (size_t state = 0; state < cell_count << graph->heading_bits; state++)
        reached[get_cell_index(graph, state)] |=
            (uint8_t)ms_get_parent_code(search->parent_codes, state);
    plan->explored = ms_make_explored_bitmap(plan->maze, reached, UINT8_MAX, true);
    return plan->explored != nullptr;
}

enum ms_status ms_plan_with_headings(struct ms_plan *plan, bool use_heuristic) {
    struct heading_graph graph = make_heading_graph(plan, use_heuristic);
    [[gnu::cleanup(ms_dijkstra_free)]] struct ms_dijkstra search = {};
    [[gnu::cleanup(ms_goal_set_free)]] struct ms_goal_set goals = {};
    const size_t state_count = 64 * ms_bitmap_get_word_count(&plan->maze->open)
                               << graph.heading_bits;
    if (!ms_dijkstra_init(&search, state_count, compute_step_range(&graph)) ||
        !ms_goal_set_init(&goals, plan->maze))
        return MS_NO_MEMORY;
    graph.goals = goals;
    graph.emitter = use_heuristic ? plan->emitter : nullptr;
    graph.queue = &search.queue;
    graph.parent_codes = search.parent_codes;
    add_sources(&graph, &search);
    run_search(graph, &search);
    if (search.queue.out_of_memory) return MS_NO_MEMORY;
    if (search.goal != MS_NO_STATE)
        MS_TRY(ms_trace_route(plan, move_to_parent, &graph, search.goal));
    if (!use_heuristic) return MS_OK;
    plan->examined = search.examined;
    plan->stored = search.stored;
    return !plan->keep_explored || record_explored_cells(plan, &graph, &search) ? MS_OK
                                                                                : MS_NO_MEMORY;
}
