#include "parse/cell_list/json_cells.h"

#include "parse/classify/metadata_parser.h"

static const char *const side_names[] = {"north n top up", "east e right", "south s bottom down",
                                         "west w left"};

static bool is_true(const json_t *value) {
    return json_is_true(value) || json_number_value(value) != 0;
}

/* Returns the mask of the sides of `cell` that are true, or -1 if a side is missing. */
static int get_true_sides(json_t *cell) {
    if (json_is_object(ms_json_find_member(cell, "walls")))
        cell = ms_json_find_member(cell, "walls");
    int sides = 0;
    for (size_t i = 0; i < MS_COUNT(side_names); i++) {
        const json_t *side = ms_json_find_member(cell, side_names[i]);
        if (!json_is_boolean(side) && !json_is_number(side)) return -1;
        sides |= is_true(side) << i;
    }
    return sides;
}

/* Records `position` as an endpoint if `cell` has a true member such as "start" or "isGoal". */
static void parse_endpoint_flags(json_t *cell, struct ms_number_pair position,
                                 struct ms_metadata *metadata) {
    const char *key;
    json_t *value;
    json_object_foreach (cell, key, value) {
        if (!json_is_true(value)) continue;
        const struct ms_keyword keyword =
            ms_parse_keyword(ms_make_span(key + (strncmp(key, "is", 2) == 0 ? 2 : 0)));
        if (ms_is_endpoint_key(keyword.key)) ms_metadata_set_pair(metadata, keyword.key, position);
    }
}

static enum ms_status parse_wall_masks(const json_t *grid, int64_t rows, int64_t cols,
                                       uint8_t *walls, struct ms_parse_result *result,
                                       struct ms_error *error) {
    int64_t true_outer_count = 0;
    for (int64_t i = 0; i < rows * cols; i++) {
        const int64_t row = i / cols, col = i % cols;
        json_t *cell = json_array_get(json_array_get(grid, (size_t)row), (size_t)col);
        const int sides = get_true_sides(cell);
        if (sides < 0)
            return ms_fail_at(
                error, ms_parse_result_get_location(result),
                "cell %d,%d needs true or false for each of north, east, south and west", (int)row,
                (int)col);
        walls[i] = (uint8_t)sides;
        const int outer_sides = (row == 0) * MS_WALL_NORTH | (col == 0) * MS_WALL_WEST |
                                (row == rows - 1) * MS_WALL_SOUTH |
                                (col == cols - 1) * MS_WALL_EAST;
        true_outer_count += ms_count_bits((uint64_t)(sides & outer_sides));
        parse_endpoint_flags(cell,
                             (struct ms_number_pair){row, col, result->line, MS_BOTH_AXES, true},
                             &result->metadata);
    }
    for (int64_t i = 0; true_outer_count < rows + cols && i < rows * cols; i++)
        walls[i] ^= MS_ALL_WALLS;
    return MS_OK;
}

enum ms_status ms_parse_json_cells(const json_t *grid, struct ms_parse_result *result,
                                   struct ms_error *error) {
    const size_t rows = json_array_size(grid), cols = json_array_size(json_array_get(grid, 0));
    for (size_t row = 0; row < rows; row++)
        if (json_array_size(json_array_get(grid, row)) != cols)
            return ms_fail_at(error, ms_parse_result_get_location(result),
                              "row %zu of the grid is not as long as the first", row);
    MS_AUTO_FREE uint8_t *walls = ms_alloc(rows * cols);
    if (!walls) return ms_fail_out_of_memory(error);
    MS_TRY(parse_wall_masks(grid, (int64_t)rows, (int64_t)cols, walls, result, error));
    result->default_endpoints = MS_DEFAULT_CORNERS_IF_WALLED;
    return ms_build_maze_from_walls(walls, (int64_t)rows, (int64_t)cols, &result->parsed,
                                    &(struct ms_pos){}, error);
}
