#include "print/core/table.h"

#include <stdarg.h>
#include <stdio.h>

void ms_table_add_cell(struct ms_table *table, const char *format, ...) {
    char text[MS_NAME_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    table->out_of_memory |= !MS_RESERVE(&table->cells, sizeof text);
    if (table->out_of_memory) return;
    table->cells.count +=
        strlen(ms_sanitize_text(table->cells.items + table->cells.count, sizeof text, text)) + 1;
    table->cell_count++;
}
