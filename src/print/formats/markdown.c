/* Tables in GitHub Flavored Markdown. */
#include "print/text/report_text.h"
#include "print/text/result_table.h"
#include "print/text/study_text.h"

static void print_escaped(struct ms_output *out, const char *text) {
    for (; *text; text++) {
        if (strchr("\\`*_[]<>|#&~!$", *text)) ms_write_char(out, '\\');
        ms_write_char(out, *text);
    }
}

static void print_table(struct ms_output *out, const struct ms_table *table) {
    const char *cell = table->cells.items;
    for (size_t i = 1; !table->out_of_memory && i <= table->cell_count;
         i++, cell = ms_get_next_table_cell(cell)) {
        ms_write_text(out, "| ");
        print_escaped(out, cell);
        ms_write_text(out, i % table->column_count ? " " : " |\n");
        if (i != table->column_count) continue;
        ms_write_repeated(out, "|---", table->text_column_count);
        ms_write_repeated(out, "|--:", table->column_count - table->text_column_count);
        ms_write_text(out, "|\n");
    }
}

static enum ms_status print_summary(struct ms_printer *printer, const struct ms_summary *summary,
                                    struct ms_error *error) {
    struct ms_output *out = &printer->out;
    for (size_t group_index = 0; group_index < summary->group_count; group_index++) {
        const struct ms_group *group = &summary->groups[group_index];
        char text[MS_SENTENCE_SIZE];
        ms_write_text(out, "**");
        print_escaped(out, ms_format_group_title(group, text));
        ms_write_formatted(out, "**: %s\n\n", ms_format_group_description(group, text));
        MS_AUTO_TABLE const struct ms_table table = ms_make_group_table(group);
        print_table(out, &table);
        if (table.out_of_memory) return ms_fail_out_of_memory(error);
        for (size_t i = 0; i < group->comparison_count; i++) {
            ms_write_char(out, '\n');
            print_escaped(out, ms_format_comparison(group, &group->comparisons[i], text));
            ms_write_char(out, '\n');
        }
        ms_write_char(out, '\n');
    }
    if (summary->group_count) ms_print_study_legend(out, summary->groups->metric);
    return MS_OK;
}

static void print_results(struct ms_printer *printer) {
    ms_abbreviate_solver_column(printer);
    print_table(&printer->out, &printer->table);
}

static enum ms_status print_report(struct ms_printer *printer, const struct ms_report *report,
                                   struct ms_error *error) {
    MS_AUTO_TABLE struct ms_table table = {};
    ms_table_add_report(&table, report);
    print_table(&printer->out, &table);
    if (table.out_of_memory) return ms_fail_out_of_memory(error);
    ms_write_char(&printer->out, '\n');
    ms_print_report_legend(&printer->out, report);
    /* Untrusted text never fills a whole line of a failure, so it cannot close the code fence. */
    ms_print_failures(&printer->out, report, "\n```text\n", "```\n");
    return MS_OK;
}

const struct ms_format ms_format_markdown = {
    .info = {"markdown", "the same table, for a report", "md"},
    .print_result = ms_table_add_result,
    .finish_output = print_results,
    .print_summary = print_summary,
    .print_report = print_report,
};
