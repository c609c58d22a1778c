#include "study/study.h"

#include "solve/trial.h"
#include "study/metric.h"
#include "util/threads.h"
#include <stdlib.h>

static enum ms_status add_solvers(struct ms_study *study, struct ms_error *error) {
    const struct ms_study_options *options = &study->collector.options;
    struct ms_accumulator *accumulator = &study->collector.accumulator;
    for (size_t i = 0; i < options->algo_count; i++) {
        const struct ms_algo *algo = &options->algos[i];
        MS_TRY(ms_algo_check(algo, &options->solve_options, error));
        const unsigned run_count = ms_get_run_count(algo, &options->solve_options);
        if (!run_count && !accumulator->metric->spans_runs)
            return ms_fail(
                error, MS_BAD_ARGUMENT,
                "--runs=all needs a metric that covers every run; add --by=total or --by=score, or give --runs=N");
        study->batch.has_program |= algo->solver->is_program;
        char name[MS_NAME_SIZE];
        ms_algo_format_label(algo, name, sizeof name);
        MS_TRY(ms_accumulator_add_solver(accumulator, name, 1,
                                         run_count ? run_count : MS_MAX_PROGRAM_RUNS, error));
    }
    return MS_OK;
}

enum ms_status ms_study_open(const struct ms_study_options *options, struct ms_study **study,
                             struct ms_error *error) {
    struct ms_study *new_study = calloc(1, sizeof *new_study);
    if (!new_study) return ms_fail_out_of_memory(error);
    struct ms_collector *collector = new_study->batch.collector = &new_study->collector;
    collector->accumulator.metric = options->metric ? options->metric : ms_metric_at(0);
    collector->options = *options;
    collector->options.jobs = ms_resolve_job_count(options->jobs);
    collector->options.solve_options.timed |= ms_is_time_metric(collector->accumulator.metric);
    const enum ms_status status = add_solvers(new_study, error);
    if (status == MS_OK)
        *study = new_study;
    else
        ms_study_close(new_study);
    return status;
}

enum ms_status ms_study_add_maze(struct ms_study *study, struct ms_maze_id maze_id,
                                 struct ms_maze *maze, struct ms_error *error) {
    return ms_batch_add_task(&study->batch, (struct ms_batch_task){maze_id, maze}, nullptr, error);
}

enum ms_status ms_study_add_class(struct ms_study *study, const struct ms_recipe *recipe,
                                  uint64_t skip, uint64_t count, struct ms_error *error) {
    MS_TRY(ms_recipe_validate(recipe, error));
    MS_TRY(ms_batch_flush(&study->batch, nullptr, error));
    for (uint64_t i = 1; i <= count; i++) {
        const struct ms_batch_task task = {{recipe->maze_class->name, skip + i}};
        MS_TRY(ms_batch_add_task(&study->batch, task, recipe, error));
    }
    return ms_batch_flush(&study->batch, recipe, error);
}

enum ms_status ms_study_check_parts(struct ms_study *study, uint64_t skip, uint64_t count,
                                    struct ms_error *error) {
    return ms_check_range_coverage(&study->merged_ranges, skip, count, error);
}

enum ms_status ms_study_finish(struct ms_study *study, struct ms_summary *summary,
                               struct ms_error *error) {
    MS_TRY(ms_batch_flush(&study->batch, nullptr, error));
    return ms_collector_finish(&study->collector, summary, error);
}

void ms_study_close(struct ms_study *study) {
    if (!study) return;
    ms_batch_free(&study->batch);
    ms_free_index_ranges(&study->merged_ranges);
    ms_collector_free(&study->collector);
    free(study);
}
