#include "solve/options.h"

#include "solve/core/cost_model.h"

/*
 * The default step limit for a solver that may not terminate. It is sufficient for a random walk on
 * nearly any small maze, and bounds the run time to seconds unless MIN_STEPS_PER_CELL raises it.
 */
constexpr uint64_t DEFAULT_STEPS_PER_CELL = 1000;
constexpr uint64_t MAX_DEFAULT_STEPS = 1'000'000'000;
constexpr uint64_t MIN_STEPS_PER_CELL = 4;

static bool has_one_entry_point(const struct ms_solver *solver) {
    return !!solver->explore + !!solver->navigate + !!solver->plan + !!solver->kind == 1;
}

enum ms_status ms_algo_check(const struct ms_algo *algo, const struct ms_solve_options *options,
                             struct ms_error *error) {
    const struct ms_solver *solver = algo->solver;
    if (!solver || !solver->name || !has_one_entry_point(solver))
        return ms_fail(
            error, MS_BAD_ARGUMENT,
            "a solver needs a `name`, and exactly one of `explore`, `navigate` and `plan`");
    if (options && options->diagonal && !solver->moves_diagonally)
        return ms_fail(error, MS_BAD_ARGUMENT,
                       "%s cannot move diagonally; choose shortest, astar or fastest",
                       solver->name);
    if (options && options->diagonal && options->cuts_corners && solver->costs == MS_COSTS_MMS)
        return ms_fail(
            error, MS_BAD_ARGUMENT,
            "%s does not support --diagonal=any, because a mouse cannot pass through a corner; give plain --diagonal, or choose shortest or astar",
            solver->name);
    return options ? ms_validate_cost(options->turn_cost, error) : MS_OK;
}

enum ms_status ms_check_maze_support(const struct ms_maze *maze, const struct ms_solver *solver,
                                     const struct ms_solve_options *options,
                                     struct ms_error *error) {
    const bool uses_mms_costs = solver->costs == MS_COSTS_MMS;
    if (uses_mms_costs && ms_has_nonuniform_costs(maze, options))
        return ms_fail(
            error, MS_BAD_ARGUMENT,
            "%s uses the mms cost model, and supports neither weights nor --turn-cost; choose shortest or astar",
            solver->name);
    if (options->record && (int64_t)maze->rows * maze->cols > MS_MAX_RECORDED_CELLS)
        return ms_fail(error, MS_OVER_LIMIT,
                       "an HTML page or an animation is limited to %d cells; write a still image",
                       MS_MAX_RECORDED_CELLS);
    if (options->diagonal && options->cuts_corners && maze->has_thin_walls)
        return ms_fail(
            error, MS_BAD_ARGUMENT,
            "--diagonal=any needs walls that fill whole cells, but this maze has thin walls; give plain --diagonal with --algo=fastest");
    if (!options->diagonal || uses_mms_costs == maze->has_thin_walls) return MS_OK;
    return ms_fail(
        error, MS_BAD_ARGUMENT, "%s",
        uses_mms_costs
            ? "--diagonal with this solver needs thin walls, but this maze's walls fill whole cells; choose shortest or astar"
            : "this maze has thin walls; with --diagonal, use --algo=fastest");
}

static uint64_t get_default_step_limit(const struct ms_maze *maze, const struct ms_solver *solver) {
    if (!solver->may_not_finish) return UINT64_MAX;
    const uint64_t cell_count = (uint64_t)maze->rows * (uint64_t)maze->cols;
    const uint64_t limit =
        cell_count * (solver->steps_per_cell ? solver->steps_per_cell : DEFAULT_STEPS_PER_CELL);
    return MS_MAX(MS_MIN(limit, MAX_DEFAULT_STEPS), MIN_STEPS_PER_CELL * cell_count);
}

uint64_t ms_get_step_limit(const struct ms_maze *maze, const struct ms_solver *solver,
                           const struct ms_solve_options *options) {
    const uint64_t limit =
        options->max_steps ? options->max_steps : get_default_step_limit(maze, solver);
    /* One extra step lets the recorder detect that the run is too long. */
    return options->record ? MS_MIN(limit, MS_MAX_RECORDED_STEPS + 1U) : limit;
}
