#include "sample/reshape.h"

#include "maze/thin_walls.h"

static void replace_maze(struct ms_adaptation *adaptation, struct ms_maze *maze) {
    ms_maze_free(adaptation->maze);
    adaptation->maze = maze;
}

/* Copies the endpoints of `maze` to `copy`, relative to `origin`. They are bitmap positions if
 * `uses_bitmap` is true, and otherwise cells. */
static enum ms_status copy_endpoints(struct ms_maze *copy, const struct ms_maze *maze,
                                     bool uses_bitmap, struct ms_pos origin,
                                     struct ms_error *error) {
    MS_AUTO_FREE struct ms_pos *cells = ms_alloc((maze->goal_count + 1) * sizeof *cells);
    if (!cells) return ms_fail_out_of_memory(error);
    for (size_t i = 0; i <= maze->goal_count; i++) {
        struct ms_pos pos = i ? maze->goals[i - 1] : maze->start;
        if (uses_bitmap) pos = ms_maze_get_bitmap_pos(maze, pos);
        cells[i] = (struct ms_pos){pos.row - origin.row, pos.col - origin.col};
        ms_maze_set_open(copy, cells[i], true);
    }
    copy->start = cells[0];
    return ms_maze_set_goals(copy, cells + 1, maze->goal_count, error);
}

/* Replaces `adaptation->maze` with the region `box` of the bitmap of `maze`, with the wall kind
 * `walls`. Positions outside the bitmap are walls. If `walls` is MS_WALLS_THIN, `maze` must have
 * thin walls and `box` must start at the origin. */
static enum ms_status copy_region(struct ms_adaptation *adaptation, const struct ms_maze *maze,
                                  struct ms_box box, enum ms_wall_kind walls,
                                  struct ms_error *error) {
    const bool is_thin = walls == MS_WALLS_THIN;
    struct ms_maze *copy;
    MS_TRY(ms_maze_create(box.rows >> is_thin, box.cols >> is_thin, walls, &copy, error));
    const int32_t left = MS_MAX(box.left, 0), right = MS_MIN(box.left + box.cols, maze->open.cols);
    for (int32_t row = MS_MAX(box.top, 0); row < MS_MIN(box.top + box.rows, maze->open.rows); row++)
        for (int32_t col = left; col < right; col += 64)
            ms_bits_or_word(ms_bitmap_get_row(&copy->open, row - box.top), (size_t)(col - box.left),
                            ms_bits_load_word(ms_bitmap_get_row(&maze->open, row), (size_t)col) &
                                ms_make_low_mask((size_t)MS_MIN(right - col, 64)));
    const enum ms_status status =
        copy_endpoints(copy, maze, !is_thin, (struct ms_pos){box.top, box.left}, error);
    replace_maze(adaptation, copy);
    return status;
}

/* Sets `adaptation->maze` to a thin-walled maze with one cell per tile of `adaptation->original`. A
 * wall tile becomes a cell that is closed on all sides. */
static enum ms_status convert_tiles_to_cells(struct ms_adaptation *adaptation,
                                             struct ms_error *error) {
    const struct ms_maze *tiles = adaptation->original;
    MS_TRY(ms_maze_create(tiles->rows, tiles->cols, MS_WALLS_THIN, &adaptation->maze, error));
    for (struct ms_pos pos = {}; pos.row < tiles->rows; pos.row++)
        for (pos.col = 0; pos.col < tiles->cols; pos.col++)
            for (ms_sides exits = ms_maze_get_exits(tiles, pos); exits; exits &= exits - 1)
                ms_maze_set_side(adaptation->maze, pos, ms_get_first_side(exits), true);
    return copy_endpoints(adaptation->maze, tiles, false, (struct ms_pos){}, error);
}

static enum ms_status convert_walls(struct ms_adaptation *adaptation, struct ms_error *error) {
    const struct ms_maze *maze = adaptation->original;
    const enum ms_wall_kind walls = adaptation->format->info.walls;
    if (walls == MS_WALLS_TILES || maze->has_thin_walls)
        return copy_region(adaptation, maze,
                           (struct ms_box){0, 0, maze->open.rows, maze->open.cols}, walls, error);
    const char *reason;
    MS_TRY(ms_maze_convert_to_thin_walls(maze, &adaptation->maze, &reason, error));
    /* Reject the conversion if it mapped the start and a goal to the same cell. */
    if (adaptation->maze && !ms_maze_is_goal(adaptation->maze, adaptation->maze->start))
        return MS_OK;
    if (adaptation->keeps_endpoints && reason) return ms_fail_inexpressible(error, "%s", reason);
    replace_maze(adaptation, nullptr);
    return convert_tiles_to_cells(adaptation, error);
}

/* True if the tile `pos` is an endpoint that may be an opening in the outer wall on `side`. */
static bool is_valid_opening(const struct ms_adaptation *adaptation, struct ms_pos pos,
                             enum ms_direction side) {
    const struct ms_maze *maze = adaptation->maze;
    const bool is_start = ms_pos_equals(pos, maze->start);
    const struct ms_endpoint_rule rule =
        adaptation->rules[is_start ? MS_START_INDEX : MS_GOAL_INDEX];
    if (!is_start && !ms_maze_is_goal(maze, pos)) return false;
    const bool is_corner = ms_count_sides(ms_get_border_sides(maze, pos)) > 1;
    return rule.placement == MS_PLACEMENT_SIDE &&
           (rule.side == side || (adaptation->keeps_endpoints && !is_corner));
}

/* Returns 1 if the edge on `side` has an open tile that is not a valid opening, and so requires an
 * additional wall row or column. Otherwise returns 0. */
static int32_t count_missing_walls(const struct ms_adaptation *adaptation, enum ms_direction side) {
    const struct ms_maze *maze = adaptation->maze;
    const enum ms_direction step = side == MS_UP || side == MS_DOWN ? MS_RIGHT : MS_DOWN;
    for (struct ms_pos pos = {side == MS_DOWN ? maze->rows - 1 : 0,
                              side == MS_RIGHT ? maze->cols - 1 : 0};
         ms_maze_contains(maze, pos); pos = ms_get_neighbor(pos, step))
        if (ms_maze_is_open(maze, pos) && !is_valid_opening(adaptation, pos, side)) return 1;
    return 0;
}

/* Returns the region of the bitmap to copy, which includes an outer wall only if the format
 * requires one. */
static struct ms_box find_region(const struct ms_adaptation *adaptation) {
    const struct ms_bitmap *open = &adaptation->maze->open;
    if (adaptation->maze->has_thin_walls) return (struct ms_box){0, 0, open->rows, open->cols};
    if (!adaptation->has_outer_wall) return ms_bitmap_compute_bounds(open);
    const int32_t top = count_missing_walls(adaptation, MS_UP),
                  left = count_missing_walls(adaptation, MS_LEFT);
    return (struct ms_box){-top, -left, top + open->rows + count_missing_walls(adaptation, MS_DOWN),
                           left + open->cols + count_missing_walls(adaptation, MS_RIGHT)};
}

enum ms_status ms_reshape_maze(struct ms_adaptation *adaptation, struct ms_error *error) {
    const struct ms_sample_format *format = adaptation->format;
    MS_TRY(convert_walls(adaptation, error));
    const struct ms_maze *maze = adaptation->maze;
    if (format->requires_sample_size &&
        (maze->rows != format->info.rows || maze->cols != format->info.cols))
        return ms_fail_inexpressible(error, "it has %dx%d cells, not %dx%d", maze->rows, maze->cols,
                                     format->info.rows, format->info.cols);
    struct ms_box box = find_region(adaptation);
    if (format->size_unit == MS_UNIT_LATTICE) {
        box.rows |= 1;
        box.cols |= 1;
    }
    if (format->info.requires_square) box.rows = box.cols = MS_MAX(box.rows, box.cols);
    return copy_region(adaptation, maze, box, format->info.walls, error);
}
