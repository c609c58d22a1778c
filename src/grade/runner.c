#include "grade/runner.h"

#include "util/clock.h"
#include "util/parallel_for.h"
#include <pthread.h>
#include <string.h>

/* After this many consecutive timeouts, a program is assumed to time out on every maze. */
constexpr size_t MAX_CONSECUTIVE_TIMEOUTS = 3;

/* A task is one solver on one test case, and has the index of its result. */
struct test_runner {
    struct ms_grading *grading;
    size_t task_count;
    pthread_mutex_t lock; /* guards the suite results, and the two arrays below */
    struct ms_test_result *test_results;
    size_t *case_limits; /* by solver: how many test cases it runs before it is aborted */
};

static bool has_timed_out(const struct ms_test_result *result) {
    return result->process_failure == MS_PROCESS_FAILURE_TIMEOUT ||
           result->process_failure == MS_PROCESS_FAILURE_STARTUP_TIMEOUT;
}

/* True if a solver with these results is to run no test case after `case_index`. */
static bool should_abort_solver(const struct ms_test_result *solver_results, size_t case_index) {
    size_t timeout_count = 0;
    while (timeout_count <= case_index &&
           has_timed_out(&solver_results[case_index - timeout_count]))
        timeout_count++;
    return solver_results[case_index].process_failure == MS_PROCESS_FAILURE_STARTUP_EXIT ||
           timeout_count >= MAX_CONSECUTIVE_TIMEOUTS;
}

static bool has_earlier_failure_in_suite(const struct ms_grading *grading,
                                         const struct ms_test_result *solver_results,
                                         size_t case_index) {
    const struct ms_test_case *cases = grading->test_cases.items;
    for (size_t i = case_index; i-- && cases[i].suite_index == cases[case_index].suite_index;)
        if (solver_results[i].verdict == MS_FAILED) return true;
    return false;
}

/* Takes ownership of `failure`, which may be nullptr. */
static void store_result(struct test_runner *runner, size_t solver_index, size_t case_index,
                         struct ms_test_result result, struct ms_failure *failure) {
    const struct ms_grading *grading = runner->grading;
    struct ms_test_result *solver_results =
        runner->test_results + solver_index * grading->test_cases.count;
    size_t *case_limit = &runner->case_limits[solver_index];
    solver_results[case_index] = result;
    /* Results arrive in any order, so this one may complete a later sequence of timeouts. */
    for (size_t i = case_index; i < MS_MIN(case_index + MAX_CONSECUTIVE_TIMEOUTS, *case_limit); i++)
        if (should_abort_solver(solver_results, i)) *case_limit = i + 1;
    struct ms_suite_result *suite_result =
        &grading->suite_results[solver_index * grading->suites.count +
                                grading->test_cases.items[case_index].suite_index];
    const bool is_first =
        failure && !has_earlier_failure_in_suite(grading, solver_results, case_index);
    ms_failure_free(is_first ? suite_result->failure : failure);
    if (is_first) suite_result->failure = failure;
}

static enum ms_status run_task(void *context, size_t task_index, unsigned thread_index,
                               struct ms_error *error) {
    struct test_runner *runner = context;
    const struct ms_grading_options *options = &runner->grading->options;
    const size_t case_count = runner->grading->test_cases.count,
                 solver_index = task_index / case_count, case_index = task_index % case_count;
    pthread_mutex_lock(&runner->lock);
    const bool is_aborted = case_index >= runner->case_limits[solver_index];
    pthread_mutex_unlock(&runner->lock);
    if (is_aborted) return MS_OK;
    if (!thread_index && options->on_progress)
        options->on_progress(options->context, task_index, runner->task_count);

    const struct ms_test_case *test_case = &runner->grading->test_cases.items[case_index];
    if (!ms_is_test_applicable(test_case, options->algos[solver_index].solver)) return MS_OK;
    struct ms_test_result result;
    struct ms_failure *failure;
    const double start_time = ms_get_monotonic_seconds();
    MS_TRY(ms_run_test(&options->algos[solver_index], options->solve_options, test_case->maze,
                       test_case->traits, &result, &failure, error));
    result.seconds = ms_get_monotonic_seconds() - start_time;
    pthread_mutex_lock(&runner->lock);
    store_result(runner, solver_index, case_index, result, failure);
    pthread_mutex_unlock(&runner->lock);
    return MS_OK;
}

enum ms_status ms_run_all_tests(struct ms_grading *grading, struct ms_test_result *test_results,
                                struct ms_error *error) {
    const struct ms_grading_options *options = &grading->options;
    const size_t case_count = grading->test_cases.count,
                 task_count = case_count * options->algo_count;
    MS_AUTO_FREE size_t *case_limits = ms_alloc(options->algo_count * sizeof *case_limits);
    if (!case_limits) return ms_fail_out_of_memory(error);
    for (size_t i = 0; i < options->algo_count; i++)
        case_limits[i] = case_count;
    struct test_runner runner = {grading, task_count, PTHREAD_MUTEX_INITIALIZER, test_results,
                                 case_limits};
    MS_TRY(ms_parallel_for(
        (struct ms_parallel_loop){task_count, options->jobs, 1, run_task, &runner}, error));
    if (options->on_progress) options->on_progress(options->context, task_count, task_count);
    /*
     * Discard the results after a solver's abort, because the set of started tasks depends on
     * timing.
     */
    for (size_t i = 0; i < options->algo_count; i++)
        memset(test_results + i * case_count + case_limits[i], 0,
               (case_count - case_limits[i]) * sizeof *test_results);
    return MS_OK;
}
