#include "solving/runner.h"

bool can_continue(const struct runner *runner) {
    return !runner->writer.has_failed && !runner->animation.has_quit;
}

static void free_pending_results(struct runner *runner) {
    while (runner->pending_results.count)
        ms_result_free(&runner->pending_results.items[--runner->pending_results.count]);
}

static enum exit_code print_pending_results(struct runner *runner, struct ms_maze_id id,
                                            const struct ms_maze *maze) {
    struct ms_error error;
    const enum ms_status status =
        ms_print_results(runner->writer.printer, id, maze, runner->pending_results.items,
                         runner->pending_results.count, &error);
    free_pending_results(runner);
    const enum exit_code code = check_printed(&runner->writer, status, id.name, &error);
    runner->writer.has_failed |= code != EXIT_OK;
    return code;
}

/* Executes the trial's next run, and appends its result to `runner->pending_results`. */
static const struct ms_result *execute_run(struct runner *runner, const char *maze_name,
                                           const struct ms_maze *maze,
                                           const struct ms_solver *solver, struct ms_trial *trial) {
    auto results = &runner->pending_results;
    if (!reserve_item(&results->items, results->count, sizeof *results->items)) return nullptr;
    const bool is_animated = runner->animation.speed > 0;
    if (is_animated) flush_writer(&runner->writer);
    if (is_animated && !begin_animation(&runner->animation, maze, solver)) {
        runner->animation.has_quit = true;
        return nullptr;
    }
    struct ms_error error;
    const enum ms_status status = ms_trial_run(trial, &results->items[results->count], &error);
    if (is_animated) end_animation(&runner->animation, status == MS_OK);
    if (status == MS_OK) return &results->items[results->count++];
    print_library_error(maze_name, &error);
    return nullptr;
}

/* Prints why a program was stopped, unless the output format shows that. */
static void explain_program_stop(const struct runner *runner, struct ms_maze_id id,
                                 const struct ms_maze *maze, const struct ms_result *result) {
    const bool is_hidden = result->verdict == MS_SOLVED || (result->verdict == MS_GAVE_UP &&
                                                            !runner->writer.format->prints_reasons);
    if (!*result->reason || !is_hidden) return;
    print_stop_reason(&(struct ms_row){id, ms_maze_get_row_count(maze), ms_maze_get_col_count(maze),
                                       result->algo, .verdict = result->verdict},
                      result->reason);
    print_program_log(result->log);
}

static enum exit_code run_trial(struct runner *runner, struct ms_maze_id id,
                                const struct ms_maze *maze, const struct ms_query *query,
                                const struct ms_solver *solver, struct ms_trial *trial) {
    static const enum exit_code exit_codes[] = {
        [MS_SOLVED] = EXIT_OK, [MS_UNSOLVABLE] = EXIT_NO_ROUTE, [MS_GAVE_UP] = EXIT_GAVE_UP};
    enum exit_code code = EXIT_OK;
    for (bool is_last_run = false; !is_last_run && can_continue(runner);) {
        const struct ms_result *result = execute_run(runner, id.name, maze, solver, trial);
        if (!result) return EXIT_ERROR;
        is_last_run = result->run == result->runs;
        code = combine_exit_codes(code, exit_codes[result->verdict]);
        runner->match_count += query && is_last_run && ms_query_matches(query, result);
        if (solver->is_program) explain_program_stop(runner, id, maze, result);
        if (!runner->writer.format->is_graphical)
            code = combine_exit_codes(code, print_pending_results(runner, id, maze));
        /* Flush after each result of an external program, because its runs are slow. */
        if (solver->is_program) flush_writer(&runner->writer);
    }
    return code;
}

enum exit_code solve_maze(struct runner *runner, struct ms_maze_id id, const struct ms_maze *maze,
                          const struct ms_query *query, struct ms_trial **trials) {
    const bool is_image = runner->writer.format->is_graphical;
    enum exit_code code = EXIT_OK;
    runner->options.index = id.index += runner->index_offset;
    for (size_t i = 0; i < runner->algos.count && can_continue(runner); i++) {
        const struct ms_algo *algo = &runner->algos.items[i];
        struct ms_trial *trial = query ? trials[i] : nullptr;
        struct ms_error error;
        const enum ms_status status =
            query ? ms_trial_aim(trial, query->start, query->goal, id.index, &error)
                  : ms_trial_open(maze, algo, &runner->options, &trial, &error);
        code = combine_exit_codes(
            code, status == MS_OK ? run_trial(runner, id, maze, query, algo->solver, trial)
                                  : print_maze_error(id.name, &error));
        reset_animation(&runner->animation);
        if (!query) ms_trial_close(trial);
        if (is_image && is_error(code)) { /* skip the image if a solver had an error */
            free_pending_results(runner);
            runner->writer.has_failed = true;
            return EXIT_ERROR;
        }
    }
    return is_image ? combine_exit_codes(code, print_pending_results(runner, id, maze)) : code;
}
