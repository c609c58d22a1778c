#include "print/text/result_table.h"

#include "print/records/records.h"
#include "print/records/table_writer.h"
#include "util/abbreviate.h"
#include <errno.h>

enum ms_status ms_table_add_result(struct ms_printer *printer, const struct ms_result_set *record,
                                   struct ms_error *error) {
    const struct ms_print_options *options = &printer->options;
    const char *names[] = {"maze",   "algo",    "status",     "index",   "run",
                           "length", "steps",   "backtracks", "visited", "turns",
                           "stored", "crashes", nullptr,      nullptr,   nullptr};
    const char **optional_name = &names[MS_COUNT(names) - 3];
    if (options->timed) *optional_name++ = "microseconds";
    if (options->show_costs) *optional_name = "cost";
    const struct ms_row row = ms_make_result_row(record, options->config);
    const struct ms_field_list fields = ms_select_fields(
        ms_list_row_fields(&row, options->timed).items, names + !options->show_names);

    struct ms_table *table = &printer->table;
    if (!table->column_count) {
        const size_t solver_column = options->show_names;
        for (size_t i = 0; fields.items[i].name; i++, table->column_count++)
            ms_table_add_cell(table, "%s", i == solver_column ? "solver" : fields.items[i].name);
        table->text_column_count = solver_column + 2; /* up to and including "status" */
    }
    for (const struct ms_record_field *field = fields.items; field->name; field++)
        ms_table_add_field(table, *field);
    return table->out_of_memory ? ms_fail_out_of_memory(error) : MS_OK;
}

void ms_abbreviate_solver_column(struct ms_printer *printer) {
    struct ms_table *table = &printer->table;
    const size_t solver_column = printer->options.show_names;
    struct ms_affixes affixes = {};
    const char *cell = table->cells.items;
    for (size_t i = 0; i < table->cell_count; i++, cell = ms_get_next_table_cell(cell))
        if (i % table->column_count == solver_column) ms_affixes_add(&affixes, cell);
    if (!affixes.first) return;

    struct ms_table abbreviated = {table->column_count, table->text_column_count,
                                   .out_of_memory = table->out_of_memory};
    char label[MS_NAME_SIZE];
    cell = table->cells.items;
    for (size_t i = 0; i < table->cell_count; i++, cell = ms_get_next_table_cell(cell))
        ms_table_add_cell(
            &abbreviated, "%s",
            i % table->column_count == solver_column ? ms_abbreviate(&affixes, cell, label) : cell);
    ms_table_free(table);
    *table = abbreviated;
    if (table->out_of_memory) printer->out.error_code = ENOMEM;
}
