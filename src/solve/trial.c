/* A trial's life cycle, and the parts of a run that are common to all kinds of solver. */
#include "solve/trial.h"

#include "maze/heading.h"
#include "solve/options.h"
#include "solve/planner_kind.h"
#include "solve/recorder.h"
#include "solve/simulator/simulator.h"
#include "util/clock.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct ms_trial {
    const struct ms_solver_kind *kind;
    struct ms_run_context context;
    struct ms_maze maze_view;        /* a shallow copy with the endpoints from ms_trial_aim() */
    const uint64_t *prepared_bitmap; /* the maze bitmap for which `memory` is valid */
    unsigned run_count;              /* runs started so far */
    bool is_finished;
    struct ms_event_emitter emitter;
    struct ms_recorder recorder;
    max_align_t memory[];
};

static const struct ms_solver_kind *get_solver_kind(const struct ms_solver *solver) {
    if (solver->kind) return solver->kind;
    return solver->plan ? &ms_planner_kind : &ms_explorer_kind;
}

unsigned ms_get_run_count(const struct ms_algo *algo, const struct ms_solve_options *options) {
    if (options->runs == MS_ALL_RUNS && algo->solver->chooses_runs) return 0;
    return options->runs && options->runs != MS_ALL_RUNS ? options->runs
                                                         : MS_MAX(algo->solver->default_runs, 1U);
}

void ms_algo_format_label(const struct ms_algo *algo, char *label, size_t size) {
    size_t length = strnlen(algo->solver->name, size - sizeof algo->variant - 1);
    memcpy(label, algo->solver->name, length);
    if (*algo->variant) label[length++] = ':';
    memcpy(label + length, algo->variant, sizeof algo->variant);
}

static void restart_runs(struct ms_trial *trial) {
    const struct ms_solve_options *options = &trial->context.options;
    trial->run_count = 0;
    trial->is_finished = false;
    trial->prepared_bitmap = trial->context.maze->open.words;
    trial->context.history = (struct ms_run_history){
        .random = ms_random_create(options->seed, options->index, MS_STREAM_SOLVER)};
}

enum ms_status ms_trial_open(const struct ms_maze *maze, const struct ms_algo *algo,
                             const struct ms_solve_options *options, struct ms_trial **trial,
                             struct ms_error *error) {
    static const struct ms_solve_options default_options;
    if (!options) options = &default_options;
    const struct ms_solver *solver = algo->solver;
    MS_TRY(ms_algo_check(algo, options, error));
    MS_TRY(ms_check_maze_support(maze, solver, options, error));
    struct ms_order order;
    const char *default_order = solver->default_order ? solver->default_order : "udlr";
    MS_TRY(ms_order_parse(solver->takes_order && *algo->variant ? algo->variant : default_order,
                          &order, error));

    struct ms_trial *created = calloc(1, sizeof *created + solver->memory_size);
    if (!created) return ms_fail_out_of_memory(error);
    created->kind = get_solver_kind(solver);
    created->context =
        (struct ms_run_context){maze, *algo, *options, order, .memory = created->memory};
    created->context.options.runs = ms_get_run_count(algo, options);
    created->context.options.max_steps = ms_get_step_limit(maze, solver, options);
    restart_runs(created);
    *trial = created;
    return MS_OK;
}

enum ms_status ms_trial_aim(struct ms_trial *trial, struct ms_pos start, struct ms_pos goal,
                            uint64_t index, struct ms_error *error) {
    const struct ms_solver *solver = trial->context.algo.solver;
    struct ms_maze view;
    MS_TRY(ms_maze_make_view(trial->context.maze, start, goal, &view, error));
    if (!trial->kind->reuses_memory || view.open.words != trial->prepared_bitmap) {
        if (solver->forget) solver->forget(trial->memory);
        memset(trial->memory, 0, solver->memory_size);
    }
    ms_recorder_clear(&trial->recorder);
    trial->maze_view = view;
    trial->maze_view.goals = &trial->maze_view.inline_goal;
    trial->context.maze = &trial->maze_view;
    trial->context.options.index = index;
    restart_runs(trial);
    return MS_OK;
}

void ms_trial_close(struct ms_trial *trial) {
    if (!trial) return;
    const struct ms_solver *solver = trial->context.algo.solver;
    if (solver->forget) solver->forget(trial->memory);
    ms_recorder_clear(&trial->recorder);
    free(trial);
}

static void init_result(const struct ms_trial *trial, struct ms_result *result) {
    const struct ms_run_context *context = &trial->context;
    *result = (struct ms_result){
        .run = trial->run_count,
        .runs = context->options.runs,
        .verdict = MS_UNSOLVABLE,
        .counts = {.length = MS_NO_COUNT,
                   .visited = MS_NO_COUNT,
                   .turns = context->options.diagonal ? MS_NO_COUNT : 0,
                   .stored = MS_NO_COUNT,
                   .shortest = MS_NO_COUNT},
        .microseconds = MS_NO_COUNT,
        .score = trial->kind->default_score,
        .cost = NAN,
        .facing = context->options.has_facing ? context->options.facing : MS_UP,
        .is_program = context->algo.solver->is_program,
        .start = context->maze->start,
        .goal = context->maze->goals[0],
        .end = context->maze->start,
    };
    ms_algo_format_label(&context->algo, result->algo, sizeof result->algo);
}

/* Connects the emitter to the caller's observer and the recorder, if the options need either. */
static enum ms_status attach_observers(struct ms_trial *trial, const struct ms_result *result,
                                       struct ms_error *error) {
    struct ms_run_context *context = &trial->context;
    struct ms_observer observer = context->options.observer;
    if (context->options.record ||
        (context->options.keep_explored && trial->kind->emits_annotations))
        MS_TRY(ms_recorder_begin_run(&trial->recorder, context, &observer, error));
    if (!observer.notify) return MS_OK;
    trial->emitter =
        (struct ms_event_emitter){observer,
                                  context->maze,
                                  context->algo.solver,
                                  {.algo = result->algo,
                                   .run = result->run,
                                   .heading = ms_direction_to_heading(result->facing)}};
    context->emitter = &trial->emitter;
    return MS_OK;
}

const char *ms_describe_blocked_endpoint(const struct ms_maze *maze) {
    if (!ms_maze_is_open(maze, maze->start)) return "the start is a wall";
    for (size_t i = 0; i < maze->goal_count; i++)
        if (ms_maze_is_open(maze, maze->goals[i])) return nullptr;
    return maze->goal_count == 1 ? "the goal is a wall" : "every goal is a wall";
}

static enum ms_status run_solver(struct ms_trial *trial, struct ms_result *result,
                                 struct ms_error *error) {
    const char *blocked_endpoint = ms_describe_blocked_endpoint(trial->context.maze);
    if (blocked_endpoint) {
        ms_result_set_stop_reason(result, MS_STOP_NO_ROUTE, blocked_endpoint);
        if (!result->runs) result->runs = result->run;
        return MS_OK;
    }
    MS_TRY(trial->kind->run(&trial->context, result, error));
    if (result->verdict == MS_SOLVED)
        result->goal = result->end;
    else if (result->stop_reason == MS_STOP_NONE)
        result->stop_reason = result->verdict == MS_UNSOLVABLE ? MS_STOP_NO_ROUTE : MS_STOP_GAVE_UP;
    return MS_OK;
}

/* Removes the cells of the route from `result->explored`. Returns false if out of memory. */
static bool subtract_route_from_explored(const struct ms_maze *maze, struct ms_result *result) {
    MS_AUTO_BITMAP struct ms_bitmap route = {};
    if (!ms_route_to_bitmap(maze, result->moves, &route)) return false;
    for (size_t i = 0; i < ms_bitmap_get_word_count(&route); i++)
        result->explored[i] &= ~route.words[i];
    return true;
}

/* Performs one run. The caller frees `result` on failure. */
static enum ms_status execute_run(struct ms_trial *trial, struct ms_result *result,
                                  struct ms_error *error) {
    const bool is_timed = trial->context.options.timed;
    MS_TRY(attach_observers(trial, result, error));
    const double start_time = is_timed ? ms_get_monotonic_seconds() : 0;
    MS_TRY(run_solver(trial, result, error));
    if (is_timed) result->microseconds = (int64_t)((ms_get_monotonic_seconds() - start_time) * 1e6);
    if (result->explored && result->moves &&
        !subtract_route_from_explored(trial->context.maze, result))
        return ms_fail_out_of_memory(error);
    return trial->recorder.display ? ms_recorder_end_run(&trial->recorder, result, error) : MS_OK;
}

enum ms_status ms_trial_run(struct ms_trial *trial, struct ms_result *result,
                            struct ms_error *error) {
    if (trial->is_finished) return MS_END;
    trial->run_count++;
    init_result(trial, result);
    const enum ms_status status = execute_run(trial, result, error);
    if (status != MS_OK) ms_result_free(result);
    trial->is_finished = status != MS_OK || result->run == result->runs;
    return status;
}

enum ms_status ms_adapt_maze_to_solver(const struct ms_solver *solver, struct ms_maze **maze,
                                       struct ms_error *error) {
    const struct ms_solver_kind *kind = get_solver_kind(solver);
    if (!kind->adapt_maze) return MS_OK;
    struct ms_maze *adapted;
    MS_TRY(kind->adapt_maze(solver, *maze, &adapted, error));
    ms_maze_free(*maze);
    *maze = adapted;
    return MS_OK;
}

static enum ms_status run_once(const struct ms_maze *maze, const char *algo,
                               const struct ms_solve_options *options, struct ms_result *result,
                               struct ms_error *error) {
    struct ms_algo parsed;
    struct ms_trial *trial;
    MS_TRY(ms_algo_parse(algo, &parsed, error));
    MS_TRY(ms_trial_open(maze, &parsed, options, &trial, error));
    enum ms_status status = ms_trial_run(trial, result, error);
    ms_trial_close(trial);
    return status;
}

enum ms_status ms_solve(const struct ms_maze *maze, const char *algo, struct ms_result *result,
                        struct ms_error *error) {
    return run_once(maze, algo, &(struct ms_solve_options){.seed = 1, .index = 1, .runs = 1},
                    result, error);
}

enum ms_status ms_solve_optimally(const struct ms_maze *maze,
                                  const struct ms_solve_options *options, struct ms_result *result,
                                  struct ms_error *error) {
    const struct ms_solve_options cost_options = {.diagonal = options->diagonal,
                                                  .cuts_corners = options->cuts_corners,
                                                  .report_cost = options->report_cost,
                                                  .has_facing = options->has_facing,
                                                  .facing = options->facing,
                                                  .turn_cost = options->turn_cost};
    return run_once(maze, "shortest", &cost_options, result, error);
}

enum ms_status ms_solve_unweighted(const struct ms_maze *maze, struct ms_result *result,
                                   struct ms_error *error) {
    struct ms_maze unweighted = *maze;
    unweighted.weights = (struct ms_weights){};
    return ms_solve(&unweighted, "shortest", result, error);
}
