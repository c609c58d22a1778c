#include "grade/test_case.h"

#include <stdlib.h>
#include <string.h>

/*
 * The default step limit is five times the step count of a search that traverses each passage
 * twice.
 */
constexpr uint64_t BASE_STEP_LIMIT = 100;
constexpr uint64_t STEPS_PER_FLOOR_CELL = 20;

/* Records, for each cell, the move by which the robot last left it in the current run. */
struct exit_recorder {
    const struct ms_maze *maze;
    char *headings;
    struct ms_pos at;
};

static void record_step(void *context, const struct ms_event *event) {
    struct exit_recorder *recorder = context;
    const size_t cols = (size_t)recorder->maze->cols;
    if (event->kind == MS_EVENT_START)
        memset(recorder->headings, 0, (size_t)recorder->maze->rows * cols);
    if (event->kind == MS_EVENT_ADVANCE || event->kind == MS_EVENT_BACKTRACK)
        recorder->headings[ms_maze_get_cell_index(recorder->maze, recorder->at)] = *event->move;
    recorder->at = event->position;
}

void ms_failure_free(struct ms_failure *failure) {
    if (!failure) return;
    ms_maze_free(failure->maze);
    ms_result_free(&failure->result);
    ms_free(failure->headings);
    free(failure);
}

/* Returns MS_END if every run passes, or MS_OK at the first run that fails. */
static enum ms_status run_until_failure(struct ms_trial *trial, bool has_route,
                                        struct ms_test_result *test_result,
                                        struct ms_result *result, struct ms_error *error) {
    for (;;) {
        MS_TRY(ms_trial_run(trial, result, error));
        if (result->verdict == MS_UNSOLVABLE && has_route)
            stpcpy(result->reason, "it says that there is no route");
        if (result->verdict == MS_GAVE_UP && !*result->reason) stpcpy(result->reason, "it gave up");
        /* A solved run has a reason if a program failed on its way back to the start. */
        const bool reached_run_limit = result->verdict == MS_SOLVED && !result->process_failure &&
                                       result->run == MS_MAX_PROGRAM_RUNS;
        if (*result->reason && !reached_run_limit) return MS_OK;
        if (result->run <= MS_COUNT(test_result->steps))
            test_result->steps[result->run - 1] = result->counts.steps;
        ms_result_free(result);
    }
}

enum ms_status ms_run_test(const struct ms_algo *algo, struct ms_solve_options options,
                           const struct ms_maze *maze, struct ms_traits traits,
                           struct ms_test_result *test_result, struct ms_failure **failure,
                           struct ms_error *error) {
    struct exit_recorder recorder = {maze, ms_alloc((size_t)maze->rows * (size_t)maze->cols)};
    struct ms_failure *new_failure = calloc(1, sizeof *new_failure);
    struct ms_trial *trial = nullptr;
    const bool has_default_limit = !options.max_steps;
    if (has_default_limit)
        options.max_steps = BASE_STEP_LIMIT + STEPS_PER_FLOOR_CELL * (uint64_t)traits.floor_count;
    options.index = 1; /* the index of the maze in a single-maze file */
    options.observer = (struct ms_observer){record_step, &recorder};
    *test_result = (struct ms_test_result){MS_PASSED};
    *failure = nullptr;
    enum ms_status status = recorder.headings && new_failure
                                ? ms_trial_open(maze, algo, &options, &trial, error)
                                : ms_fail_out_of_memory(error);
    if (status == MS_OK)
        status = run_until_failure(trial, traits.flags & MS_HAS_ROUTE, test_result,
                                   &new_failure->result, error);
    ms_trial_close(trial);
    if (status != MS_OK) {
        ms_free(recorder.headings);
        free(new_failure);
        return status == MS_END ? MS_OK : status;
    }
    *test_result = (struct ms_test_result){MS_FAILED, new_failure->result.process_failure};
    new_failure->headings = recorder.headings;
    new_failure->floor_count = traits.floor_count;
    if (!has_default_limit || (uint64_t)new_failure->result.counts.steps >= options.max_steps)
        new_failure->max_steps = options.max_steps;
    *failure = new_failure;
    return MS_OK;
}
