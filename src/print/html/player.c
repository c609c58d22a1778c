#include "print/html/player.h"

#include "playback/display_state.h"
#include "print/core/markup.h"
#include "print/html/constants.h"
#include "print/records/json_tree.h"
#include "print/render/caption.h"
#include "print/render/scene.h"
#include "print/render/shading.h"
#include <zlib.h>

/* Builds the `Run` object that recording.js documents. Returns nullptr if out of memory. */
static json_t *make_run_json(const struct ms_result_set *record, size_t result_index) {
    const struct ms_result *result = &record->results[result_index];
    const struct ms_recording *recording = result->recording;
    const struct ms_solver *solver = recording->solver;
    const struct ms_caption caption = ms_make_caption(record->results, record->count, result_index);
    const char *kind = solver->plan ? "planner" : solver->is_program ? "program" : "explorer";
    const char *container = solver->has_stack ? "stack" : solver->records_are_cells ? "map" : "";
    json_t *texts = json_array();
    for (size_t i = 0; i < recording->text_count; i++)
        texts = ms_json_append(texts, json_string(recording->texts[i].text));
    json_t *run = ms_json_set(json_object(), "texts", texts);
    run = ms_json_set(run, "name", ms_json_make_string(caption.name));
    run = ms_json_set(run, "outcome", ms_json_make_string(caption.status));
    run = ms_json_set(run, "reason", ms_json_make_string(result->reason));
    run = ms_json_set(run, "kind", json_string(kind));
    run = ms_json_set(run, "recordsLabel",
                      ms_json_make_string(solver->records ? solver->records : ""));
    run = ms_json_set(run, "container", json_string(container));
    run = ms_json_set(run, "tickCount", json_integer((json_int_t)recording->tick_count));
    run = ms_json_set(run, "changeCount", json_integer((json_int_t)recording->change_count));
    return ms_json_set(run, "recordCapacity", json_integer((json_int_t)recording->record_capacity));
}

/* Returns nullptr if out of memory. */
static json_t *make_config_json(const struct ms_result_set *record) {
    json_t *runs = json_array(), *colors = json_array();
    for (size_t i = 0; i < record->count; i++)
        runs = ms_json_append(runs, make_run_json(record, i));
    for (size_t i = 0; i < MS_COUNT(ms_annotation_colors); i++)
        colors = ms_json_append(colors, json_integer(ms_annotation_colors[i]));
    json_t *config = ms_json_set(json_object(), "runs", runs);
    config = ms_json_set(config, "annotationColors", colors);
    config = ms_json_set(config, "rows", json_integer(record->maze->rows));
    config = ms_json_set(config, "cols", json_integer(record->maze->cols));
    return ms_json_set(config, "hasThinWalls", json_boolean(record->maze->has_thin_walls));
}

static enum ms_status print_data_element(struct ms_output *out, const uint8_t *bytes, size_t size,
                                         struct ms_error *error) {
    /* higher levels are much slower for a small size reduction */
    constexpr int COMPRESSION_LEVEL = 4;
    uLong compressed_size = compressBound(size);
    MS_AUTO_FREE uint8_t *compressed = ms_alloc(compressed_size);
    if (!compressed ||
        compress2(compressed, &compressed_size, bytes, size, COMPRESSION_LEVEL) != Z_OK)
        return ms_fail_out_of_memory(error);
    ms_write_text(out, "<data hidden value=\"");
    ms_out_base64(out, compressed, compressed_size);
    ms_write_text(out, "\"></data>\n");
    return MS_OK;
}

/* Writes two arrays of one byte per cell: its exits and flags, and then the opacity of its
 * shade. */
static enum ms_status print_cell_data(struct ms_output *out, const struct ms_maze *maze,
                                      bool is_heat_map, struct ms_error *error) {
    const size_t cell_count = (size_t)maze->rows * (size_t)maze->cols;
    MS_AUTO_FREE uint8_t *shades = nullptr;
    MS_AUTO_FREE uint8_t *cells = ms_alloc(2 * cell_count);
    if (!cells || !ms_compute_shades(maze, is_heat_map, &shades))
        return ms_fail_out_of_memory(error);
    for (struct ms_pos cell = {}; cell.row < maze->rows; cell.row++)
        for (cell.col = 0; cell.col < maze->cols; cell.col++)
            cells[ms_maze_get_cell_index(maze, cell)] =
                (uint8_t)(ms_maze_get_exits(maze, cell) |
                          (ms_maze_is_open(maze, cell) ? MS_HTML_CELL_OPEN : 0));
    cells[ms_maze_get_cell_index(maze, maze->start)] |= MS_HTML_CELL_START;
    for (size_t i = 0; i < maze->goal_count; i++)
        cells[ms_maze_get_cell_index(maze, maze->goals[i])] |= MS_HTML_CELL_GOAL;
    for (size_t i = 0; shades && i < cell_count; i++)
        cells[cell_count + i] = (uint8_t)(shades[i] * UINT8_MAX / MS_SHADE_COUNT);
    return print_data_element(out, cells, 2 * cell_count, error);
}

enum ms_status ms_print_html_player(struct ms_output *out, const struct ms_result_set *record,
                                    bool is_heat_map, struct ms_error *error) {
    size_t change_count = 0;
    for (size_t i = 0; i < record->count; i++)
        change_count += record->results[i].recording->change_count;
    if (change_count > MS_MAX_RECORDED_CHANGES) return ms_report_recording_limit(error);
    MS_TRY(ms_check_panel_count(record->count, error));
    struct ms_sink saved_sink;
    ms_write_text(out, "<div class=\"player\" data-config=\"");
    ms_begin_escaping(out, &saved_sink);
    const enum ms_status status = ms_print_json(out, make_config_json(record), error);
    ms_end_escaping(out, &saved_sink);
    MS_TRY(status);
    ms_write_text(out, "\">\n");
    MS_TRY(print_cell_data(out, record->maze, is_heat_map, error));
    for (size_t i = 0; i < record->count; i++) {
        const struct ms_recording *recording = record->results[i].recording;
        MS_TRY(print_data_element(out, recording->bytes.items, recording->bytes.count, error));
    }
    ms_write_text(out, "</div>\n");
    return MS_OK;
}
