/* CSV: a header line, and then one line for each record. A maze is its grid, without a header. */
#include "print/records/csv_writer.h"
#include "print/records/records.h"
#include "print/text/grid_text.h"

static void print_record(struct ms_printer *printer, const struct ms_record_field *fields) {
    if (!printer->record_count) {
        ms_csv_write_names(&printer->out, fields);
        ms_write_char(&printer->out, '\n');
    }
    ms_csv_write_values(&printer->out, fields);
    ms_write_char(&printer->out, '\n');
}

static void print_row(struct ms_printer *printer, const struct ms_row *row) {
    print_record(printer, ms_list_row_fields(row, printer->options.timed).items);
}

static enum ms_status print_result(struct ms_printer *printer, const struct ms_result_set *record,
                                   struct ms_error *) {
    const struct ms_row row = ms_make_result_row(record, printer->options.config);
    print_row(printer, &row);
    return MS_OK;
}

static enum ms_status print_maze_stats(struct ms_printer *printer, struct ms_maze_id maze_id,
                                       const struct ms_maze *maze,
                                       const struct ms_maze_stats *stats, struct ms_error *) {
    print_record(printer, ms_list_maze_stats_fields(maze_id, maze, stats).items);
    return MS_OK;
}

static void print_answer(struct ms_printer *printer, struct ms_maze_id maze_id,
                         const struct ms_route_validation *validation) {
    print_record(printer,
                 ms_list_answer_fields(maze_id, validation, printer->options.show_names).items);
}

static enum ms_status print_maze(struct ms_printer *printer, const struct ms_maze *maze,
                                 struct ms_error *error) {
    return ms_print_numeric_maze(printer, maze, (struct ms_numeric_style){','}, error);
}

/* Prints a row for each solver. The last columns are the mazes passed in each test suite. */
static enum ms_status print_report(struct ms_printer *printer, const struct ms_report *report,
                                   struct ms_error *) {
    static const char *const columns[] = {"solver",       "status", "trials_passed", "trials",
                                          "mazes_passed", "mazes",  "ratio",         "second_ratio",
                                          "gain",         "reason", nullptr};
    struct ms_output *out = &printer->out;
    for (size_t i = 0; columns[i]; i++)
        ms_write_formatted(out, "%s%s", i ? "," : "", columns[i]);
    for (size_t i = 0; i < report->suite_count; i++)
        ms_write_formatted(out, ",%s", report->suites[i].name);
    ms_write_char(out, '\n');
    for (const struct ms_grade *grade = report->grades;
         grade < report->grades + report->grade_count; grade++) {
        ms_csv_write_values(
            out, ms_select_fields(ms_list_grade_fields(report, grade).items, columns).items);
        for (size_t i = 0; i < report->suite_count; i++) {
            ms_write_char(out, ',');
            ms_write_unsigned(out, grade->suite_results[i].stats.passed_count);
        }
        ms_write_char(out, '\n');
    }
    return MS_OK;
}

const struct ms_format ms_format_csv = {
    .info = {"csv", "comma-separated values: a row for each record, or the grid of a maze", "csv"},
    .print_result = print_result,
    .print_maze = print_maze,
    .print_maze_stats = print_maze_stats,
    .print_row = print_row,
    .print_report = print_report,
    .print_answer = print_answer,
};
