#include "print/text/report_text.h"

#include "grade/same_failure.h"
#include "print/records/records.h"
#include "print/records/table_writer.h"
#include <inttypes.h>

/* The maximum number of solver columns that fit in a standard terminal width. */
constexpr size_t MAX_SOLVER_COLUMNS = 4;

/* A solver's entries in the table are its label, one for each test suite, and then these. */
enum total_entry { TOTAL_PASSED, TOTAL_RATIO, TOTAL_SECOND_RATIO, TOTAL_GAIN, TOTAL_COUNT };

static bool has_second_runs(const struct ms_report *report) {
    for (size_t i = 0; i < report->grade_count; i++)
        if (!isnan(report->grades[i].stats.second_ratio)) return true;
    return false;
}

static void add_ratio_cell(struct ms_table *table, double ratio) {
    ms_table_add_field(table, ms_make_fixed_field("ratio", ratio, 2));
}

static void add_suite_cell(struct ms_table *table, struct ms_test_stats stats) {
    if (stats.passed_count < stats.tried_count)
        ms_table_add_cell(table, "FAIL %" PRIu64 "/%" PRIu64, stats.passed_count, stats.maze_count);
    else if (stats.passed_count && stats.passed_count == stats.maze_count && isnan(stats.ratio))
        ms_table_add_cell(table, "pass"); /* the suite's mazes are unsolvable */
    else
        add_ratio_cell(table, stats.passed_count == stats.maze_count ? stats.ratio : NAN);
}

static void add_total_cell(struct ms_table *table, const struct ms_report *report,
                           const struct ms_grade *grade, enum total_entry total) {
    if (total == TOTAL_PASSED)
        ms_table_add_cell(table, "%zu/%zu", grade->passed_suite_count, report->suite_count);
    else if (total == TOTAL_GAIN && !isnan(grade->stats.gain))
        ms_table_add_cell(table, "%ld%%", lround(100 * grade->stats.gain));
    else
        add_ratio_cell(table,
                       total == TOTAL_RATIO ? grade->stats.ratio : grade->stats.second_ratio);
}

/* Adds entry number `entry` of `grade`, or that entry's heading if `grade` is nullptr. */
static void add_entry_cell(struct ms_table *table, const struct ms_report *report,
                           const struct ms_grade *grade, size_t entry) {
    static const char *const total_headings[TOTAL_COUNT] = {"passed", "all", "run 2", "gain"};
    const bool is_total = entry > report->suite_count;
    const size_t index = entry - 1 - (is_total ? report->suite_count : 0);
    if (!entry)
        ms_table_add_cell(table, "%s", grade ? grade->label : "");
    else if (!grade)
        ms_table_add_cell(table, "%s",
                          is_total ? total_headings[index] : report->suites[index].name);
    else if (is_total)
        add_total_cell(table, report, grade, (enum total_entry)index);
    else
        add_suite_cell(table, grade->suite_results[index].stats);
}

void ms_table_add_report(struct ms_table *table, const struct ms_report *report) {
    const size_t total_count = has_second_runs(report) ? TOTAL_COUNT : TOTAL_SECOND_RATIO,
                 entry_count = 1 + report->suite_count + total_count,
                 solver_count = 1 + report->grade_count; /* index 0 is the headings */
    const bool are_solvers_columns = report->grade_count <= MAX_SOLVER_COLUMNS;
    table->column_count = are_solvers_columns ? solver_count : entry_count;
    table->text_column_count = 1;
    ms_table_add_cell(table, "%s", are_solvers_columns ? "trial" : "solver");
    for (size_t i = 1; i < solver_count * entry_count; i++) {
        const size_t row = i / table->column_count, column = i % table->column_count,
                     solver = are_solvers_columns ? column : row;
        add_entry_cell(table, report, solver ? &report->grades[solver - 1] : nullptr,
                       are_solvers_columns ? row : column);
    }
}

void ms_print_report_legend(struct ms_output *out, const struct ms_report *report) {
    ms_write_text(
        out, "Figures are steps over the shortest route. FAIL 7/10 means 7 mazes passed of 10.\n");
    if (has_second_runs(report))
        ms_write_text(out, "gain is the share of its steps that a solver saved in run 2.\n");
}

void ms_print_failure_heading(struct ms_output *out, const struct ms_report *report,
                              const struct ms_grade *grade, size_t suite_index) {
    const struct ms_failure *failure = grade->suite_results[suite_index].failure;
    size_t similar_count = 0;
    ms_write_sanitized_text(out, grade->name);
    ms_write_formatted(out, " fails %s", report->suites[suite_index].name);
    for (size_t i = 0; i < report->suite_count; i++) {
        const struct ms_failure *other = grade->suite_results[i].failure;
        if (i != suite_index && other && ms_is_same_failure(&other->result, &failure->result))
            ms_write_formatted(out, "%s%s", similar_count++ ? ", " : ", and likewise ",
                               report->suites[i].name);
    }
    ms_write_text(out, ".\n");
}

bool ms_is_representative_failure(const struct ms_report *report, const struct ms_grade *grade,
                                  const struct ms_failure *failure) {
    return failure && failure == ms_find_smallest_failure(report, grade, failure);
}

void ms_print_failures(struct ms_output *out, const struct ms_report *report, const char *prefix,
                       const char *suffix) {
    for (const struct ms_grade *grade = report->grades;
         grade < report->grades + report->grade_count; grade++) {
        for (size_t i = 0; i < report->suite_count; i++) {
            const struct ms_failure *failure = grade->suite_results[i].failure;
            if (!ms_is_representative_failure(report, grade, failure)) continue;
            ms_write_text(out, prefix);
            ms_print_failure_heading(out, report, grade, i);
            ms_print_failure(out, report, grade, failure);
            ms_write_text(out, suffix);
        }
    }
}
