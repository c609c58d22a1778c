/* Tests the grading of a correct controller, and of controllers with one injected bug each. */
#include "grade/same_failure.h"
#include "grade/traits.h"
#include "support/support.h"

#define ALL_RULES_BUT_VISITED                                                                      \
    (1U << MS_RULE_POSITION | 1U << MS_RULE_GOAL | 1U << MS_RULE_SIZE | 1U << MS_RULE_CRASHES)

static const struct ms_solve_options strict_options = {
    .seed = 1, .index = 1, .runs = 2, .forbidden = ALL_RULES_BUT_VISITED, .reset_at_goal = true};

struct fixture {
    struct ms_solver *program;
    struct ms_algo algo;
    struct ms_grading *grading;
    struct ms_report report;
};

static void run_grading(const char *command, double timeout, uint64_t count, unsigned jobs,
                        struct fixture *fixture) {
    assert_ok(ms_program_create(command, timeout, &fixture->program, &error));
    fixture->algo = (struct ms_algo){fixture->program};
    assert_ok(ms_grading_open(&(struct ms_grading_options){&fixture->algo, 1, strict_options, jobs},
                              &fixture->grading, &error));
    assert_ok(ms_grading_add_builtin_suites(fixture->grading, count, &error));
    assert_ok(ms_grading_finish(fixture->grading, &fixture->report, &error));
}

static void free_fixture(struct fixture *fixture) {
    ms_grading_close(fixture->grading);
    ms_program_free(fixture->program);
}

static const struct ms_failure *find_failure(const struct ms_report *report,
                                             const char *suite_name) {
    size_t i = 0;
    while (strcmp(report->suites[i].name, suite_name) != 0)
        i++;
    return report->grades->suite_results[i].failure;
}

/* Writes and reparses `failure->maze`, and asserts that `algo` fails on the parsed maze. */
static void check_fails_again(const struct ms_algo *algo, struct ms_solve_options options,
                              const struct ms_failure *failure) {
    struct text_buffer text = {};
    assert_ok(write_maze(failure->maze,
                         ms_maze_get_wall_kind(failure->maze) == MS_WALLS_THIN ? "lines" : "text",
                         &text));
    struct ms_maze *maze = parse_maze(text.text);
    struct ms_trial *trial;
    struct ms_result result = {};
    assert_mazes_equal(maze, failure->maze);
    assert_true(solve_for_counts(maze, "bfs").length > 0);
    options.max_steps = failure->max_steps;
    assert_ok(ms_trial_open(maze, algo, &options, &trial, &error));
    do {
        ms_result_free(&result);
        assert_ok(ms_trial_run(trial, &result, &error));
    } while (result.verdict == MS_SOLVED);
    assert_string_equal(result.reason, failure->result.reason);
    ms_result_free(&result);
    ms_trial_close(trial);
    ms_maze_free(maze);
    free(text.text);
}

static const struct planted_bug {
    const char *name, *suite_name, *reason;
    unsigned trait; /* the trait flag that the shrunk maze must retain */
    const char *passed_suite_name;
} planted_bugs[] = {
    {"two-exits", "corridor", "exited with status 0", MS_STARTS_IN_CORRIDOR, "dead-end"},
    {"two-branches", "crossroads", "exited with status 0", MS_HAS_CROSSROADS, "long"},
    {"never-behind", "dead-end", "exited with status 0", MS_STARTS_IN_DEAD_END},
    {"loops-for-ever", "loops", "reached the limit", MS_HAS_LOOP, "perfect"},
    {"dies-on-loop", "voids", "status 1: Error: I have been here before", MS_HAS_VOID, "junction"},
    {"blind", "perfect", "drove into a wall, which is forbidden", MS_HAS_ROUTE},
    {"peeks", "junction", "asked where it is, which is forbidden ('getPosition')",
     MS_STARTS_AT_JUNCTION, "long"},
    {"small-stack", "long", "stack overflow", MS_HAS_ROUTE},
    {"rushes", "next-door", "exited with status 0", MS_STARTS_NEXT_TO_GOAL},
    {"stale-heading", "long", "drove into a wall", MS_HAS_ROUTE},
};

static void test_detects_planted_bug(void **row) {
    const struct planted_bug *planted_bug = *row;
    struct text_buffer command = {};
    struct fixture fixture;
    struct ms_traits traits;
    append_text(&command, "exec '%s' %s", PLANTED_PATH, planted_bug->name);
    run_grading(command.text, 60, 10, 0, &fixture);
    const struct ms_failure *failure = find_failure(&fixture.report, planted_bug->suite_name);
    assert_non_null(failure);
    if (!strstr(failure->result.reason, planted_bug->reason))
        fail_msg("%s", failure->result.reason);
    assert_ok(ms_compute_traits(failure->maze, &strict_options, &traits, &error));
    assert_in_range(traits.floor_count, 2, 13); /* the shrunk maze has at most 13 floor cells */
    assert_true(traits.flags & planted_bug->trait);
    assert_true(failure->is_repeatable && !failure->is_budget_exhausted);
    check_fails_again(&fixture.algo, strict_options, failure);
    if (planted_bug->passed_suite_name)
        assert_null(find_failure(&fixture.report, planted_bug->passed_suite_name));
    free_fixture(&fixture);
    free(command.text);
}

static void test_correct_program_passes(void **) {
    struct fixture fixture;
    run_grading("exec '" PLANTED_PATH "'", 60, 10, 0, &fixture);
    assert_int_equal(fixture.report.grades->passed_suite_count, fixture.report.suite_count);
    assert_int_equal(fixture.report.grades->stats.passed_count, 110);
    assert_true(fixture.report.grades->stats.gain == 0);
    free_fixture(&fixture);
}

static void test_aborts_program_that_cannot_run(void **) {
    const struct {
        const char *command;
        double timeout;
        uint64_t tried;
    } cases[] = {{"./no-such-program", 60, 1}, {"echo hello", 60, 1}, {"sleep 100", 0.02, 3}};
    for (size_t i = 0; i < MS_COUNT(cases); i++) {
        struct fixture fixture;
        run_grading(cases[i].command, cases[i].timeout, 2, 8, &fixture);
        assert_int_equal(fixture.report.grades->stats.tried_count, cases[i].tried);
        assert_null(fixture.report.grades->suite_results->failure->maze);
        assert_null(fixture.report.grades->suite_results[2].failure);
        free_fixture(&fixture);
    }
}

/* The program uses a directory as a flag, to fail on every second start. */
static void test_reports_nondeterministic_program(void **) {
    char directory[] = "/tmp/mazesolve-XXXXXX";
    struct text_buffer command = {};
    struct fixture fixture;
    assert_non_null(mkdtemp(directory));
    append_text(&command, "echo wallFront; read r; rmdir %s 2>&- || { mkdir %s; exec '%s'; }",
                directory, directory, PLANTED_PATH);
    run_grading(command.text, 60, 1, 1, &fixture);
    assert_false(find_failure(&fixture.report, "perfect")->is_repeatable);
    free_fixture(&fixture);
    remove(directory);
    free(command.text);
}

static void test_report_is_independent_of_thread_count(void **) {
    struct text_buffer texts[2] = {{0}};
    for (unsigned i = 0; i < 2; i++) {
        struct fixture fixture;
        struct ms_printer *printer;
        run_grading("exec '" PLANTED_PATH "' two-exits", 60, 3, 1 + 6 * i, &fixture);
        assert_ok(ms_printer_open(ms_format_at(MS_PRINT_REPORTS, 0), make_text_sink(&texts[i]),
                                  nullptr, &printer, &error));
        assert_ok(ms_print_report(printer, &fixture.report, &error));
        assert_ok(ms_printer_close(printer, &error));
        free_fixture(&fixture);
    }
    assert_string_equal(texts[0].text, texts[1].text);
    free(texts[0].text);
    free(texts[1].text);
}

/* The inputs are tile and thin-wall mazes with no outer wall and several goals. */
static void test_shrunk_maze_still_fails(void **) {
    struct ms_random random = {15};
    struct ms_algo wall;
    unsigned failures = 0;
    assert_ok(ms_algo_parse("wall", &wall, &error));
    for (unsigned i = 0; i < 400; i++) {
        const int32_t rows = draw_random_int(&random, 1, 24),
                      cols = draw_random_int(&random, 2, 24);
        struct ms_maze *maze =
            make_random_maze(&random, rows, cols, i % 2 ? MS_WALLS_THIN : MS_WALLS_TILES, 0.75);
        struct ms_grading *grading;
        struct ms_report report;
        randomize_endpoints(maze, &random, 1 + i % 3);
        assert_ok(
            ms_grading_open(&(struct ms_grading_options){&wall, 1, {.seed = 1}}, &grading, &error));
        const enum ms_status status =
            ms_grading_add_maze(grading, (struct ms_maze_id){"-", 1}, maze, &error);
        if (status != MS_BAD_INPUT) assert_ok(ms_grading_finish(grading, &report, &error));
        if (status != MS_BAD_INPUT && report.grades->suite_results->failure) {
            failures++;
            assert_in_range(report.grades->suite_results->failure->floor_count, 2, 30);
            check_fails_again(&wall, (struct ms_solve_options){},
                              report.grades->suite_results->failure);
        }
        ms_grading_close(grading);
    }
    assert_in_range(failures, 40, 400);
}

static void test_groups_equivalent_failures(void **) {
    const struct ms_result key = {.reason = "it exited with status 1: KeyError: (3, -4)"};
    assert_true(ms_is_same_failure(
        &key, &(struct ms_result){.reason = "it exited with status 1: KeyError: 'up'"}));
    assert_false(ms_is_same_failure(
        &key, &(struct ms_result){.reason = "it exited with status 1: IndexError"}));
    assert_false(
        ms_is_same_failure(&key, &(struct ms_result){.reason = "it exited with status 0"}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_correct_program_passes),
        cmocka_unit_test(test_aborts_program_that_cannot_run),
        cmocka_unit_test(test_reports_nondeterministic_program),
        cmocka_unit_test(test_report_is_independent_of_thread_count),
        cmocka_unit_test(test_shrunk_maze_still_fails),
        cmocka_unit_test(test_groups_equivalent_failures),
    };
    return run_table_tests(planted_bugs, test_detects_planted_bug) +
               cmocka_run_group_tests(tests, nullptr, nullptr) !=
           0;
}
