#include "print/text/result_text.h"

#include "print/records/records.h"

/* Prints ", NAME VALUE", unless `value` is MS_NO_COUNT. */
static void print_count(struct ms_output *out, const char *name, int64_t value) {
    if (value == MS_NO_COUNT) return;
    ms_write_text(out, ", ");
    ms_write_text(out, name);
    ms_write_char(out, ' ');
    ms_write_unsigned(out, (uint64_t)value);
}

static void print_length(struct ms_output *out, const struct ms_result_set *record) {
    const struct ms_record_field length =
        ms_make_column_field(&record->results->counts, MS_COLUMN_LENGTH);
    ms_write_text(out, ": length ");
    if (length.type == MS_FIELD_FIXED)
        ms_write_text(out, ms_format_field(&length, (char[MS_NUMBER_TEXT_SIZE]){}));
    else if (length.type == MS_FIELD_UNSIGNED)
        ms_write_unsigned(out, length.unsigned_value);
    if (record->maze->source.transform.has_pixel_cells) ms_write_text(out, " pixels");
}

enum ms_status ms_print_counts_line(struct ms_printer *printer, const struct ms_result_set *record,
                                    struct ms_error *) {
    const struct ms_result *result = record->results;
    struct ms_output *out = &printer->out;
    char number[MS_NUMBER_TEXT_SIZE];
    if (printer->options.show_names) {
        ms_write_sanitized_text(out, record->maze_id.name);
        ms_write_text(out, ": ");
    }
    ms_write_sanitized_text(out, result->algo);
    if (result->runs != 1) ms_write_formatted(out, " run %u", result->run);
    if (result->verdict == MS_SOLVED)
        print_length(out, record);
    else
        ms_write_text(out, result->verdict == MS_GAVE_UP ? ": gave up" : ": no route");
    if (!isnan(result->cost))
        ms_write_formatted(out, ", cost %s", ms_format_cost(result->cost, number));
    for (enum ms_column column = MS_COLUMN_STEPS; column <= MS_COLUMN_VISITED; column++)
        print_count(out, ms_column_names[column], ms_get_column_count(&result->counts, column));
    if (result->counts.crashes) print_count(out, "crashes", result->counts.crashes);
    if (result->is_program && !isnan(result->score))
        ms_write_formatted(out, ", score %s",
                           ms_format_significant(number, sizeof number, result->score, 6));
    if (printer->options.timed) print_count(out, "microseconds", result->microseconds);
    ms_write_char(out, '\n');
    return MS_OK;
}

static bool changes_stored_count(enum ms_event_kind kind) {
    switch (kind) {
    case MS_EVENT_PUSH:
    case MS_EVENT_POP:
    case MS_EVENT_STORE:
    case MS_EVENT_EXPAND:
    case MS_EVENT_FRONTIER: return true;
    default: return false;
    }
}

void ms_print_event_line(struct ms_printer *printer, const struct ms_event *event) {
    struct ms_output *out = &printer->out;
    if (event->kind == MS_EVENT_START) ms_print_record_separator(printer);
    ms_write_formatted(out, "%5ld  ", event->steps);
    if (event->cell.row < 0)
        ms_write_text(out, "all");
    else
        ms_write_formatted(out, "%d,%d", event->cell.row, event->cell.col);
    ms_write_formatted(out, "  %s", ms_get_event_name(event->kind));
    if (*event->move) ms_write_formatted(out, " %s", event->move);
    if (event->text && !*event->text) ms_write_text(out, ", cleared");
    if (event->text && *event->text && !*event->move) ms_write_formatted(out, " %s", event->text);
    if (changes_stored_count(event->kind)) ms_write_formatted(out, ", holds %ld", event->stored);
    ms_write_char(out, '\n');
}

void ms_print_reason(struct ms_output *out, const struct ms_result *result) {
    const size_t length = strlen(result->reason);
    if (length)
        ms_write_formatted(out, "Reason: %s%s\n", result->reason,
                           strchr(".?!", result->reason[length - 1]) ? "" : ".");
    for (const char *line = result->log, *end; line && (end = strchr(line, '\n')); line = end + 1) {
        ms_write_text(out, "  | ");
        ms_write_bytes(out, line, (size_t)(end + 1 - line));
    }
}

/* The context of a sink that wraps each `route_char` in ANSI color codes. */
struct highlighter {
    struct ms_sink target;
    char route_char;
};

static int write_highlighted(void *context, const void *data, size_t size) {
    static const char color_on[] = "\033[1;30;43m", color_off[] = "\033[m";
    const struct highlighter *highlighter = context;
    char chunk[4096];
    const char *limit = chunk + sizeof chunk - sizeof color_on - sizeof color_off;
    int error_code = 0;
    for (const char *c = data, *end = c + size; c < end && !error_code;) {
        char *cursor = chunk;
        for (; c < end && cursor < limit; c++) {
            if (*c == highlighter->route_char) cursor = stpcpy(cursor, color_on);
            *cursor++ = *c;
            if (*c == highlighter->route_char) cursor = stpcpy(cursor, color_off);
        }
        error_code =
            highlighter->target.write(highlighter->target.context, chunk, (size_t)(cursor - chunk));
    }
    return error_code;
}

static void set_sink_if_colored(struct ms_printer *printer, struct ms_sink sink) {
    if (!printer->options.color) return;
    ms_output_flush(&printer->out);
    printer->out.sink = sink;
}

/* This and print_unsolved() return false if memory runs out. */
static bool print_solved(struct ms_printer *printer, const struct ms_result_set *record,
                         struct ms_route_style style) {
    MS_AUTO_BITMAP struct ms_bitmap route = {};
    if (!ms_route_to_bitmap(record->maze, record->results->moves, &route)) return false;
    ms_write_text(&printer->out, "Solution path found:\n");
    struct highlighter highlighter = {printer->out.sink, style.route_char};
    set_sink_if_colored(printer, (struct ms_sink){write_highlighted, &highlighter});
    const bool succeeded = style.print_grid(&printer->out, record->maze, &route);
    set_sink_if_colored(printer, highlighter.target);
    return succeeded;
}

static bool print_unsolved(struct ms_output *out, const struct ms_result_set *record,
                           struct ms_route_style style) {
    const struct ms_result *result = record->results;
    const bool gave_up = result->verdict == MS_GAVE_UP;
    ms_write_text(out, gave_up ? "The solver gave up.\n" : "No solution found.\n");
    ms_print_reason(out, result);
    if (!gave_up || !result->explored || !style.can_show_visited) return true;
    struct ms_bitmap visited = record->maze->open;
    visited.words = result->explored;
    ms_write_formatted(out, "It visited these cells, and stopped at %d,%d:\n", result->end.row,
                       result->end.col);
    return style.print_grid(out, record->maze, &visited);
}

enum ms_status ms_print_result_with_grid(struct ms_printer *printer,
                                         const struct ms_result_set *record,
                                         struct ms_route_style style, struct ms_error *error) {
    ms_print_record_separator(printer);
    const bool succeeded = record->results->verdict == MS_SOLVED
                               ? print_solved(printer, record, style)
                               : print_unsolved(&printer->out, record, style);
    return succeeded ? ms_print_counts_line(printer, record, error) : ms_fail_out_of_memory(error);
}
