/* JSON Lines. The field lists define each object's members, and this file defines the nesting. */
#include "io/json.h"
#include "maze/pixel_coordinates.h"
#include "print/records/json_writer.h"
#include "print/records/records.h"
#include "print/text/grid_text.h"

static enum ms_status print_result(struct ms_printer *printer, const struct ms_result_set *record,
                                   struct ms_error *error) {
    /* A maze from an image also gets its route as a polyline in whole pixels, the unit of --from
     * and --to. */
    const bool has_path =
        record->results->moves && record->maze->source.transform.corridor_width > 0;
    size_t point_count = 0;
    MS_AUTO_FREE struct ms_point *points =
        has_path ? ms_make_route_polyline(record->maze, record->results->moves, &point_count)
                 : nullptr;
    if (has_path && !points) return ms_fail_out_of_memory(error);

    struct ms_json_writer writer = {&printer->out};
    const struct ms_row row = ms_make_result_row(record, (struct ms_run_config){});
    ms_json_begin_object(&writer, nullptr, ms_list_row_fields(&row, printer->options.timed).items);
    ms_json_write_fields(&writer, ms_list_route_fields(record).items);
    if (has_path) {
        ms_json_begin_array(&writer, "path");
        for (size_t i = 0; i < point_count; i++)
            ms_json_write_pair(&writer, nullptr, (uint64_t)MS_MAX(points[i].x, 0),
                               (uint64_t)MS_MAX(points[i].y, 0));
        ms_json_end_array(&writer);
    }
    ms_json_end_object(&writer);
    return MS_OK;
}

static void print_event(struct ms_printer *printer, const struct ms_event *event) {
    ms_json_write_object(&(struct ms_json_writer){&printer->out},
                         ms_list_event_fields(event).items);
}

/* Writes an object that parses back to the same maze. */
static void write_maze(struct ms_json_writer *writer, const char *key, const struct ms_maze *maze) {
    struct ms_output *out = writer->out;
    ms_json_begin_object(writer, key, ms_list_maze_fields(maze).items);
    ms_json_begin_array(writer, "grid");
    for (int32_t row = 0; row < maze->open.rows; row++) {
        ms_json_begin_value(writer, nullptr);
        ms_write_char(out, '[');
        ms_print_bit_row(out, ms_bitmap_get_row(&maze->open, row), (size_t)maze->open.cols,
                         (struct ms_cell_chars){'1', '0', '0', ','});
        out->buffer[out->used - 1] = ']'; /* replaces the newline */
    }
    ms_json_end_array(writer);
    ms_json_end_object(writer);
}

static enum ms_status print_maze(struct ms_printer *printer, const struct ms_maze *maze,
                                 struct ms_error *error) {
    /* Upper bounds in bytes, for one goal and for the members other than the goals and the grid. */
    constexpr uint64_t MAX_GOAL_SIZE = 20;
    constexpr uint64_t MAX_HEADER_SIZE = 200;
    const uint64_t grid_size = (uint64_t)maze->open.rows * (2 * (uint64_t)maze->open.cols + 2),
                   metadata_size = MAX_GOAL_SIZE * maze->goal_count + MAX_HEADER_SIZE;
    if (metadata_size > MS_MAX_JSON_SIZE || grid_size + metadata_size > MS_MAX_LINE_SIZE)
        return ms_reject_maze(printer, "it would be too large to read back", "text", error);
    write_maze(&(struct ms_json_writer){&printer->out}, nullptr, maze);
    return MS_OK;
}

static enum ms_status print_maze_stats(struct ms_printer *printer, struct ms_maze_id maze_id,
                                       const struct ms_maze *maze,
                                       const struct ms_maze_stats *stats, struct ms_error *) {
    ms_json_write_object(&(struct ms_json_writer){&printer->out},
                         ms_list_maze_stats_fields(maze_id, maze, stats).items);
    return MS_OK;
}

static void write_group(struct ms_json_writer *writer, const struct ms_group *group) {
    ms_json_begin_object(writer, nullptr, ms_list_group_fields(group).items);
    ms_json_begin_array(writer, "solvers");
    for (size_t i = 0; i < group->series_count; i++)
        ms_json_write_object(writer, ms_list_series_fields(&group->series[i]).items);
    ms_json_end_array(writer);
    ms_json_begin_array(writer, "winners");
    for (size_t i = 0; i < group->comparison_count; i++)
        ms_json_write_object(writer, ms_list_comparison_fields(&group->comparisons[i]).items);
    ms_json_end_array(writer);
    ms_json_end_object(writer);
}

static enum ms_status print_summary(struct ms_printer *printer, const struct ms_summary *summary,
                                    struct ms_error *) {
    for (size_t i = 0; i < summary->group_count; i++)
        write_group(&(struct ms_json_writer){&printer->out}, &summary->groups[i]);
    return MS_OK;
}

/* `failure` may be nullptr. */
static void write_failure(struct ms_json_writer *writer, const struct ms_failure *failure) {
    if (!failure) {
        ms_json_begin_value(writer, "failure");
        ms_write_text(writer->out, "null");
        return;
    }
    ms_json_begin_object(writer, "failure", ms_list_failure_fields(failure).items);
    if (failure->maze) write_maze(writer, "maze", failure->maze);
    ms_json_end_object(writer);
}

static void write_grade(struct ms_json_writer *writer, const struct ms_report *report,
                        const struct ms_grade *grade) {
    ms_json_begin_object(writer, nullptr, ms_list_grade_fields(report, grade).items);
    ms_json_begin_array(writer, "trials");
    for (size_t i = 0; i < report->suite_count; i++) {
        const struct ms_suite_result *suite = &grade->suite_results[i];
        ms_json_begin_object(writer, nullptr,
                             ms_list_suite_fields(report->suites[i].name, suite->stats).items);
        write_failure(writer, suite->failure);
        ms_json_end_object(writer);
    }
    ms_json_end_array(writer);
    ms_json_end_object(writer);
}

static enum ms_status print_report(struct ms_printer *printer, const struct ms_report *report,
                                   struct ms_error *) {
    for (size_t i = 0; i < report->grade_count; i++)
        write_grade(&(struct ms_json_writer){&printer->out}, report, &report->grades[i]);
    return MS_OK;
}

static void print_answer(struct ms_printer *printer, struct ms_maze_id maze_id,
                         const struct ms_route_validation *validation) {
    ms_json_write_object(
        &(struct ms_json_writer){&printer->out},
        ms_list_answer_fields(maze_id, validation, printer->options.show_names).items);
}

const struct ms_format ms_format_json = {
    .info = {"json", "JSON Lines: one object on each line", "json", .prints_reasons = true},
    .print_result = print_result,
    .print_maze = print_maze,
    .print_event = print_event,
    .print_maze_stats = print_maze_stats,
    .print_summary = print_summary,
    .print_report = print_report,
    .print_answer = print_answer,
};
