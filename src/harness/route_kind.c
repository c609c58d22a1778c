/* The solver kind for a program that prints a route. Each run writes the maze to a file, executes
 * the program, and validates its standard output. */
#include "harness/detour.h"
#include "harness/maze_file.h"
#include "maze/heading.h"
#include "solve/external/batch_execution.h"
#include "solve/external/program.h"
#include "solve/planner_kind.h"
#include "solve/trial.h"
#include "util/number_format.h"
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

/* The output limit allows for debug output and for one position per cell. */
constexpr size_t BASE_OUTPUT_LIMIT = 1 << 22;
constexpr size_t OUTPUT_LIMIT_PER_CELL = 64;
/* A result stores only the end of the output, where the answer is. */
constexpr size_t MAX_STORED_OUTPUT = 1 << 14;
/* The shell's exit statuses for a command that is not executable, and one that is not found. */
constexpr int STATUS_NOT_EXECUTABLE = 126;
constexpr int STATUS_NOT_FOUND = 127;

struct run {
    struct ms_run_context *context;
    struct ms_result *result;
    struct ms_error *error;
    struct ms_maze_file file;
    struct ms_batch_execution execution;
    struct ms_route_validation validation;
};

static size_t get_output_limit(const struct ms_maze *maze) {
    return BASE_OUTPUT_LIMIT + OUTPUT_LIMIT_PER_CELL * (size_t)maze->rows * (size_t)maze->cols;
}

/* Marks the run as failed, and stores the program's input, output and error log in the result. */
static enum ms_status report_failure(struct run *run, enum ms_stop_reason stop_reason,
                                     const char *reason) {
    struct ms_result *result = run->result;
    const ms_process_output *output = &run->execution.output;
    const struct ms_log *log = &run->execution.process.log;
    const size_t size = MS_MIN(output->count, MAX_STORED_OUTPUT);
    const bool is_log_in_reason = log->count == 1 && strstr(reason, ms_log_get_summary(log));
    result->verdict = MS_GAVE_UP;
    ms_result_set_stop_reason(result, stop_reason, reason);
    result->program_input = run->file.text;
    result->program_input_size = run->file.size;
    run->file.text = nullptr;
    result->program_output = ms_alloc(size + 1);
    if (!result->program_output) return ms_fail_out_of_memory(run->error);
    memcpy(result->program_output, output->items + output->count - size, size);
    if (!log->count || is_log_in_reason) return MS_OK;
    result->log = ms_log_join_lines(log);
    return result->log ? MS_OK : ms_fail_out_of_memory(run->error);
}

static enum ms_status report_exceeded_limit(struct run *run) {
    char reason[MS_REASON_SIZE], seconds[32];
    if (run->execution.output_status == MS_OUTPUT_TOO_LONG) {
        snprintf(reason, sizeof reason, "it printed more than %zu bytes",
                 get_output_limit(run->file.maze));
        return report_failure(run, MS_STOP_OUTPUT_LIMIT, reason);
    }
    snprintf(reason, sizeof reason, "it did not exit within %s s",
             ms_format_significant(seconds, sizeof seconds,
                                   ms_program_get_timeout(run->context->algo.solver), 6));
    run->result->process_failure = MS_PROCESS_FAILURE_TIMEOUT;
    return report_failure(run, MS_STOP_ANSWER_TIMEOUT, reason);
}

static bool has_blank_output(const struct ms_batch_execution *execution) {
    return strspn(execution->output.items, " \t\r\n") == execution->output.count;
}

/*
 * A nonzero exit status alone is not a crash: many programs return 1 after they print "no path".
 */
static bool has_crashed(const struct run *run) {
    const struct ms_batch_execution *execution = &run->execution;
    if (execution->wait_status == 0) return false;
    if (!WIFEXITED(execution->wait_status) || execution->process.log.count) return true;
    return has_blank_output(execution) || run->validation.status == MS_ANSWER_UNPARSABLE;
}

static enum ms_status report_crash(struct run *run) {
    const int status = run->execution.wait_status,
              exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    char reason[MS_REASON_SIZE];
    if (exit_status == STATUS_NOT_EXECUTABLE || exit_status == STATUS_NOT_FOUND)
        run->result->process_failure = MS_PROCESS_FAILURE_STARTUP_EXIT;
    return report_failure(run, ms_process_describe_exit(&run->execution.process, status, reason),
                          reason);
}

static enum ms_status report_unparsable_answer(struct run *run) {
    char reason[2 * MS_REASON_SIZE] = "it printed nothing", location[48] = "";
    if (run->validation.line)
        snprintf(location, sizeof location, " at line %" PRIu64, run->validation.line);
    if (!has_blank_output(&run->execution))
        snprintf(reason, sizeof reason, "its output cannot be parsed%s: %s", location,
                 run->validation.reason);
    return report_failure(run, MS_STOP_UNPARSABLE_ANSWER, reason);
}

/* Marks `run` as solved. If the answer is only a length, uses the moves of a shortest route. */
static enum ms_status accept_route(struct run *run) {
    const struct ms_route_validation *validation = &run->validation;
    struct ms_result *result = run->result;
    const struct ms_maze *maze = run->context->maze;
    char *moves = validation->moves;
    run->validation.moves = nullptr;
    if (!moves) {
        struct ms_result optimal;
        MS_TRY(ms_solve_optimally(maze, &run->context->options, &optimal, run->error));
        moves = optimal.moves;
        optimal.moves = nullptr;
        ms_result_free(&optimal);
    }
    size_t size = strlen(moves);
    const bool is_erased = validation->status == MS_ANSWER_OPTIMAL || validation->diagonals ||
                           ms_route_erase_loops(maze, moves, &size);
    moves[size] = '\0';
    ms_result_set_route(run->context, moves, size, result);
    result->counts.shortest = validation->shortest;
    if (validation->length != MS_NO_COUNT) result->counts.steps = validation->length;
    if (!isnan(validation->cost)) result->cost = validation->cost;
    return is_erased ? MS_OK : ms_fail_out_of_memory(run->error);
}

/* Emits the valid moves of a rejected route, and sets the result's `end` and `steps` from them. */
static void record_rejected_moves(struct run *run) {
    struct ms_result *result = run->result;
    for (const char *moves = run->validation.moves; moves && *moves;) {
        const struct ms_pos from = result->end;
        result->end = ms_route_consume_move(&moves, from);
        result->counts.steps++;
        if (run->context->emitter)
            ms_emit_step(run->context->emitter, result->end,
                         ms_headings[ms_get_heading_to(from, result->end)].letters,
                         (uint64_t)result->counts.steps, MS_STEP_NORMAL);
    }
}

static enum ms_status apply_validation(struct run *run, bool requires_shortest) {
    const struct ms_route_validation *validation = &run->validation;
    if (has_crashed(run)) return report_crash(run);
    /*
     * Treat empty output as unparsable, not as "no route": the program may have rejected its input.
     */
    if (validation->status == MS_ANSWER_UNPARSABLE || has_blank_output(&run->execution))
        return report_unparsable_answer(run);
    if (validation->status == MS_ANSWER_OPTIMAL ||
        (validation->status == MS_ANSWER_VALID && !requires_shortest))
        return validation->shortest == MS_NO_COUNT ? MS_OK : accept_route(run);
    record_rejected_moves(run);
    if (validation->status == MS_ANSWER_INVALID)
        return report_failure(run,
                              validation->error_kind == MS_ANSWER_ERROR_FALSE_NO_ROUTE
                                  ? MS_STOP_FALSE_NO_ROUTE
                                  : MS_STOP_WRONG_ANSWER,
                              validation->reason);
    char reason[MS_REASON_SIZE];
    MS_TRY(
        ms_describe_detour(run->file.maze, &run->context->options, validation, reason, run->error));
    return report_failure(run, MS_STOP_NOT_SHORTEST, reason);
}

static enum ms_status execute_and_validate(struct run *run) {
    const struct ms_solver *solver = run->context->algo.solver;
    const struct ms_route_program_options *options = ms_program_get_route_options(solver);
    const struct ms_solve_options *solve_options = &run->context->options;
    MS_TRY(ms_write_maze_file(run->context->maze, options->format, &run->file, run->error));
    const int error_code = ms_execute_on_maze_file(
        solver, run->file.text, run->file.size, get_output_limit(run->file.maze), &run->execution);
    if (error_code) return ms_fail_to_start(solver, error_code, run->error);
    if (run->execution.output_status != MS_OUTPUT_COMPLETE) return report_exceeded_limit(run);
    const ms_process_output *output = &run->execution.output;
    MS_TRY(ms_validate_answer(
        run->file.maze, solve_options,
        &(struct ms_answer_options){.expects_length = options->expects_length, .keep_moves = true},
        output->items, output->count, &run->validation, run->error));
    return apply_validation(run, options->requires_shortest);
}

static enum ms_status run_route_program(struct ms_run_context *context, struct ms_result *result,
                                        struct ms_error *error) {
    if (!ms_allow_planning(context, result)) return MS_OK;
    if (context->emitter)
        ms_emit_step(context->emitter, context->maze->start, "", 0, MS_STEP_NORMAL);
    struct run run = {context, result, error, .validation = {.cost = NAN}};
    /*
     * If the start is a goal, accept the empty route, because markers cannot represent that maze.
     */
    const enum ms_status status = ms_maze_is_goal(context->maze, context->maze->start)
                                      ? accept_route(&run)
                                      : execute_and_validate(&run);
    result->counts.total = context->history.total_steps += result->counts.steps;
    ms_maze_file_free(&run.file);
    ms_free(run.execution.output.items);
    ms_route_validation_free(&run.validation);
    return status;
}

static enum ms_status adapt_maze(const struct ms_solver *solver, const struct ms_maze *maze,
                                 struct ms_maze **adapted, struct ms_error *error) {
    return ms_sample_format_adapt(ms_program_get_route_options(solver)->format, maze, 0, adapted,
                                  error);
}

enum ms_status ms_route_program_create(const char *command, double timeout,
                                       const struct ms_route_program_options *options,
                                       struct ms_solver **solver, struct ms_error *error) {
    static const struct ms_solver_kind default_kind = {.run = run_route_program,
                                                       .default_score = NAN};
    static const struct ms_solver_kind sample_kind = {
        .run = run_route_program, .adapt_maze = adapt_maze, .default_score = NAN};
    if (!ms_has_maze_placeholder(command))
        return ms_fail(error, MS_BAD_ARGUMENT, "`command` must contain {maze}");
    const struct ms_solver prototype = {
        .summary = "a program that prints a route",
        .may_give_up = true,
        .moves_diagonally = true,
        .is_program = true,
        .prints_route = true,
        .kind = options && options->format ? &sample_kind : &default_kind,
    };
    return ms_program_create_from_prototype(&prototype, command, timeout, options, solver, error);
}
