/* The route as one line of move letters. */
#include "print/text/result_text.h"

static enum ms_status print_result(struct ms_printer *printer, const struct ms_result_set *record,
                                   struct ms_error *) {
    ms_write_text(&printer->out, record->results->moves ? record->results->moves : "-");
    ms_write_char(&printer->out, '\n');
    return MS_OK;
}

const struct ms_format ms_format_moves = {
    .info = {"moves", "the route as the letters U D L R, or - if there is none", nullptr},
    .print_result = print_result,
    .print_event = ms_print_event_line,
};
