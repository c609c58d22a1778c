/* The library prints and parses numbers identically in the C locale and in a locale whose decimal
 * separator is a comma. The tests are skipped if localedef cannot build that locale. */
#include "support/support.h"
#include <ftw.h>
#include <locale.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define COMMA_LOCALE "de_DE.ISO-8859-1"

static char locale_directory[] = "/tmp/mazesolve-locale-XXXXXX";

static int build_comma_locale(void **) {
    if (!mkdtemp(locale_directory)) return 0;
    char path[sizeof locale_directory + sizeof COMMA_LOCALE];
    snprintf(path, sizeof path, "%s/" COMMA_LOCALE, locale_directory);
    const char *const arguments[] = {"localedef", "-i", "de_DE", "-f", "ISO-8859-1", path, nullptr};
    pid_t pid;
    if (posix_spawnp(&pid, arguments[0], nullptr, nullptr, (char *const *)arguments, environ) == 0)
        waitpid(pid, nullptr, 0);
    return setenv("LOCPATH", locale_directory, true);
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) {
    return remove(path);
}

static int remove_comma_locale(void **) {
    constexpr int MAX_OPEN_DIRECTORIES = 4;
    nftw(locale_directory, remove_entry, MAX_OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS);
    return 0;
}

/* Prints the records of one test in `format`, through a printer that writes to `output`. */
typedef void print_function(const struct ms_format_info *format, struct text_buffer *output);

/* Asserts that `print` gives the same bytes in both locales, in each format that supports `kind`.
 */
static void assert_locale_independent(enum ms_record_kind kind, print_function *print) {
    if (!setlocale(LC_ALL, COMMA_LOCALE)) skip();
    assert_string_equal(localeconv()->decimal_point, ",");
    for (size_t i = 0; ms_format_at(kind, i); i++) {
        const struct ms_format_info *format = ms_format_at(kind, i);
        struct text_buffer expected = {}, actual = {};
        assert_non_null(setlocale(LC_ALL, COMMA_LOCALE));
        print(format, &actual);
        assert_non_null(setlocale(LC_ALL, "C"));
        print(format, &expected);
        assert_true(expected.size > 0);
        if (actual.size != expected.size || memcmp(actual.text, expected.text, actual.size) != 0)
            fail_msg("the %s format depends on the locale", format->name);
        free(expected.text);
        free(actual.text);
    }
}

static struct ms_printer *open_printer(const struct ms_format_info *format,
                                       struct text_buffer *output) {
    struct ms_printer *printer;
    assert_ok(ms_printer_open(format, make_text_sink(output),
                              &(struct ms_print_options){.show_costs = true}, &printer, &error));
    return printer;
}

static struct ms_maze *parse_weighted_maze(void) {
    static const char text[] = "1.5 2.25 1.125\n3.5 1.75 2.5\n1.25 4.5 1.5\n";
    struct ms_maze *maze;
    assert_ok(
        ms_read(text, strlen(text), &(struct ms_read_options){.weights = true}, &maze, &error));
    return maze;
}

/* Prints the first run of the solver `algo_name`, and frees `maze`. */
static void print_first_run(const struct ms_format_info *format, struct text_buffer *output,
                            struct ms_maze *maze, const char *algo_name,
                            struct ms_solve_options options) {
    struct ms_printer *printer = open_printer(format, output);
    struct ms_algo algo;
    struct ms_trial *trial;
    struct ms_result result;
    options.record = true;
    assert_ok(ms_algo_parse(algo_name, &algo, &error));
    assert_ok(ms_trial_open(maze, &algo, &options, &trial, &error));
    assert_ok(ms_trial_run(trial, &result, &error));
    assert_ok(ms_print_results(printer, (struct ms_maze_id){"maze", 1}, maze, &result, 1, &error));
    assert_ok(ms_printer_close(printer, &error));
    ms_result_free(&result);
    ms_trial_close(trial);
    ms_maze_free(maze);
}

/* Covers fractional weights, costs, scores and lengths. */
static void print_results(const struct ms_format_info *format, struct text_buffer *output) {
    print_first_run(format, output, parse_weighted_maze(), "shortest",
                    (struct ms_solve_options){.turn_cost = 0.375});
    print_first_run(format, output, generate_maze("loopy", 15, 15, 1), "stack",
                    (struct ms_solve_options){});
    if (strcmp(format->name, "commands") !=
        0) /* this format rejects diagonal moves between tiles */
        print_first_run(format, output, generate_maze("blank", 9, 9, 1), "shortest",
                        (struct ms_solve_options){.diagonal = true});
}

static void test_results_are_locale_independent(void **) {
    assert_locale_independent(MS_PRINT_RESULTS, print_results);
}

/* Prints a maze, and then the maze that the output parses back to. */
static void print_maze_round_trip(const struct ms_format_info *format, struct text_buffer *output) {
    const bool needs_micromouse_maze = !strcmp(format->name, "num") || !strcmp(format->name, "maz");
    struct ms_maze *maze = generate_maze(needs_micromouse_maze ? "micromouse" : "prim", 33, 33, 1);
    assert_ok(write_maze(maze, format->name, output));
    ms_maze_free(maze);
    if (!is_readable_format(format)) return;
    assert_ok(ms_read(output->text, output->size, nullptr, &maze, &error));
    assert_ok(write_maze(maze, "json", output));
    ms_maze_free(maze);
}

static void test_mazes_are_locale_independent(void **) {
    assert_locale_independent(MS_PRINT_MAZES, print_maze_round_trip);
}

static void print_maze_stats(const struct ms_format_info *format, struct text_buffer *output) {
    struct ms_printer *printer = open_printer(format, output);
    struct ms_maze *maze = parse_weighted_maze();
    struct ms_maze_stats stats;
    assert_ok(ms_compute_maze_stats(maze, &stats, &error));
    assert_ok(ms_print_maze_stats(printer, (struct ms_maze_id){"maze", 1}, maze, &stats, &error));
    assert_ok(ms_printer_close(printer, &error));
    ms_maze_free(maze);
}

static void test_maze_stats_are_locale_independent(void **) {
    assert_locale_independent(MS_PRINT_MAZE_STATS, print_maze_stats);
}

static enum ms_status print_row(void *printer, const struct ms_row *row,
                                struct ms_error *row_error) {
    return ms_print_row(printer, row, row_error);
}

/* Prints a study by cost. It merges the rows in `csv`, or solves mazes if `csv` is nullptr. */
static void print_study(const struct ms_format_info *format, struct text_buffer *output,
                        const struct text_buffer *csv) {
    struct ms_printer *printer = open_printer(format, output);
    struct ms_algo algos[2];
    struct ms_study_options options = {algos,
                                       csv ? 0 : MS_COUNT(algos),
                                       {.turn_cost = 0.375},
                                       .on_row = print_row,
                                       .context = printer};
    struct ms_study *study;
    struct ms_summary summary;
    assert_ok(ms_algo_parse("stack", &algos[0], &error));
    assert_ok(ms_algo_parse("flood", &algos[1], &error));
    assert_ok(ms_metric_find("cost", &options.metric, &error));
    assert_ok(ms_study_open(&options, &study, &error));
    if (csv) {
        const int fd = memfd_create("rows", 0);
        assert_int_equal(pwrite(fd, csv->text, csv->size, 0), csv->size);
        assert_ok(ms_study_merge(study, "rows", fd, &error));
        close(fd);
    } else {
        struct ms_recipe recipe = make_recipe("prim", 15, 15);
        recipe.loops = 0.125;
        assert_ok(ms_study_add_class(study, &recipe, 0, 7, &error));
    }
    assert_ok(ms_study_finish(study, &summary, &error));
    assert_ok(ms_print_summary(printer, &summary, &error));
    assert_ok(ms_printer_close(printer, &error));
    ms_study_close(study);
}

static void print_merged_study(const struct ms_format_info *format, struct text_buffer *output) {
    const struct ms_format_info *csv_format;
    struct text_buffer csv = {};
    assert_ok(ms_format_find(MS_PRINT_STUDIES, "csv", &csv_format, &error));
    print_study(csv_format, &csv, nullptr);
    assert_non_null(strstr(csv.text, "loops=0.125 turn-cost=0.375"));
    print_study(format, output, &csv);
    free(csv.text);
}

static void test_studies_are_locale_independent(void **) {
    assert_locale_independent(MS_PRINT_STUDIES, print_merged_study);
}

/* The report is computed once, because its measured times vary between runs. */
static struct ms_report shared_report;

static void print_report(const struct ms_format_info *format, struct text_buffer *output) {
    struct ms_printer *printer = open_printer(format, output);
    assert_ok(ms_print_report(printer, &shared_report, &error));
    assert_ok(ms_printer_close(printer, &error));
}

static void test_reports_are_locale_independent(void **) {
    if (!setlocale(LC_ALL, COMMA_LOCALE)) skip(); /* skip before any allocation, to avoid leaks */
    struct ms_algo algos[2];
    struct ms_grading *grading;
    const struct ms_recipe recipe = make_recipe("loopy", 15, 15);
    assert_ok(ms_algo_parse("wall", &algos[0], &error));
    assert_ok(ms_algo_parse("replay", &algos[1], &error));
    assert_ok(ms_grading_open(
        &(struct ms_grading_options){algos, MS_COUNT(algos), {.record = true}}, &grading, &error));
    assert_ok(ms_grading_add_class(grading, &recipe, 3, false, &error));
    assert_ok(ms_grading_finish(grading, &shared_report, &error));
    assert_locale_independent(MS_PRINT_REPORTS, print_report);
    ms_grading_close(grading);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_results_are_locale_independent),
        cmocka_unit_test(test_mazes_are_locale_independent),
        cmocka_unit_test(test_maze_stats_are_locale_independent),
        cmocka_unit_test(test_studies_are_locale_independent),
        cmocka_unit_test(test_reports_are_locale_independent),
    };
    return cmocka_run_group_tests(tests, build_comma_locale, remove_comma_locale);
}
