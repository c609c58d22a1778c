/* `mazesolve grade`: runs solvers on test suites of mazes, and shrinks their failures. */
#include "core/name_lists.h"
#include "files/failures.h"
#include "files/inputs.h"
#include "options/output_format.h"
#include "options/recipes.h"
#include "solving/solvers.h"
#include "terminal/progress.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

constexpr uint64_t DEFAULT_MAZES_PER_SUITE = 10;

static void report_progress(void *context, uint64_t done_count, uint64_t total_count) {
    struct progress *progress = context;
    progress->total_count = total_count;
    if (done_count < total_count)
        show_progress(progress, done_count);
    else
        show_progress_message(progress, "Shrinking any failures...");
}

static enum exit_code add_parsed_maze(void *grading, struct ms_maze_id id, struct ms_maze *maze,
                                      bool *should_stop) {
    struct ms_error error;
    const enum ms_status status = ms_grading_add_maze(grading, id, maze, &error);
    if (status == MS_BAD_INPUT) print_message("%s: %s, so it is left out", id.name, error.text);
    *should_stop = status != MS_OK && status != MS_BAD_INPUT;
    return *should_stop ? print_library_error(id.name, &error) : EXIT_OK;
}

static bool add_test_suites(const struct settings *settings, struct ms_grading *grading) {
    const uint64_t count = get_count(settings, DEFAULT_MAZES_PER_SUITE);
    struct ms_error error;
    if (!settings->operands.count && !settings->classes.count)
        return check_status(ms_grading_add_builtin_suites(grading, count, &error), &error);
    recipe_list recipes = {};
    bool is_added = make_recipes(settings, settings->classes, &recipes);
    for (size_t i = 0; is_added && i < recipes.count; i++)
        is_added = check_status(
            ms_grading_add_class(grading, &recipes.items[i], count, !settings->sizes.count, &error),
            &error);
    free(recipes.items);
    const struct maze_visitor visitor = {add_parsed_maze, grading, .takes_ownership = true};
    return is_added && (!settings->operands.count ||
                        visit_mazes(settings, settings->operands, &visitor) == EXIT_OK);
}

static enum exit_code run_test_suites(struct settings *settings, struct ms_grading *grading,
                                      struct progress *progress, struct writer *writer) {
    struct ms_report report;
    struct ms_error error;
    *progress = begin_progress(0, true);
    const enum ms_status status = ms_grading_finish(grading, &report, &error);
    clear_progress(progress);
    if (!check_status(status, &error)) return EXIT_ERROR;
    enum exit_code code =
        !settings->failures_directory || save_failures(settings, &report) ? EXIT_OK : EXIT_ERROR;
    for (size_t i = 0; i < report.grade_count; i++)
        if (report.grades[i].passed_suite_count < report.suite_count)
            code = combine_exit_codes(code, EXIT_NO_ROUTE);
    return combine_exit_codes(
        code,
        check_printed(writer, ms_print_report(writer->printer, &report, &error), nullptr, &error));
}

static bool check_options(const struct settings *settings) {
    const string_list paths = settings->operands;
    if (!settings->algos.count && !settings->robots.count && !settings->each)
        return fail_with(
            "say what to grade: --robot='python3 mine.py', --each='python3 {}' *.py, or --algo=wall");
    if (settings->each && !paths.count)
        return fail_with("--each needs the programs' files after it");
    for (size_t i = 0; settings->each && i < paths.count; i++)
        if (access(paths.items[i], F_OK) != 0)
            return fail_with("%s: %s", paths.items[i], strerror(errno));
    if (has_generator_options(settings) && !settings->classes.count)
        return fail_with("the trials generate their own mazes; to generate others, give --class");
    if (settings->resets_at_goal && settings->walks_back)
        return fail_with("choose one of --reset-at-goal and --walk-back");
    return settings->count || fail_with("--count=0 leaves no mazes to grade on");
}

/*
 * Appends `settings->maze_paths` to the operands. With --each, first removes the existing operands.
 */
static bool collect_maze_paths(struct settings *settings) {
    if (settings->each) settings->operands.count = 0;
    for (size_t i = 0; i < settings->maze_paths.count; i++)
        if (!APPEND(&settings->operands, settings->maze_paths.items[i])) return false;
    const bool uses_builtin_suites = !settings->operands.count && !settings->classes.count;
    if (uses_builtin_suites && (settings->start || settings->goals.count))
        return fail_with(
            "the trials choose their own endpoints; to choose others, give --class or files");
    return true;
}

static enum exit_code grade_solvers(struct settings *settings, algo_list algos,
                                    const struct ms_format_info *format) {
    struct progress progress = {};
    struct ms_grading_options options = {
        algos.items,     algos.count, get_solve_options(settings), (unsigned)settings->jobs,
        report_progress, &progress};
    options.solve_options.reset_at_goal = !settings->walks_back;
    options.solve_options.record = format->needs_recording;
    struct ms_grading *grading;
    struct writer writer;
    struct ms_error error;
    if (!check_status(ms_grading_open(&options, &grading, &error), &error)) return EXIT_ERROR;
    enum exit_code code = EXIT_ERROR;
    if (add_test_suites(settings, grading) &&
        (!settings->failures_directory || create_directory(settings->failures_directory)) &&
        open_writer(settings->output, format, nullptr, &writer))
        code = close_writer(&writer, run_test_suites(settings, grading, &progress, &writer));
    ms_grading_close(grading);
    return code;
}

static enum exit_code run_grade(struct settings *settings) {
    algo_list algos = {};
    const struct ms_format_info *format = choose_format(settings);
    const bool is_ready = format && check_options(settings) &&
                          make_algos(settings, (string_list){}, &algos) &&
                          collect_maze_paths(settings);
    const enum exit_code code = is_ready ? grade_solvers(settings, algos, format) : EXIT_ERROR;
    free_algos(&algos);
    return code;
}

static void print_name_lists(void) {
    puts("\nTrials:");
    for (size_t i = 0; ms_get_test_suite(i); i++)
        print_list_entry(ms_get_test_suite(i)->name, ms_get_test_suite(i)->summary);
    print_format_list(MS_PRINT_REPORTS);
    puts("\nExit status: 0 all pass, 1 a solver fails, 2 bad usage or input.");
}

const struct command grade_command = {
    .id = GRADE,
    .name = "grade",
    .usage = "grade [OPTIONS] [FILE...]",
    .summary = "Test solvers on many mazes, and find the smallest that breaks each.",
    .examples =
        "  mazesolve grade --each='python3 {} {maze}' --like=sample.txt --shortest students/*.py\n"
        "  mazesolve grade --robot='python3 mine.py'\n"
        "  mazesolve grade --each='python3 {}' students/*.py --forbid=position,goal -o marks.csv\n"
        "  mazesolve grade --robot=./mouse --class=micromouse --failures=failed\n"
        "  mazesolve grade --algo=wall\n",
    .record_kind = MS_PRINT_REPORTS,
    .reads_files = true,
    .print_name_lists = print_name_lists,
    .run = run_grade,
};
