/* The minimum-cost run under the scoring of the mms micromouse simulator. Each turn costs 1, and
 * each move costs its effective distance, which counts long straight moves at about half. A state
 * of the Dijkstra search is a point, a heading and a phase. With thin walls, the points are the
 * bitmap cells, which are the positions of mms: cell centers, edge midpoints and posts. */
#include "maze/heading.h"
#include "solve/core/goal_set.h"
#include "solve/core/plan.h"
#include "solve/core/score.h"
#include "solve/search/dijkstra/dijkstra.h"

/* The number of half-steps in the current move, capped at 2, after which each costs the same. */
enum phase { PHASE_AT_REST, PHASE_CRUISING = 2, PHASE_COUNT };
constexpr size_t STATES_PER_POINT = 8 * PHASE_COUNT;

/* The turns, in units of 45 degrees clockwise. A parent code is 1 + 4 * the phase of the parent,
 * plus an index in this array if the move is a turn. */
static const unsigned turn_angles[4] = {2, 6, 1, 7};

/* Costs are multiples of 1/2. Scaling them to integers makes the bucket queue exact. */
constexpr int COST_SCALE = 2;

struct mouse_graph {
    const struct ms_maze *maze;
    struct ms_goal_set goals;
    unsigned half_steps_per_step;   /* 1 with diagonal moves, otherwise 2 */
    size_t offsets[8];              /* the change of the bitmap index for each heading */
    double step_costs[PHASE_COUNT]; /* by the phase before the step */
};

struct pose {
    size_t point;
    unsigned phase, heading;
};

MS_INLINE size_t encode_state(struct pose pose) {
    return (pose.point * PHASE_COUNT + pose.phase) * 8 + pose.heading % 8;
}

MS_INLINE struct pose decode_state(size_t state) {
    return (struct pose){state / STATES_PER_POINT, (unsigned)(state / 8 % PHASE_COUNT), state % 8};
}

MS_INLINE unsigned is_clear_ahead(const void *graph, size_t state) {
    const struct ms_bitmap *open = &((const struct mouse_graph *)graph)->maze->open;
    const struct pose pose = decode_state(state);
    return ms_get_bit(open->words, pose.point + ms_heading_get_index_delta(open, pose.heading));
}

MS_INLINE void generate_successors(const void *context, size_t state, unsigned is_clear,
                                   struct ms_successor_list *successors) {
    const struct mouse_graph *graph = context;
    const struct pose pose = decode_state(state);
    for (unsigned i = 0; i < (graph->half_steps_per_step == 1 ? 4 : 2); i++)
        ms_add_successor(
            successors, true,
            encode_state((struct pose){pose.point, PHASE_AT_REST, pose.heading + turn_angles[i]}),
            1 + 4 * pose.phase + i);
    if (is_clear)
        ms_add_successor(successors, true,
                         encode_state((struct pose){pose.point + graph->offsets[pose.heading],
                                                    MS_MIN(pose.phase + graph->half_steps_per_step,
                                                           (unsigned)PHASE_CRUISING),
                                                    pose.heading}),
                         1 + 4 * pose.phase);
}

MS_INLINE double compute_move_cost(const void *graph, size_t state, unsigned parent_code) {
    return decode_state(state).phase == PHASE_AT_REST
               ? COST_SCALE
               : ((const struct mouse_graph *)graph)->step_costs[(parent_code - 1) / 4];
}

/* Returns the cell that contains `point`. A point on an edge belongs to the cell north or east of
 * it. */
MS_INLINE struct ms_pos get_cell_at_point(const struct ms_maze *maze, struct ms_pos point) {
    return maze->has_thin_walls ? (struct ms_pos){(point.row - 1) / 2, point.col / 2} : point;
}

MS_INLINE bool is_goal(const void *context, size_t state) {
    const struct mouse_graph *graph = context;
    const struct ms_maze *maze = graph->maze;
    const size_t point = decode_state(state).point;
    return ms_goal_set_contains(
        &graph->goals,
        graph->half_steps_per_step == 2
            ? point
            : ms_maze_get_bit_index(
                  maze, get_cell_at_point(maze, ms_bitmap_get_pos(&maze->open, point))));
}

static const struct ms_state_space space = {is_clear_ahead, generate_successors, compute_move_cost,
                                            is_goal, false};

/* A timed run begins with the last move that leaves the start cell, so each point of that cell is a
 * source at cost 0, with every heading. */
static void add_sources(const struct mouse_graph *graph, struct ms_dijkstra *search) {
    const struct ms_bitmap *open = &graph->maze->open;
    const size_t center = ms_maze_get_bit_index(graph->maze, graph->maze->start),
                 points[3] = {center, center + ms_bitmap_get_index_delta(open, MS_DOWN),
                              center - 1};
    for (size_t i = 0; i < (graph->half_steps_per_step == 1 ? 3 : 1); i++)
        for (unsigned heading = 0; heading < 8 && ms_get_bit(open->words, points[i]);
             heading += graph->half_steps_per_step)
            ms_dijkstra_add_source(
                search, &space, encode_state((struct pose){points[i], PHASE_AT_REST, heading}), 0);
}

/* Sets `headings` to a string with one digit for the heading of each step. Returns false if out of
 * memory. */
static bool trace_headings(const struct mouse_graph *graph, const struct ms_dijkstra *search,
                           ms_route *headings) {
    const size_t center = ms_maze_get_bit_index(graph->maze, graph->maze->start);
    struct pose pose = decode_state(search->goal);
    for (unsigned parent_code;
         (parent_code = ms_get_parent_code(search->parent_codes, encode_state(pose))) !=
         MS_PARENT_SOURCE;
         pose.phase = (parent_code - 1) / 4) {
        if (pose.phase == PHASE_AT_REST) {
            pose.heading = (pose.heading - turn_angles[(parent_code - 1) % 4]) % 8;
            continue;
        }
        pose.point -= graph->offsets[pose.heading];
        if (!MS_PUSH(headings, (char)('0' + pose.heading))) return false;
    }
    const unsigned to_edge = ms_direction_to_heading(pose.point < center ? MS_LEFT : MS_DOWN);
    if (pose.point != center && !MS_PUSH(headings, (char)('0' + to_edge))) return false;
    ms_route_reverse_move_order(headings->items, headings->count);
    return MS_PUSH(headings, '\0');
}

/* Appends the move from *cell to `next`, unless they are equal, and updates *cell. Returns false if
 * out of memory. */
static bool append_move_to(ms_route *route, struct ms_pos *cell, struct ms_pos next) {
    const struct ms_pos from = *cell;
    *cell = next;
    return ms_pos_equals(from, next) ||
           MS_PUSH(route, ms_direction_to_letter(ms_get_direction_to(from, next)));
}

/* Sets the route of `plan` to the cells that the steps in `headings` pass through. Returns false if
 * out of memory. */
static bool convert_to_route(struct ms_plan *plan, const char *headings) {
    const struct ms_maze *maze = plan->maze;
    struct ms_pos cell = maze->start, point = ms_maze_get_bitmap_pos(maze, cell);
    for (bool succeeded; *headings; headings++) {
        const struct ms_pos from = point;
        point = ms_move_along_heading(from, (unsigned)(*headings - '0'));
        /* A diagonal step between two edges crosses a cell that may contain neither of them. */
        const struct ms_pos crossed = {MS_MAX(from.row, point.row), MS_MIN(from.col, point.col)};
        succeeded = plan->diagonal
                        ? append_move_to(&plan->route, &cell, get_cell_at_point(maze, crossed)) &&
                              append_move_to(&plan->route, &cell, get_cell_at_point(maze, point))
                        : append_move_to(&plan->route, &cell,
                                         ms_move_along_heading(cell, (unsigned)(*headings - '0')));
        if (!succeeded) return false;
    }
    return plan->found = ms_route_erase_loops(maze, plan->route.items, &plan->route.count);
}

static enum ms_status plan_fastest_run(struct ms_plan *plan) {
    const struct ms_maze *maze = plan->maze;
    struct mouse_graph graph = {maze, .half_steps_per_step = plan->diagonal ? 1 : 2};
    for (unsigned heading = 0; heading < 8; heading++)
        graph.offsets[heading] = ms_heading_get_index_delta(&maze->open, heading)
                                 << (maze->has_thin_walls && !plan->diagonal);
    for (unsigned phase = 0; phase < PHASE_COUNT; phase++)
        graph.step_costs[phase] =
            COST_SCALE *
            (ms_compute_effective_distance((float)(phase + graph.half_steps_per_step)) -
             ms_compute_effective_distance((float)phase));
    [[gnu::cleanup(ms_dijkstra_free)]] struct ms_dijkstra search = {};
    [[gnu::cleanup(ms_goal_set_free)]] struct ms_goal_set goals = {};
    const size_t state_count = STATES_PER_POINT * (64 * ms_bitmap_get_word_count(&maze->open));
    if (!ms_dijkstra_init(&search, state_count, (struct ms_cost_range){1, 2 * COST_SCALE, true}) ||
        !ms_goal_set_init(&goals, maze))
        return MS_NO_MEMORY;
    graph.goals = goals;
    add_sources(&graph, &search);
    ms_dijkstra_run(&search, &space, &graph, INT64_MAX);
    if (search.queue.out_of_memory) return MS_NO_MEMORY;
    if (search.goal == MS_NO_STATE) return MS_OK;

    plan->cost = search.cost / COST_SCALE;
    ms_route headings = {};
    const bool succeeded =
        trace_headings(&graph, &search, &headings) && convert_to_route(plan, headings.items);
    if (plan->diagonal)
        plan->half_steps = headings.items;
    else
        ms_free(headings.items);
    return succeeded ? MS_OK : MS_NO_MEMORY;
}

const struct ms_solver ms_solver_fastest = {
    .name = "fastest",
    .summary = "the micromouse run that costs least by the rules of mms",
    .moves_diagonally = true,
    .plan = plan_fastest_run,
    .costs = MS_COSTS_MMS,
};
