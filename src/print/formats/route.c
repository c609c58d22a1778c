/* The route as a list of cell positions. */
#include "print/text/result_text.h"

static enum ms_status print_result(struct ms_printer *printer, const struct ms_result_set *record,
                                   struct ms_error *) {
    struct ms_output *out = &printer->out;
    struct ms_pos position = record->maze->start;
    ms_print_record_separator(printer);
    for (const char *move = record->results->moves; move;) {
        ms_write_unsigned(out, (uint64_t)position.row);
        ms_write_char(out, ',');
        ms_write_unsigned(out, (uint64_t)position.col);
        ms_write_char(out, '\n');
        if (!*move) break;
        position = ms_route_consume_move(&move, position);
    }
    return MS_OK;
}

const struct ms_format ms_format_route = {
    .info = {"route", "one ROW,COL per line", nullptr},
    .print_result = print_result,
    .print_event = ms_print_event_line,
};
