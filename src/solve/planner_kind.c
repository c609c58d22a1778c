#include "solve/planner_kind.h"

#include "solve/core/cost_model.h"
#include "solve/core/plan.h"
#include <math.h>

static struct ms_pos find_reached_goal(const struct ms_maze *maze, const char *moves) {
    if (maze->goal_count == 1) return maze->goals[0];
    struct ms_pos position = maze->start;
    while (*moves)
        position = ms_route_consume_move(&moves, position);
    return position;
}

bool ms_allow_planning(const struct ms_run_context *context, struct ms_result *result) {
    if (!(context->options.forbidden & ~(1U << MS_RULE_CRASHES))) return true;
    result->verdict = MS_GAVE_UP;
    ms_result_set_stop_reason(result, MS_STOP_FORBIDDEN_PLANNER,
                              "it looks at the whole maze, which is forbidden");
    return false;
}

void ms_result_set_route(const struct ms_run_context *context, char *moves, size_t size,
                         struct ms_result *result) {
    const struct ms_solve_options *options = &context->options;
    struct ms_counts *counts = &result->counts;
    if (context->emitter) ms_emit_route(context->emitter, moves);
    result->verdict = MS_SOLVED;
    result->moves = moves;
    result->end = find_reached_goal(context->maze, moves);
    for (const char *move = moves; options->diagonal && *move; move++)
        counts->diagonals += *move == 'u' || *move == 'd';
    counts->length = counts->steps = (int64_t)size - counts->diagonals;
    if (!options->diagonal) counts->turns = ms_route_count_turns(moves, size);
    if (context->algo.solver->costs != MS_COSTS_MMS &&
        ms_should_report_cost(context->maze, options))
        result->cost =
            ms_compute_route_cost(ms_make_cost_accumulator(context->maze, options), moves);
}

/* Transfers the route and the route properties of `plan` to `result`. */
static void transfer_plan(const struct ms_run_context *context, const struct ms_plan *plan,
                          struct ms_result *result) {
    ms_result_set_route(context, plan->route.items, plan->route.count - 1, result);
    result->half_steps = plan->half_steps;
    if (context->algo.solver->costs == MS_COSTS_MMS)
        result->cost = plan->cost;
    else if (!plan->may_be_suboptimal && !plan->has_costs)
        result->counts.shortest = result->counts.length;
}

static enum ms_status run_planner(struct ms_run_context *context, struct ms_result *result,
                                  struct ms_error *error) {
    const struct ms_solver *solver = context->algo.solver;
    const struct ms_solve_options *options = &context->options;
    struct ms_event_emitter *emitter = context->emitter;
    if (!ms_allow_planning(context, result)) return MS_OK;
    struct ms_plan plan = {.maze = context->maze,
                           .options = options,
                           .examined = MS_NO_COUNT,
                           .stored = MS_NO_COUNT,
                           .keep_explored = options->keep_explored,
                           .diagonal = options->diagonal,
                           .cuts_corners = options->diagonal && options->cuts_corners,
                           .has_costs = solver->costs == MS_COSTS_MINIMIZED &&
                                        ms_has_nonuniform_costs(context->maze, options),
                           .emitter = emitter,
                           .memory = context->memory};
    if (emitter) ms_emit_step(emitter, plan.maze->start, "", 0, MS_STEP_NORMAL);
    plan.found = ms_maze_is_goal(plan.maze, plan.maze->start);
    enum ms_status status = plan.found ? MS_OK : solver->plan(&plan);
    if (status == MS_OK && plan.found && !MS_PUSH(&plan.route, '\0')) status = MS_NO_MEMORY;
    result->counts.visited = plan.examined;
    result->counts.stored = plan.stored;
    result->explored = plan.explored;
    if (plan.route_error) {
        result->verdict = MS_GAVE_UP;
        ms_result_set_stop_reason(result, MS_STOP_INVALID_ROUTE, plan.route_error);
    }
    if (status == MS_OK && plan.found) {
        transfer_plan(context, &plan, result);
    } else {
        ms_free(plan.route.items);
        ms_free(plan.half_steps);
    }
    result->counts.total = context->history.total_steps += result->counts.steps;
    return status == MS_OK ? MS_OK : ms_fail_out_of_memory(error);
}

const struct ms_solver_kind ms_planner_kind = {
    .run = run_planner, .default_score = NAN, .reuses_memory = true};
