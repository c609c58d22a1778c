/* The html format: an HTML page with a player for runs, a study's summary, or a grading report. */
#include "print/core/markup.h"
#include "print/html/page.h"
#include "print/html/player.h"
#include "print/plot/plot.h"
#include "print/text/report_text.h"
#include "print/text/study_text.h"

static void print_element(struct ms_output *out, const char *tag, const char *text) {
    ms_write_formatted(out, "<%s>", tag);
    ms_out_escaped(out, text);
    ms_write_formatted(out, "</%s>\n", tag);
}

/* Writes `table` with its first row and column as headers, and frees its cells. */
static enum ms_status print_table(struct ms_output *out, struct ms_table table,
                                  struct ms_error *error) {
    const char *cell = table.cells.items;
    ms_write_text(out, "<div class=\"scrollable\" tabindex=\"0\"><table><tbody>\n");
    for (size_t i = 0; table.column_count && !table.out_of_memory && i < table.cell_count;
         i++, cell += strlen(cell) + 1) {
        const bool is_header = i < table.column_count || i % table.column_count == 0;
        if (i % table.column_count == 0) ms_write_text(out, "<tr>");
        ms_write_text(out, i < table.column_count          ? "<th scope=\"col\">"
                           : is_header                     ? "<th scope=\"row\">"
                           : strncmp(cell, "FAIL", 4) == 0 ? "<td class=\"failed\">"
                                                           : "<td>");
        ms_out_escaped(out, cell);
        ms_write_text(out, is_header ? "</th>" : "</td>");
        if ((i + 1) % table.column_count == 0) ms_write_text(out, "</tr>\n");
    }
    ms_write_text(out, "</tbody></table></div>\n");
    ms_free(table.cells.items);
    return table.out_of_memory ? ms_fail_out_of_memory(error) : MS_OK;
}

static enum ms_status print_result(struct ms_printer *printer, const struct ms_result_set *record,
                                   struct ms_error *error) {
    const char *name = record->maze_id.name;
    ms_html_begin_page(&printer->out, strcmp(name, "-") == 0 ? "A maze, step by step" : name);
    MS_TRY(ms_print_html_player(&printer->out, record, printer->options.heat_map, error));
    ms_html_end_page(&printer->out);
    return MS_OK;
}

static enum ms_status print_group(struct ms_output *out, const struct ms_group *group,
                                  struct ms_error *error) {
    char text[MS_SENTENCE_SIZE];
    print_element(out, "h2", ms_format_group_title(group, text));
    print_element(out, "p", ms_format_group_description(group, text));
    MS_TRY(print_table(out, ms_make_group_table(group), error));
    for (size_t i = 0; i < group->comparison_count; i++)
        print_element(out, "p", ms_format_comparison(group, &group->comparisons[i], text));
    return MS_OK;
}

static enum ms_status print_summary(struct ms_printer *printer, const struct ms_summary *summary,
                                    struct ms_error *error) {
    struct ms_output *out = &printer->out;
    ms_html_begin_page(out, "Solvers compared");
    ms_write_text(out, "<div class=\"scrollable plot\" tabindex=\"0\">\n");
    ms_print_study_figure(out, summary);
    ms_write_text(out, "</div>\n<p class=\"note\">");
    if (summary->group_count) ms_print_study_legend(out, summary->groups->metric);
    ms_write_text(out, "</p>\n");
    for (size_t i = 0; i < summary->group_count; i++)
        MS_TRY(print_group(out, &summary->groups[i], error));
    ms_html_end_page(out);
    return MS_OK;
}

static enum ms_status print_failure(struct ms_output *out, const struct ms_report *report,
                                    const struct ms_grade *grade, size_t suite_index,
                                    struct ms_error *error) {
    const struct ms_failure *failure = grade->suite_results[suite_index].failure;
    const bool has_recording = failure->maze && failure->result.recording;
    struct ms_sink saved_sink;
    ms_write_text(out, "<h2>");
    ms_begin_escaping(out, &saved_sink);
    ms_print_failure_heading(out, report, grade, suite_index);
    ms_end_escaping(out, &saved_sink);
    ms_write_text(out, "</h2>\n<p>Reason: ");
    ms_out_escaped(out, failure->result.reason);
    ms_write_text(out, "</p>\n");
    if (has_recording)
        MS_TRY(ms_print_html_player(
            out, &(struct ms_result_set){failure->maze_id, failure->maze, &failure->result, 1},
            false, error));
    ms_write_formatted(out, "<details%s><summary>In words, and how to run it again</summary><pre>",
                       has_recording ? "" : " open");
    ms_begin_escaping(out, &saved_sink);
    ms_print_failure(out, report, grade, failure);
    ms_end_escaping(out, &saved_sink);
    ms_write_text(out, "</pre></details>\n");
    return MS_OK;
}

static enum ms_status print_report(struct ms_printer *printer, const struct ms_report *report,
                                   struct ms_error *error) {
    struct ms_output *out = &printer->out;
    struct ms_table table = {};
    ms_html_begin_page(out, "Solvers graded");
    ms_table_add_report(&table, report);
    MS_TRY(print_table(out, table, error));
    ms_write_text(out, "<p class=\"note\">");
    ms_print_report_legend(out, report);
    ms_write_text(out, "</p>\n");
    for (const struct ms_grade *grade = report->grades;
         grade < report->grades + report->grade_count; grade++)
        for (size_t i = 0; i < report->suite_count; i++)
            if (ms_is_representative_failure(report, grade, grade->suite_results[i].failure))
                MS_TRY(print_failure(out, report, grade, i, error));
    ms_html_end_page(out);
    return MS_OK;
}

const struct ms_format ms_format_html = {
    .info = {"html", "an HTML page", "html", .is_graphical = true, .needs_recording = true},
    .print_result = print_result,
    .print_summary = print_summary,
    .print_report = print_report,
};
