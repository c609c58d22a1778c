/* JUnit XML for CI services: a <testsuite> for each solver, and a <testcase> for each of the
 * report's test suites. */
#include "print/core/markup.h"
#include "print/text/report_text.h"
#include "util/number_format.h"

static void print_attribute(struct ms_output *out, const char *name, const char *text) {
    ms_write_formatted(out, " %s=\"", name);
    ms_out_escaped(out, text);
    ms_write_char(out, '"');
}

static void print_time_attribute(struct ms_output *out, double seconds) {
    char text[MS_NUMBER_TEXT_SIZE];
    print_attribute(out, "time", ms_format_fixed(text, sizeof text, seconds, 3));
}

static void print_test_case(struct ms_output *out, const struct ms_report *report,
                            const struct ms_grade *grade, size_t suite_index) {
    const struct ms_suite_result *suite = &grade->suite_results[suite_index];
    ms_write_text(out, "    <testcase");
    print_attribute(out, "classname", grade->name);
    print_attribute(out, "name", report->suites[suite_index].name);
    print_time_attribute(out, suite->stats.seconds);
    if (suite->stats.passed_count == suite->stats.maze_count) {
        ms_write_text(out, "/>\n");
    } else if (!suite->failure) {
        ms_write_text(out, "><skipped/></testcase>\n");
    } else {
        struct ms_sink original_sink;
        ms_write_text(out, "><failure");
        print_attribute(out, "message", suite->failure->result.reason);
        ms_write_char(out, '>');
        ms_begin_escaping(out, &original_sink);
        ms_print_failure(out, report, grade, suite->failure);
        ms_end_escaping(out, &original_sink);
        ms_write_text(out, "</failure></testcase>\n");
    }
}

static enum ms_status print_report(struct ms_printer *printer, const struct ms_report *report,
                                   struct ms_error *) {
    struct ms_output *out = &printer->out;
    double seconds = 0;
    for (size_t i = 0; i < report->grade_count; i++)
        seconds += report->grades[i].stats.seconds;
    ms_write_text(
        out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"mazesolve grade\"");
    print_time_attribute(out, seconds);
    ms_write_text(out, ">\n");
    for (const struct ms_grade *grade = report->grades;
         grade < report->grades + report->grade_count; grade++) {
        size_t failure_count = 0;
        for (size_t i = 0; i < report->suite_count; i++)
            failure_count += grade->suite_results[i].failure != nullptr;
        ms_write_text(out, "  <testsuite");
        print_attribute(out, "name", grade->name);
        ms_write_formatted(out, " tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\"",
                           report->suite_count, failure_count,
                           report->suite_count - grade->passed_suite_count - failure_count);
        print_time_attribute(out, grade->stats.seconds);
        ms_write_text(out, ">\n");
        for (size_t i = 0; i < report->suite_count; i++)
            print_test_case(out, report, grade, i);
        ms_write_text(out, "  </testsuite>\n");
    }
    ms_write_text(out, "</testsuites>\n");
    return MS_OK;
}

const struct ms_format ms_format_junit = {
    .info = {"junit", "JUnit XML, for a CI job", "xml"},
    .print_report = print_report,
};
