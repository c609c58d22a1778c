#include "solve/simulator/simulator.h"

#include "simd/kernels.h"
#include "solve/core/cost_model.h"
#include "solve/core/explored.h"
#include "solve/simulator/robot.h"
#include "solve/simulator/robot_state.h"
#include "util/large_stack.h"
#include "util/threads.h"
#include <string.h>

/* Below this many cells, starting a thread costs more than initializing them. */
constexpr size_t MIN_CELLS_PER_THREAD = 1 << 21;

/* Initial capacities, which avoid reallocation in small mazes. */
constexpr size_t INITIAL_WALK_CAPACITY = 3 * MS_MIN_WALK_RESERVE;
constexpr size_t INITIAL_SEGMENT_CAPACITY = 64;

struct init_cells_job {
    const struct ms_robot *robot;
    unsigned thread_count;
};

static void init_cell_range(void *context, unsigned thread_index) {
    const struct init_cells_job *job = context;
    const struct ms_bitmap *open = &job->robot->maze->open;
    const size_t first =
        ms_get_partition_start(ms_bitmap_get_word_count(open), thread_index, job->thread_count);
    const size_t end =
        ms_get_partition_start(ms_bitmap_get_word_count(open), thread_index + 1, job->thread_count);
    ms_get_kernels()->compute_exit_bytes(open, first, end, &job->robot->cells->bits);
}

static void init_direction_tables(struct ms_robot *robot) {
    for (unsigned direction = 0; direction < 4; direction++)
        robot->offsets[direction] = (ptrdiff_t)ms_maze_get_index_delta(robot->maze, direction);
    for (unsigned heading = 0; heading < 4; heading++)
        for (unsigned direction = 0; direction < 4; direction++)
            if (direction != ms_reverse(heading))
                robot->corridor_exits[heading][ms_direction_to_mask(ms_reverse(heading)) |
                                               ms_direction_to_mask(direction)] =
                    4 * robot->offsets[direction] + direction;
}

/* Returns false if out of memory. Call free_robot() in either case. */
static bool init_robot(struct ms_robot *robot, struct ms_run_context *context,
                       struct ms_result *result) {
    const struct ms_maze *maze = context->maze;
    const size_t cell_count = 64 * ms_bitmap_get_word_count(&maze->open);
    *robot = (struct ms_robot){
        .cells = ms_alloc(cell_count),
        .heading = MS_NO_DIRECTION,
        .heading_at_start = MS_NO_DIRECTION,
        .emitter = context->emitter,
        .forbidden = context->options.forbidden,
        .order = context->order,
        .random = context->history.random,
        .maze = maze,
        .locator = {robot},
        .context = context,
        .result = result,
    };
    if (!robot->cells || !MS_RESERVE(&robot->walk, INITIAL_WALK_CAPACITY) ||
        !MS_RESERVE(&robot->segments, INITIAL_SEGMENT_CAPACITY))
        return false;
    if (robot->order.kind == MS_ORDER_TOWARD &&
        !ms_goal_tree_init(&robot->goal_tree, maze->goals, maze->goal_count))
        return false;
    init_direction_tables(robot);
    struct init_cells_job job = {robot, ms_choose_thread_count(cell_count, MIN_CELLS_PER_THREAD)};
    ms_run_parallel(job.thread_count, init_cell_range, &job);
    robot->walk_end = (struct ms_move *)(robot->walk.items + 1);
    robot->segments.count = 1;
    for (size_t i = 0; i < maze->goal_count; i++)
        robot->cells[ms_maze_get_bit_index(maze, maze->goals[i])].bits = MS_UNVISITED_BITS;
    robot->start = robot->cells + ms_maze_get_bit_index(maze, maze->start);
    return true;
}

static void free_robot(struct ms_robot *robot) {
    ms_free(robot->cells);
    ms_free(robot->walk.items);
    ms_free(robot->segments.items);
    ms_goal_tree_free(&robot->goal_tree);
}

static double compute_walk_cost(const struct ms_robot *robot) {
    const uint64_t step_count = ms_robot_get_step_count(robot);
    struct ms_cost_accumulator cost =
        ms_make_cost_accumulator(robot->maze, &robot->context->options);
    cost.orthogonal_weight = robot->maze->weights.items ? robot->terrain_cost : (double)step_count;
    cost.turn_eighths = 2 * robot->turn_count;
    if (step_count)
        cost.turn_eighths +=
            ms_count_eighth_turns(cost.heading, ms_direction_to_heading(robot->first_heading));
    return ms_compute_total_cost(&cost);
}

/* Fills in the result, which takes ownership of a successful walk. Returns false if out of memory.
 */
static bool finish_run(struct ms_robot *robot, enum ms_ending ending, struct ms_result *result) {
    const struct ms_solve_options *options = &robot->context->options;
    if (robot->out_of_memory || (ending == MS_ENDING_NO_MEMORY && !robot->has_arrived))
        return false;
    const bool gave_up = !robot->has_arrived && ending != MS_ENDING_NO_ROUTE;
    if (options->keep_explored || (gave_up && options->keep_explored_on_giving_up)) {
        result->explored =
            ms_make_explored_bitmap(robot->maze, &robot->cells->bits, MS_UNVISITED_BITS, false);
        if (!result->explored) return false;
    }
    robot->context->history.random = robot->random;
    struct ms_counts *counts = &result->counts;
    result->end = ms_robot_get_position(robot);
    counts->steps = (int64_t)ms_robot_get_step_count(robot);
    counts->backtracks = counts->steps - (int64_t)robot->advance_count;
    counts->visited = 1 + (int64_t)robot->advance_count;
    counts->turns = (int64_t)robot->turn_count;
    counts->stored = robot->max_record_count;
    if (ms_should_report_cost(robot->maze, options)) result->cost = compute_walk_cost(robot);
    if (!robot->has_arrived) {
        result->verdict = gave_up || !robot->steps_until_checkpoint ? MS_GAVE_UP : MS_UNSOLVABLE;
        return true;
    }
    const size_t length = robot->walk.count - 1;
    result->verdict = MS_SOLVED;
    result->moves = memmove(robot->walk.items, robot->walk.items + 1, length);
    result->moves[length] = '\0';
    counts->length = (int64_t)length;
    robot->walk.items = nullptr;
    return true;
}

/* Like ms_simulate_run(), but the final counters remain readable in `robot`. */
static bool simulate_robot(struct ms_robot *robot, struct ms_run_context *context,
                           ms_robot_controller *controller, struct ms_result *result) {
    bool succeeded = init_robot(robot, context, result);
    if (succeeded) {
        ms_robot_start(robot);
        succeeded = finish_run(robot, controller(robot, context, result), result);
    }
    free_robot(robot);
    return succeeded;
}

bool ms_simulate_run(struct ms_run_context *context, ms_robot_controller *controller,
                     struct ms_result *result) {
    struct ms_robot robot;
    return simulate_robot(&robot, context, controller, result);
}

struct explorer_call {
    struct ms_robot *robot;
    enum ms_ending ending;
};

static void call_explorer(void *argument, uintptr_t stack_limit) {
    struct explorer_call *call = argument;
    struct ms_robot *robot = call->robot;
    const struct ms_solver *solver = robot->context->algo.solver;
    void *memory = robot->context->memory;
    robot->stack_limit = stack_limit;
    call->ending = solver->explore ? solver->explore(robot, memory)
                                   : solver->navigate(robot, &robot->locator, memory);
}

/* Calls the explorer on a stack with one frame per cell if it is recursive. */
static enum ms_ending control_with_explorer(struct ms_robot *robot, struct ms_run_context *context,
                                            struct ms_result *) {
    const size_t cell_count = (size_t)context->maze->rows * (size_t)context->maze->cols;
    const size_t frame_count = context->algo.solver->is_recursive ? cell_count : 0;
    struct explorer_call call = {robot};
    return ms_call_on_large_stack(frame_count, call_explorer, &call) ? call.ending
                                                                     : MS_ENDING_NO_MEMORY;
}

static void add_run_to_score(const struct ms_robot *robot, struct ms_score *score) {
    const struct ms_result *result = robot->result;
    const struct ms_walk_counts prefix = robot->counts_at_start;
    struct ms_walk_counts whole = {ms_robot_get_step_count(robot), robot->turn_count},
                          suffix = {whole.steps - prefix.steps, whole.turns - prefix.turns};
    /* mms counts the turns on the start cell in the total, but not in the run. */
    if (whole.steps) whole.turns += ms_quarter_turns[result->facing][robot->first_heading];
    if (result->moves)
        suffix.turns -=
            ms_quarter_turns[robot->heading_at_start][ms_letter_to_direction(*result->moves)];
    ms_score_add_walk(score, whole, suffix, robot->has_arrived);
}

static enum ms_status run_explorer(struct ms_run_context *context, struct ms_result *result,
                                   struct ms_error *error) {
    struct ms_robot robot;
    if (!simulate_robot(&robot, context, control_with_explorer, result))
        return ms_fail_out_of_memory(error);
    add_run_to_score(&robot, &context->history.score);
    result->score = ms_score_get_value(&context->history.score);
    result->counts.total = context->history.total_steps += result->counts.steps;
    return MS_OK;
}

const struct ms_solver_kind ms_explorer_kind = {.run = run_explorer,
                                                .default_score = MS_UNSOLVED_SCORE};
