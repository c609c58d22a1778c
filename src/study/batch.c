#include "study/batch.h"

#include "maze/maze.h"
#include "solve/trial.h"
#include "study/result_columns.h"
#include "util/abbreviate.h"
#include "util/parallel_for.h"
#include <stdlib.h>
#include <string.h>

/* Limits the memory of a batch, while giving each thread several milliseconds of work. */
constexpr uint64_t MAX_CELLS_PER_THREAD = 1 << 21;
constexpr size_t MAX_ROWS_PER_THREAD = 1 << 13;
constexpr size_t MIN_MAZES_PER_THREAD = 4;
/* With an external program, the batch size grows from one maze per thread to this limit, so that
 * the first failure of a slow program is reported early. */
constexpr size_t MAX_PROGRAM_MAZES_PER_THREAD = 32;
/* Chosen to balance the load while keeping contention for the next chunk low. */
constexpr size_t CHUNKS_PER_THREAD = 256;

/* The shared state of one ms_batch_flush(). Each task has its own slice of `rows`. */
struct batch_run {
    struct ms_batch *batch;
    const struct ms_recipe *recipe;
    size_t rows_per_task;
    struct ms_row *rows;
    char **reasons; /* per row: why the solver abandoned the run, if a callback for that is set */
    char options_text[MS_OPTIONS_SIZE];
};

static enum ms_status record_give_up(const struct batch_run *run, const struct ms_result *result,
                                     size_t row_index, struct ms_error *error) {
    char label[MS_LABEL_SIZE];
    if (result->process_failure == MS_PROCESS_FAILURE_STARTUP_EXIT)
        return ms_fail(error, MS_BAD_ARGUMENT, "'%s' ended before its first command: %s",
                       ms_elide_middle(result->algo, label, sizeof label), result->reason);
    if (!run->batch->collector->options.on_give_up) return MS_OK;
    run->reasons[row_index] = strdup(result->reason);
    return run->reasons[row_index] ? MS_OK : ms_fail_out_of_memory(error);
}

/* Stores a row for each run of `algo`, starting at `*row_index` and advancing it. `row` holds the
 * fields that the runs have in common. */
static enum ms_status run_solver(const struct batch_run *run, const struct ms_maze *maze,
                                 const struct ms_algo *algo, struct ms_row row, size_t *row_index,
                                 struct ms_error *error) {
    struct ms_solve_options options = run->batch->collector->options.solve_options;
    const int64_t shortest = row.counts.shortest, shortest_diagonals = row.shortest_diagonals;
    struct ms_trial *trial;
    struct ms_result result;
    enum ms_status status = MS_OK;
    options.index = row.maze_id.index;
    MS_TRY(ms_trial_open(maze, algo, &options, &trial, error));
    while (status == MS_OK && (status = ms_trial_run(trial, &result, error)) == MS_OK) {
        ms_result_free(&result);
        ms_row_set_result(&row, &result);
        row.counts.shortest = shortest;
        row.shortest_diagonals = shortest_diagonals;
        if (result.verdict == MS_GAVE_UP) status = record_give_up(run, &result, *row_index, error);
        run->rows[(*row_index)++] = row;
    }
    ms_trial_close(trial);
    return status == MS_END ? MS_OK : status;
}

/* Finds a route of minimum length with the moves that `options` allows, ignoring all costs. Between
 * thin walls, a length counts the cells that a route passes through, even with diagonal moves. */
static enum ms_status find_shortest_route(const struct ms_maze *maze,
                                          const struct ms_solve_options *options,
                                          struct ms_result *result, struct ms_error *error) {
    const struct ms_solve_options moves = {.diagonal = options->diagonal && !maze->has_thin_walls,
                                           .cuts_corners = options->cuts_corners};
    struct ms_maze unweighted = *maze;
    unweighted.weights = (struct ms_weights){};
    return ms_solve_optimally(&unweighted, &moves, result, error);
}

static enum ms_status run_task(void *context, size_t task_index, unsigned, struct ms_error *error) {
    const struct batch_run *run = context;
    const struct ms_collector *collector = run->batch->collector;
    const struct ms_study_options *options = &collector->options;
    struct ms_batch_task *task = &run->batch->tasks.items[task_index];
    struct ms_result shortest;
    if (!task->maze) {
        MS_TRY(ms_generate(run->recipe, task->maze_id.index, &task->maze, error));
        /* Adapt the maze to each program's input format, so that all solvers receive the same
         * maze. */
        for (size_t i = 0; i < options->algo_count; i++)
            MS_TRY(ms_adapt_maze_to_solver(options->algos[i].solver, &task->maze, error));
    }
    MS_TRY(find_shortest_route(task->maze, &options->solve_options, &shortest, error));
    ms_result_free(&shortest);
    struct ms_row row = {task->maze_id,
                         ms_maze_get_row_count(task->maze),
                         ms_maze_get_col_count(task->maze),
                         .counts = shortest.counts,
                         .shortest_diagonals = shortest.counts.diagonals,
                         .config = {run->recipe ? run->recipe->seed : options->solve_options.seed,
                                    run->options_text}};
    const size_t first_row_index = task_index * run->rows_per_task;
    size_t row_index = first_row_index;
    for (size_t i = 0; i < options->algo_count; i++) {
        row.algo = collector->accumulator.solvers.items[i].algo;
        MS_TRY(run_solver(run, task->maze, &options->algos[i], row, &row_index, error));
    }
    task->row_count = row_index - first_row_index;
    ms_maze_free(task->maze); /* after a failure, ms_batch_free() frees it */
    task->maze = nullptr;
    return MS_OK;
}

static enum ms_status solve_and_collect(struct batch_run *run, struct ms_error *error) {
    struct ms_collector *collector = run->batch->collector;
    const struct ms_study_options *options = &collector->options;
    const size_t task_count = run->batch->tasks.count,
                 chunk_size = task_count / options->jobs / CHUNKS_PER_THREAD + 1;
    MS_TRY(ms_parallel_for(
        (struct ms_parallel_loop){task_count, options->jobs, chunk_size, run_task, run}, error));

    for (size_t task_index = 0; task_index < task_count; task_index++) {
        const size_t first = task_index * run->rows_per_task,
                     count = run->batch->tasks.items[task_index].row_count;
        for (size_t i = first; i < first + count; i++)
            if (run->reasons[i])
                options->on_give_up(options->context, &run->rows[i], run->reasons[i]);
        MS_TRY(ms_collector_add_maze(collector, &run->rows[first], count, run->recipe != nullptr,
                                     error));
    }
    if (options->on_progress) options->on_progress(options->context, collector->maze_count);
    return MS_OK;
}

enum ms_status ms_batch_flush(struct ms_batch *batch, const struct ms_recipe *recipe,
                              struct ms_error *error) {
    if (!batch->tasks.count) return MS_OK;
    const struct ms_study_options *options = &batch->collector->options;
    const size_t rows_per_task = batch->collector->accumulator.max_rows_per_maze,
                 row_count = batch->tasks.count * rows_per_task;
    struct batch_run run = {batch, recipe, rows_per_task, malloc(row_count * sizeof *run.rows),
                            calloc(row_count, sizeof *run.reasons)};
    if (!recipe && options->read_options_text)
        ms_sanitize_text(run.options_text, sizeof run.options_text, options->read_options_text);
    ms_append_options(run.options_text, recipe, &options->solve_options);
    const enum ms_status status =
        run.rows && run.reasons ? solve_and_collect(&run, error) : ms_fail_out_of_memory(error);
    for (size_t i = 0; run.reasons && i < row_count; i++)
        if (run.reasons[i]) free(run.reasons[i]);
    free(run.rows);
    free(run.reasons);
    if (status == MS_OK) batch->tasks.count = batch->cell_count = 0;
    return status;
}

static bool is_batch_full(const struct ms_batch *batch) {
    const struct ms_collector *collector = batch->collector;
    const unsigned thread_count = collector->options.jobs;
    const size_t mazes_per_thread = batch->tasks.count / thread_count;
    if (batch->has_program && mazes_per_thread > MS_MIN(collector->maze_count / thread_count,
                                                        MAX_PROGRAM_MAZES_PER_THREAD))
        return true;
    if (mazes_per_thread * collector->accumulator.max_rows_per_maze >= MAX_ROWS_PER_THREAD)
        return true;
    return mazes_per_thread >= MIN_MAZES_PER_THREAD &&
           batch->cell_count / thread_count >= MAX_CELLS_PER_THREAD;
}

enum ms_status ms_batch_add_task(struct ms_batch *batch, struct ms_batch_task task,
                                 const struct ms_recipe *recipe, struct ms_error *error) {
    const bool has_solvers = batch->collector->options.algo_count;
    if (!has_solvers || !MS_PUSH(&batch->tasks, task)) {
        ms_maze_free(task.maze);
        return has_solvers ? ms_fail_out_of_memory(error)
                           : ms_fail(error, MS_BAD_ARGUMENT, "a study needs a solver");
    }
    batch->cell_count += (uint64_t)(recipe ? recipe->rows * recipe->cols
                                           : (int64_t)ms_maze_get_row_count(task.maze) *
                                                 ms_maze_get_col_count(task.maze));
    return is_batch_full(batch) ? ms_batch_flush(batch, recipe, error) : MS_OK;
}

void ms_batch_free(struct ms_batch *batch) {
    for (size_t i = 0; i < batch->tasks.count; i++)
        ms_maze_free(batch->tasks.items[i].maze);
    ms_free(batch->tasks.items);
}
