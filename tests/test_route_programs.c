/* Tests programs that read a maze file and print a route: their answers, limits and cleanup, and
 * the grading of injected bugs. */
#include "maze/maze.h"
#include "support/support.h"
#include <dirent.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* The shortest route is RR. The detour is DDRRUU. */
static const char ring_maze[] = "#####\n#S.E#\n#.#.#\n#...#\n#####\n";
static const char unsolvable_maze[] = "#####\n#S#E#\n#.#.#\n#####\n";
static const char matrix_sample[] = "3 4\n0 0 1 0\n1 0 0 0\n1 1 1 0\n";

static char temporary_directory[] = "/tmp/test_route_programs-XXXXXX";

static size_t count_temporary_entries(void) {
    DIR *directory = opendir(temporary_directory);
    size_t count = 0;
    if (!directory) abort();
    for (const struct dirent *entry; (entry = readdir(directory));)
        count += *entry->d_name != '.';
    closedir(directory);
    return count;
}

static struct ms_result run_program(const char *command, double timeout, const char *maze_text,
                                    struct ms_route_program_options options) {
    struct ms_maze *maze = parse_maze(maze_text);
    struct ms_solver *program;
    struct ms_trial *trial;
    struct ms_result result;
    assert_ok(ms_route_program_create(command, timeout, &options, &program, &error));
    assert_ok(ms_trial_open(maze, &(struct ms_algo){program}, nullptr, &trial, &error));
    assert_ok(ms_trial_run(trial, &result, &error));
    if (result.verdict == MS_SOLVED) assert_valid_route(maze, &result);
    ms_trial_close(trial);
    ms_program_free(program);
    ms_maze_free(maze);
    return result;
}

static const struct answer_case {
    const char *name, *command;
    enum ms_stop_reason stop_reason;
    const char *reason; /* a substring of the expected reason */
    struct ms_route_program_options options;
    const char *maze;
    int64_t steps;
    double timeout;
} answer_cases[] = {
    {"file as an argument", "grep -q 'S E' {maze} && echo RR", .steps = 2},
    {"file as standard input", "grep -q 'S E' < {maze} && echo RR", .steps = 2},
    {"placeholder in quotes", "test -f '{maze}' -a -f \"{maze}\" && echo RR", .steps = 2},
    {"shell variable", "maze=RR; : {maze}; echo ${maze}", .steps = 2},
    {"extension", "case {maze} in *.csv) echo RR; esac", .options.extension = "csv", .steps = 2},
    {"invalid extension", "case {maze} in *.txt) echo RR; esac", .options.extension = "a b",
     .steps = 2},
    {"empty standard input", "cat; echo RR # {maze}", .steps = 2},
    {"no final newline", "printf RR # {maze}", .steps = 2},
    {"background child", "sleep 100 & echo RR # {maze}", .steps = 2},
    {"files beside the maze", "mkdir -p {maze}.d/a && touch {maze}.d/a/b && echo RR", .steps = 2},
    {"detour", "echo DDRRUU # {maze}", .steps = 6},
    {"walk with a dead end", "echo DURR # {maze}", .steps = 4},
    {"detour refused",
     "echo RLDDRRUU # {maze}",
     MS_STOP_NOT_SHORTEST,
     "length 8, but the shortest has length 2; move 2 (L, from 1,2)",
     {.requires_shortest = true}},
    {"wall", "echo RD # {maze}", MS_STOP_WRONG_ANSWER, "move 2"},
    {"length", "echo 2 # {maze}", .options.expects_length = true, .steps = 2},
    {"wrong length", "echo 6 # {maze}", MS_STOP_WRONG_ANSWER, .options.expects_length = true},
    {"false no route", "echo - # {maze}", MS_STOP_FALSE_NO_ROUTE},
    {"true no route", "echo - # {maze}", MS_STOP_NO_ROUTE, .maze = unsolvable_maze},
    {"no route with status 1", "echo -; exit 1 # {maze}", MS_STOP_NO_ROUTE,
     .maze = unsolvable_maze},
    {"silent failure", "exit 1 # {maze}", MS_STOP_EXITED, "status 1", .maze = unsolvable_maze},
    {"error after the answer", "echo RR; echo bad {maze} >&2; exit 1", MS_STOP_EXITED,
     "status 1: bad maze.txt"},
    {"signal", "echo RR; kill -USR1 $$ # {maze}", MS_STOP_SIGNALED},
    {"no output", "true {maze}", MS_STOP_UNPARSABLE_ANSWER, "it printed nothing"},
    {"other output", "echo hello # {maze}", MS_STOP_UNPARSABLE_ANSWER, "cannot be parsed"},
    {"endless output", "yes {maze}", MS_STOP_OUTPUT_LIMIT, "more than 4195904 bytes"},
    {"timeout", "echo RR; sleep 100 # {maze}", MS_STOP_ANSWER_TIMEOUT, "0.2 s", .timeout = 0.2},
};

static void test_validates_answer(void **state) {
    const struct answer_case *row = *state;
    struct ms_result result = run_program(row->command, row->timeout > 0 ? row->timeout : 60,
                                          row->maze ? row->maze : ring_maze, row->options);
    if (result.stop_reason != row->stop_reason ||
        (row->reason && !strstr(result.reason, row->reason)))
        fail_msg("stop reason %d: %s", result.stop_reason, result.reason);
    if (row->steps) assert_int_equal(result.counts.steps, row->steps);
    assert_int_equal(result.program_input != nullptr, result.verdict == MS_GAVE_UP);
    assert_int_equal(count_temporary_entries(), 0);
    ms_result_free(&result);
}

static void wait_for_entry_count(size_t expected_count) {
    for (int i = 0; i < 3000 && count_temporary_entries() != expected_count; i++)
        usleep(10'000);
    assert_int_equal(count_temporary_entries(), expected_count);
}

static void test_removes_file_if_caller_is_killed(void **) {
    const pid_t pid = fork();
    if (pid == 0) {
        run_program("sleep 100 # {maze}", 60, ring_maze, (struct ms_route_program_options){});
        _exit(0);
    }
    assert_true(pid > 0);
    wait_for_entry_count(1);
    kill(pid, SIGKILL);
    waitpid(pid, nullptr, 0);
    wait_for_entry_count(0);
}

static const struct planted_bug {
    const char *name, *bug, *sample;
    const char *suite_name; /* the suite expected to fail; nullptr if all suites pass */
    enum ms_stop_reason stop_reason;
    const char *passed_suite_name;
} planted_bugs[] = {
    {"correct, with markers", "none"},
    {"correct, with corners", "none", matrix_sample},
    {"route that is not shortest", "depth-first", nullptr, "voids", MS_STOP_NOT_SHORTEST,
     "perfect"},
    {"rows and columns swapped in the output", "swapped-output", nullptr, "perfect",
     MS_STOP_WRONG_ANSWER, "no-route"},
    {"rows and columns swapped in the size", "swapped-size", matrix_sample, "perfect",
     MS_STOP_EXITED},
    {"off by one at the edge", "off-by-one", matrix_sample, "perfect", MS_STOP_FALSE_NO_ROUTE,
     "no-route"},
    {"crash without a route", "assumes-route", matrix_sample, "no-route", MS_STOP_EXITED, "loops"},
};

static const struct ms_failure *find_failure(const struct ms_report *report,
                                             const char *suite_name) {
    for (size_t i = 0; i < report->suite_count; i++)
        if (strcmp(report->suites[i].name, suite_name) == 0)
            return report->grades->suite_results[i].failure;
    fail_msg("there is no suite %s", suite_name);
    return nullptr;
}

static void check_report(const struct planted_bug *row, const struct ms_report *report) {
    if (row->passed_suite_name) assert_null(find_failure(report, row->passed_suite_name));
    if (!row->suite_name) {
        assert_int_equal(report->grades->passed_suite_count, report->suite_count);
        /* A format with corner endpoints omits the suites "junction", "goal-in-void" and
         * "next-door". */
        assert_int_equal(report->suite_count, row->sample ? 9 : 12);
        return;
    }
    const struct ms_failure *failure = find_failure(report, row->suite_name);
    assert_non_null(failure);
    if (failure->result.stop_reason != row->stop_reason) fail_msg("%s", failure->result.reason);
    assert_in_range(ms_bitmap_count_set_bits(&failure->maze->open), 2, 15);
    assert_true(failure->is_repeatable);
    if (!row->sample) return;
    const struct ms_maze *maze = failure->maze;
    char size_line[32];
    snprintf(size_line, sizeof size_line, "%d %d\n0", maze->rows, maze->cols);
    assert_memory_equal(failure->result.program_input, size_line, strlen(size_line));
    assert_true(ms_pos_equals(maze->start, (struct ms_pos){0, 0}));
    assert_true(ms_maze_is_goal(maze, (struct ms_pos){maze->rows - 1, maze->cols - 1}));
}

static void test_detects_planted_bug(void **state) {
    const struct planted_bug *row = *state;
    struct ms_sample_format *format = nullptr;
    struct text_buffer command = {};
    struct ms_solver *program;
    struct ms_grading *grading;
    struct ms_report report;
    if (row->sample)
        assert_ok(ms_sample_format_read_memory(row->sample, strlen(row->sample), nullptr, &format,
                                               &error));
    append_text(&command, "exec python3 -IS '%s/tests/robots/print_route.py' %s {maze}",
                SOURCE_DIRECTORY, row->bug);
    assert_ok(ms_route_program_create(
        command.text, 60, &(struct ms_route_program_options){format, .requires_shortest = true},
        &program, &error));
    const struct ms_algo algo = {program};
    assert_ok(
        ms_grading_open(&(struct ms_grading_options){&algo, 1, {.seed = 1}}, &grading, &error));
    assert_ok(ms_grading_add_builtin_suites(grading, 3, &error));
    assert_ok(ms_grading_finish(grading, &report, &error));
    check_report(row, &report);
    ms_grading_close(grading);
    ms_program_free(program);
    ms_sample_format_free(format);
    free(command.text);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_removes_file_if_caller_is_killed)};
    if (!mkdtemp(temporary_directory) || setenv("TMPDIR", temporary_directory, 1) != 0) return 1;
    const int failure_count = run_table_tests(answer_cases, test_validates_answer) +
                              cmocka_run_group_tests(tests, nullptr, nullptr) +
                              run_table_tests(planted_bugs, test_detects_planted_bug);
    return rmdir(temporary_directory) != 0 || failure_count;
}
