/* Plain-text tables with aligned columns. */
#include "print/text/report_text.h"
#include "print/text/result_table.h"
#include "print/text/study_text.h"
#include "util/text.h"
#include <errno.h>

/* Raises each element of `widths` to the width of that column in `table`. */
static void update_column_widths(const struct ms_table *table, size_t *widths) {
    const char *cell = table->cells.items;
    for (size_t i = 0; i < table->cell_count; i++, cell = ms_get_next_table_cell(cell))
        widths[i % table->column_count] =
            MS_MAX(widths[i % table->column_count], ms_get_display_width(cell));
}

/* `gap` is the number of spaces between columns. */
static void print_aligned_cells(struct ms_output *out, const struct ms_table *table,
                                const size_t *widths, size_t gap) {
    const char *cell = table->cells.items;
    for (size_t i = 0; i < table->cell_count; i++, cell = ms_get_next_table_cell(cell)) {
        const size_t column = i % table->column_count,
                     padding = widths[column] - ms_get_display_width(cell);
        const bool is_left_aligned = column < table->text_column_count;
        ms_write_repeated(out, " ", (column ? gap : 0) + (is_left_aligned ? 0 : padding));
        ms_write_text(out, cell);
        ms_write_repeated(out, " ", is_left_aligned ? padding : 0);
        if (column + 1 == table->column_count) ms_write_char(out, '\n');
    }
}

/* Returns false if memory runs out. */
[[nodiscard]] static bool print_table(struct ms_output *out, const struct ms_table *table,
                                      size_t gap) {
    MS_AUTO_FREE size_t *widths = ms_alloc(table->column_count * sizeof *widths);
    if (!widths || table->out_of_memory) return false;
    update_column_widths(table, widths);
    print_aligned_cells(out, table, widths, gap);
    return true;
}

/* Returns 2 if columns of `widths` fit a standard terminal with that gap, and otherwise 1. */
static size_t choose_column_gap(const size_t widths[MS_STUDY_COLUMN_COUNT]) {
    constexpr size_t TERMINAL_WIDTH = 80;
    size_t total_width = 2 * (MS_STUDY_COLUMN_COUNT - 1);
    for (size_t i = 0; i < MS_STUDY_COLUMN_COUNT; i++)
        total_width += widths[i];
    return total_width <= TERMINAL_WIDTH ? 2 : 1;
}

/* The tables of all groups have the same column widths. */
static enum ms_status print_summary(struct ms_printer *printer, const struct ms_summary *summary,
                                    struct ms_error *error) {
    struct ms_output *out = &printer->out;
    size_t widths[MS_STUDY_COLUMN_COUNT] = {};
    for (size_t i = 0; i < summary->group_count; i++) {
        MS_AUTO_TABLE const struct ms_table table = ms_make_group_table(&summary->groups[i]);
        if (table.out_of_memory) return ms_fail_out_of_memory(error);
        update_column_widths(&table, widths);
    }
    for (size_t i = 0; i < summary->group_count; i++) {
        const struct ms_group *group = &summary->groups[i];
        MS_AUTO_TABLE const struct ms_table table = ms_make_group_table(group);
        if (table.out_of_memory) return ms_fail_out_of_memory(error);
        char text[MS_SENTENCE_SIZE];
        ms_write_text(out, ms_format_group_title(group, text));
        ms_write_formatted(out, ": %s\n", ms_format_group_description(group, text));
        print_aligned_cells(out, &table, widths, choose_column_gap(widths));
        for (size_t j = 0; j < group->comparison_count; j++)
            ms_write_formatted(out, "%s\n",
                               ms_format_comparison(group, &group->comparisons[j], text));
        ms_write_char(out, '\n');
    }
    if (summary->group_count) ms_print_study_legend(out, summary->groups->metric);
    return MS_OK;
}

static void print_results(struct ms_printer *printer) {
    ms_abbreviate_solver_column(printer);
    if (printer->table.column_count && !print_table(&printer->out, &printer->table, 1))
        printer->out.error_code = ENOMEM;
}

static enum ms_status print_report(struct ms_printer *printer, const struct ms_report *report,
                                   struct ms_error *error) {
    MS_AUTO_TABLE struct ms_table table = {};
    ms_table_add_report(&table, report);
    if (!print_table(&printer->out, &table, 2)) return ms_fail_out_of_memory(error);
    ms_print_report_legend(&printer->out, report);
    ms_print_failures(&printer->out, report, "\n", "");
    return MS_OK;
}

const struct ms_format ms_format_table = {
    .info = {"table", "one aligned table", nullptr},
    .print_result = ms_table_add_result,
    .finish_output = print_results,
    .print_summary = print_summary,
    .print_report = print_report,
};
