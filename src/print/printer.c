/* The registry of formats, and the printer, which dispatches each record to its format. */
#include "maze/gaps.h"
#include "maze/thin_walls.h"
#include "print/core/format.h"
#include "print/text/line_art.h"
#include "print/text/result_text.h"
#include "sample/write.h"
#include <stdlib.h>

static const struct ms_format *const formats[] = {
#define FORMAT(name) &ms_format_##name,
#define INLINE_FORMAT(...) &(const struct ms_format){__VA_ARGS__},
#include "print/formats.def"
#undef FORMAT
#undef INLINE_FORMAT
};

static bool supports_record_kind(const struct ms_format *format, enum ms_record_kind kind) {
    switch (kind) {
    case MS_PRINT_RESULTS: return format->print_result;
    case MS_PRINT_STUDIES: return format->print_row || format->print_summary;
    case MS_PRINT_MAZE_STATS: return format->print_maze_stats;
    case MS_PRINT_EVENTS: return format->print_event;
    case MS_PRINT_REPORTS: return format->print_report;
    case MS_PRINT_ANSWERS: return format->print_answer;
    default: return format->print_maze;
    }
}

const struct ms_format_info *ms_format_at(enum ms_record_kind kind, size_t index) {
    for (size_t i = 0; i < MS_COUNT(formats); i++)
        if (supports_record_kind(formats[i], kind) && index-- == 0) return &formats[i]->info;
    return nullptr;
}

static const char *get_format_name(const void *kind, size_t index) {
    const struct ms_format_info *format = ms_format_at(*(const enum ms_record_kind *)kind, index);
    return format ? format->name : nullptr;
}

enum ms_status ms_format_find(enum ms_record_kind kind, const char *name,
                              const struct ms_format_info **format, struct ms_error *error) {
    size_t index;
    MS_TRY(ms_find_name("format", name, get_format_name, &kind, &index, error));
    *format = ms_format_at(kind, index);
    return MS_OK;
}

enum ms_status ms_printer_open(const struct ms_format_info *format, struct ms_sink sink,
                               const struct ms_print_options *options, struct ms_printer **printer,
                               struct ms_error *error) {
    struct ms_printer *new_printer = malloc(sizeof *new_printer);
    if (!new_printer) return ms_fail_out_of_memory(error);
    *new_printer = (struct ms_printer){.format = (const struct ms_format *)format};
    if (options) new_printer->options = *options;
    enum ms_status status = ms_output_open(&new_printer->out, sink, error);
    if (status == MS_OK)
        *printer = new_printer;
    else
        free(new_printer);
    return status;
}

static enum ms_status check_can_print(const struct ms_printer *printer, enum ms_record_kind kind,
                                      struct ms_error *error) {
    if (printer->format->info.is_graphical && printer->record_count)
        return ms_fail(error, MS_BAD_ARGUMENT,
                       "the %s format holds only one maze, and this is a second",
                       printer->format->info.name);
    if (supports_record_kind(printer->format, kind))
        return ms_output_get_status(&printer->out, error);
    return ms_fail(error, MS_BAD_ARGUMENT, "the %s format does not support this kind of record",
                   printer->format->info.name);
}

/* Counts the record if `status`, from the format's callback, is MS_OK. Returns the first error. */
static enum ms_status finish_record(struct ms_printer *printer, enum ms_status status,
                                    struct ms_error *error) {
    printer->record_count += status == MS_OK;
    return status == MS_OK ? ms_output_get_status(&printer->out, error) : status;
}

enum ms_status ms_print_results(struct ms_printer *printer, struct ms_maze_id maze_id,
                                const struct ms_maze *maze, const struct ms_result *results,
                                size_t count, struct ms_error *error) {
    MS_TRY(check_can_print(printer, MS_PRINT_RESULTS, error));
    for (size_t i = 0; printer->format->info.needs_recording && i < count; i++)
        if (!results[i].recording)
            return ms_fail(error, MS_BAD_ARGUMENT, "the %s format needs runs that were recorded",
                           printer->format->info.name);
    /* After ms_trial_aim(), the endpoints of `results` may differ from those of `maze`. */
    struct ms_maze retargeted;
    if (count && (maze->lacks_endpoints || !ms_pos_equals(maze->start, results->start) ||
                  !ms_maze_is_goal(maze, results->goal))) {
        MS_TRY(ms_maze_make_view(maze, results->start, results->goal, &retargeted, error));
        maze = &retargeted;
    }
    const size_t results_per_record = printer->format->info.is_graphical ? count : 1;
    for (size_t i = 0; i < count; i += results_per_record)
        MS_TRY(finish_record(
            printer,
            printer->format->print_result(
                printer, &(struct ms_result_set){maze_id, maze, results + i, results_per_record},
                error),
            error));
    return MS_OK;
}

enum ms_status ms_print_event(struct ms_printer *printer, const struct ms_event *event,
                              struct ms_error *error) {
    MS_TRY(check_can_print(printer, MS_PRINT_EVENTS, error));
    printer->format->print_event(printer, event);
    return ms_output_get_status(&printer->out, error);
}

static enum ms_status print_with_gaps(struct ms_printer *printer, const struct ms_maze *maze,
                                      struct ms_error *error) {
    struct ms_maze view;
    MS_AUTO_BITMAP struct ms_bitmap storage = {};
    if (!ms_maze_make_gap_view(maze, &view, &storage)) return ms_fail_out_of_memory(error);
    return printer->format->print_maze(printer, &view, error);
}

static enum ms_status print_thin_walled_copy(struct ms_printer *printer, const struct ms_maze *maze,
                                             struct ms_error *error) {
    struct ms_maze *copy;
    const char *reason;
    MS_TRY(ms_maze_convert_to_thin_walls(maze, &copy, &reason, error));
    if (!copy) return ms_reject_maze(printer, reason, "text", error);
    /* A maze with gaps has an outer wall, so its copy has a bitmap of the same size. */
    copy->has_gaps = maze->has_gaps && copy->open.rows == maze->open.rows;
    memcpy(copy->gaps, maze->gaps, sizeof copy->gaps);
    const enum ms_status status = print_with_gaps(printer, copy, error);
    ms_maze_free(copy);
    return status;
}

static enum ms_status print_like_sample(struct ms_printer *printer, const struct ms_maze *maze,
                                        struct ms_error *error) {
    const struct ms_sample_format *format = printer->options.like;
    if (format->info.is_binary && printer->record_count)
        return ms_fail(error, MS_BAD_ARGUMENT, "a %s file holds one maze, and this is a second",
                       format->info.dialect);
    struct ms_maze *adapted;
    MS_TRY(ms_sample_format_adapt(format, maze, MS_ADAPT_KEEP_ENDPOINTS | MS_ADAPT_READ_BACK,
                                  &adapted, error));
    if (printer->record_count) ms_write_maze_separator(&printer->out, format);
    ms_write_like_sample(&printer->out, format, adapted);
    ms_maze_free(adapted);
    return MS_OK;
}

enum ms_status ms_print_maze(struct ms_printer *printer, const struct ms_maze *maze,
                             struct ms_error *error) {
    MS_TRY(check_can_print(printer, MS_PRINT_MAZES, error));
    if (maze->weights.items)
        return ms_fail(error, MS_BAD_ARGUMENT,
                       "the maze has weights, which no maze format can store");
    if (printer->options.like)
        return finish_record(printer, print_like_sample(printer, maze, error), error);
    const struct ms_format *format = printer->format;
    return finish_record(printer,
                         format->info.needs_thin_walls && !maze->has_thin_walls
                             ? print_thin_walled_copy(printer, maze, error)
                             : print_with_gaps(printer, maze, error),
                         error);
}

enum ms_status ms_print_maze_stats(struct ms_printer *printer, struct ms_maze_id maze_id,
                                   const struct ms_maze *maze, const struct ms_maze_stats *stats,
                                   struct ms_error *error) {
    MS_TRY(check_can_print(printer, MS_PRINT_MAZE_STATS, error));
    return finish_record(
        printer, printer->format->print_maze_stats(printer, maze_id, maze, stats, error), error);
}

enum ms_status ms_print_row(struct ms_printer *printer, const struct ms_row *row,
                            struct ms_error *error) {
    MS_TRY(check_can_print(printer, MS_PRINT_STUDIES, error));
    if (!printer->format->print_row) return MS_OK;
    printer->format->print_row(printer, row);
    return finish_record(printer, MS_OK, error);
}

enum ms_status ms_print_summary(struct ms_printer *printer, const struct ms_summary *summary,
                                struct ms_error *error) {
    MS_TRY(check_can_print(printer, MS_PRINT_STUDIES, error));
    if (printer->format->print_summary)
        MS_TRY(printer->format->print_summary(printer, summary, error));
    return ms_output_get_status(&printer->out, error);
}

enum ms_status ms_print_report(struct ms_printer *printer, const struct ms_report *report,
                               struct ms_error *error) {
    MS_TRY(check_can_print(printer, MS_PRINT_REPORTS, error));
    return finish_record(printer, printer->format->print_report(printer, report, error), error);
}

enum ms_status ms_print_answer(struct ms_printer *printer, struct ms_maze_id maze_id,
                               const struct ms_route_validation *validation,
                               struct ms_error *error) {
    MS_TRY(check_can_print(printer, MS_PRINT_ANSWERS, error));
    printer->format->print_answer(printer, maze_id, validation);
    return finish_record(printer, MS_OK, error);
}

enum ms_status ms_printer_flush(struct ms_printer *printer, struct ms_error *error) {
    ms_output_flush(&printer->out);
    return ms_output_get_status(&printer->out, error);
}

enum ms_status ms_printer_close(struct ms_printer *printer, struct ms_error *error) {
    if (!printer) return MS_OK;
    if (printer->format->finish_output) printer->format->finish_output(printer);
    enum ms_status status = ms_output_close(&printer->out, error);
    ms_table_free(&printer->table);
    ms_free(printer->format_state);
    free(printer);
    return status;
}
