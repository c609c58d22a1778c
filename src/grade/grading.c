/* Runs a grading: tests the solvers, computes their grades, and shrinks their failures. */
#include "grade/runner.h"
#include "grade/shrink.h"
#include "solve/trial.h"
#include "util/abbreviate.h"
#include "util/parallel_for.h"
#include "util/threads.h"
#include <math.h>
#include <stdlib.h>

constexpr size_t ALL_SUITES = SIZE_MAX;

enum ms_status ms_grading_open(const struct ms_grading_options *options,
                               struct ms_grading **grading, struct ms_error *error) {
    if (!options->algo_count) return ms_fail(error, MS_BAD_ARGUMENT, "a grading needs a solver");
    for (size_t i = 0; i < options->algo_count; i++)
        MS_TRY(ms_algo_check(&options->algos[i], &options->solve_options, error));
    if (!(*grading = calloc(1, sizeof **grading))) return ms_fail_out_of_memory(error);
    (*grading)->options = *options;
    (*grading)->options.jobs = ms_resolve_job_count(options->jobs);
    for (size_t i = options->algo_count; i--;)
        if (options->algos[i].solver->prints_route)
            (*grading)->route_program = options->algos[i].solver;
    return MS_OK;
}

static int compare_by_suite_and_size(const void *left, const void *right) {
    const struct ms_test_case *a = left, *b = right;
    if (a->suite_index != b->suite_index) return MS_COMPARE(a->suite_index, b->suite_index);
    return a->traits.floor_count != b->traits.floor_count
               ? MS_COMPARE(a->traits.floor_count, b->traits.floor_count)
               : MS_COMPARE(a->insertion_index, b->insertion_index);
}

static double compute_ratio(int64_t numerator, int64_t denominator) {
    return denominator ? (double)numerator / (double)denominator : NAN;
}

/* `suite_index` may be ALL_SUITES. */
static struct ms_test_stats compute_stats(const struct ms_grading *grading,
                                          const struct ms_solver *solver,
                                          const struct ms_test_result *solver_results,
                                          size_t suite_index) {
    struct ms_test_stats stats = {};
    int64_t steps[2] = {}, shortest[2] = {}, steps_before_second = 0;
    for (size_t i = 0; i < grading->test_cases.count; i++) {
        const struct ms_test_case *test_case = &grading->test_cases.items[i];
        const struct ms_test_result *result = &solver_results[i];
        if (suite_index != ALL_SUITES && test_case->suite_index != suite_index) continue;
        if (!ms_is_test_applicable(test_case, solver)) continue;
        stats.maze_count++;
        stats.seconds += result->seconds;
        stats.tried_count += result->verdict != MS_NOT_TRIED;
        stats.passed_count += result->verdict == MS_PASSED;
        for (size_t run = 0; run < 2 && result->steps[run]; run++) {
            steps[run] += result->steps[run];
            shortest[run] += test_case->traits.shortest;
        }
        if (result->steps[1]) steps_before_second += result->steps[0];
    }
    stats.ratio = compute_ratio(steps[0], shortest[0]);
    stats.second_ratio = compute_ratio(steps[1], shortest[1]);
    stats.gain = 1 - compute_ratio(steps[1], steps_before_second);
    return stats;
}

static void compute_grade(struct ms_grading *grading, size_t solver_index,
                          const struct ms_test_result *solver_results) {
    struct ms_suite_result *suite_results =
        grading->suite_results + solver_index * grading->suites.count;
    struct ms_grade *grade = &grading->grades[solver_index];
    const struct ms_solver *solver = grading->options.algos[solver_index].solver;
    *grade = (struct ms_grade){.algo = &grading->options.algos[solver_index],
                               .suite_results = suite_results,
                               .stats = compute_stats(grading, solver, solver_results, ALL_SUITES)};
    ms_algo_format_label(grade->algo, grade->name, sizeof grade->name);
    for (size_t i = 0; i < grading->suites.count; i++) {
        const struct ms_test_stats stats = suite_results[i].stats =
            compute_stats(grading, solver, solver_results, i);
        grade->passed_suite_count += stats.passed_count == stats.maze_count;
        if (stats.passed_count < stats.tried_count) continue;
        ms_failure_free(suite_results[i].failure); /* discard a failure after the abort */
        suite_results[i].failure = nullptr;
    }
}

static void label_grades(struct ms_grade *grades, size_t count) {
    struct ms_affixes affixes = {};
    for (size_t i = 0; i < count; i++)
        ms_affixes_add(&affixes, grades[i].name);
    for (size_t i = 0; i < count; i++)
        ms_abbreviate(&affixes, grades[i].name, grades[i].label);
}

struct shrink_context {
    const struct ms_grading *grading;
    const struct ms_test_result *test_results;
};

/* Shrinks the failure of the suite result at `index`, if it has one. */
static enum ms_status shrink_suite_failure(void *context, size_t index, unsigned,
                                           struct ms_error *error) {
    const struct ms_grading *grading = ((const struct shrink_context *)context)->grading;
    struct ms_failure **failure = &grading->suite_results[index].failure;
    if (!*failure) return MS_OK;
    const size_t solver_index = index / grading->suites.count,
                 suite_index = index % grading->suites.count;
    const struct ms_test_result *result = ((const struct shrink_context *)context)->test_results +
                                          solver_index * grading->test_cases.count;
    const struct ms_test_case *test_case = grading->test_cases.items;
    while (test_case->suite_index != suite_index || result->verdict != MS_FAILED)
        test_case++, result++;
    /* A program that sent no command failed independently of the maze. */
    if (result->process_failure != MS_PROCESS_FAILURE_STARTUP_EXIT &&
        result->process_failure != MS_PROCESS_FAILURE_STARTUP_TIMEOUT)
        MS_TRY(ms_shrink_failure(&grading->options.algos[solver_index],
                                 grading->options.solve_options, test_case, failure, error));
    (*failure)->maze_id = test_case->id;
    return MS_OK;
}

enum ms_status ms_grading_finish(struct ms_grading *grading, struct ms_report *report,
                                 struct ms_error *error) {
    const size_t solver_count = grading->options.algo_count, case_count = grading->test_cases.count,
                 suite_result_count = solver_count * grading->suites.count;
    if (!case_count) return ms_fail(error, MS_BAD_ARGUMENT, "there are no mazes to grade on");
    qsort(grading->test_cases.items, case_count, sizeof(struct ms_test_case),
          compare_by_suite_and_size);
    MS_AUTO_FREE struct ms_test_result *test_results =
        ms_alloc(solver_count * case_count * sizeof *test_results);
    grading->suite_results = ms_alloc(suite_result_count * sizeof *grading->suite_results);
    grading->grades = ms_alloc(solver_count * sizeof *grading->grades);
    if (!test_results || !grading->suite_results || !grading->grades)
        return ms_fail_out_of_memory(error);

    MS_TRY(ms_run_all_tests(grading, test_results, error));
    for (size_t i = 0; i < solver_count; i++)
        compute_grade(grading, i, test_results + i * case_count);
    label_grades(grading->grades, solver_count);
    *report = (struct ms_report){grading->suites.items, grading->suites.count, grading->grades,
                                 solver_count, grading->options.solve_options};
    struct shrink_context context = {grading, test_results};
    return ms_parallel_for((struct ms_parallel_loop){suite_result_count, grading->options.jobs, 1,
                                                     shrink_suite_failure, &context},
                           error);
}

void ms_grading_close(struct ms_grading *grading) {
    if (!grading) return;
    const size_t suite_count = grading->suites.count;
    for (size_t i = 0; grading->suite_results && i < grading->options.algo_count * suite_count; i++)
        ms_failure_free(grading->suite_results[i].failure);
    for (size_t i = 0; i < suite_count; i++)
        free((void *)grading->suites.items[i].name);
    for (size_t i = 0; i < grading->test_cases.count; i++)
        ms_maze_free(grading->test_cases.items[i].maze);
    ms_free(grading->suites.items);
    ms_free(grading->test_cases.items);
    ms_free(grading->suite_results);
    ms_free(grading->grades);
    free(grading);
}
