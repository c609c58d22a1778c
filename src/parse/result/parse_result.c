#include "parse/result/parse_result.h"

void ms_parse_result_release(struct ms_parse_result *result) {
    ms_grid_builder_free(result->grid);
    ms_maze_free(result->parsed.maze);
    ms_bitmap_free(&result->parsed.route);
    ms_free(result->goals.items);
    result->grid = nullptr;
    result->parsed.maze = nullptr;
    result->goals = (ms_pos_array){};
}

void ms_parsed_maze_analyze_border(struct ms_parsed_maze *parsed) {
    const struct ms_bitmap *open = &parsed->maze->open;
    parsed->border = ms_analyze_border(open, (struct ms_box){0, 0, open->rows, open->cols});
}

enum ms_status ms_parsed_maze_set_start(struct ms_parsed_maze *parsed, struct ms_pos cell,
                                        struct ms_source_location location,
                                        const struct ms_read_options *options,
                                        struct ms_error *error) {
    if (parsed->has_start_marker && !options->start && !ms_pos_equals(cell, parsed->maze->start))
        return ms_fail_at(error, location,
                          "a second start marker; select one with --start=ROW,COL");
    parsed->has_start_marker = true;
    parsed->maze->start = cell;
    return MS_OK;
}

enum ms_status ms_parsed_maze_set_goals(struct ms_parsed_maze *parsed, const ms_pos_array *goals,
                                        struct ms_error *error) {
    parsed->has_goal_marker = goals->count != 0;
    return goals->count ? ms_maze_set_goals(parsed->maze, goals->items, goals->count, error)
                        : MS_OK;
}

enum ms_status ms_parsed_maze_add_route_cell(struct ms_parsed_maze *parsed, struct ms_pos cell,
                                             struct ms_error *error) {
    const struct ms_maze *maze = parsed->maze;
    if (!parsed->route.words && !ms_bitmap_init(&parsed->route, maze->open.rows, maze->open.cols))
        return ms_fail_out_of_memory(error);
    ms_set_bit(parsed->route.words, ms_maze_get_bit_index(maze, cell));
    return MS_OK;
}

/* A negative coordinate in `requested` counts from the far edge. */
static bool resolves_to(struct ms_pos requested, struct ms_pos size, struct ms_pos cell) {
    return (requested.row == cell.row || requested.row == cell.row - size.row) &&
           (requested.col == cell.col || requested.col == cell.col - size.col);
}

bool ms_is_requested_endpoint(const struct ms_read_options *options, struct ms_pos size,
                              struct ms_pos cell) {
    for (size_t i = 0; i < options->goal_count; i++)
        if (resolves_to(options->goals[i], size, cell)) return true;
    return options->start && resolves_to(*options->start, size, cell);
}
