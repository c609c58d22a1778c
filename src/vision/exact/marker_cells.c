#include "vision/exact/marker_cells.h"

#include <math.h>

static int32_t map_to_cell_index(struct ms_grid_axis axis, int32_t pixel, int32_t cell_count,
                                 bool has_thin_walls) {
    const double bitmap_index = (pixel + 0.5 - axis.origin) / axis.pitch;
    const int64_t index = llround(has_thin_walls ? (bitmap_index - 1) / 2 : bitmap_index);
    return (int32_t)MS_MAX(MS_MIN(index, cell_count - 1), 0);
}

/* Returns the cell of `maze` that is nearest to the pixel at (`row`, `col`). */
static struct ms_pos map_to_cell(const struct ms_pixel_grid *grid, const struct ms_maze *maze,
                                 int32_t row, int32_t col) {
    return (struct ms_pos){map_to_cell_index(grid->y, row, maze->rows, grid->has_thin_walls),
                           map_to_cell_index(grid->x, col, maze->cols, grid->has_thin_walls)};
}

static bool covers_center(const struct ms_bitmap *layer, const struct ms_pixel_grid *grid,
                          struct ms_pos bitmap_cell) {
    return ms_bitmap_get(layer, (int64_t)(grid->y.origin + bitmap_cell.row * grid->y.pitch),
                         (int64_t)(grid->x.origin + bitmap_cell.col * grid->x.pitch));
}

/* Lists the open cells whose centers are set in `layer`. If there are none, a small marker yields
 * the cell under its own center. Returns false if memory runs out. */
[[nodiscard]] static bool list_marked_cells(const struct ms_bitmap *layer,
                                            const struct ms_pixel_grid *grid,
                                            const struct ms_maze *maze, ms_pos_array *cells) {
    constexpr int32_t MAX_SMALL_SPAN = 3; /* cells: its own, and a neighbor on each side */
    const struct ms_box box = ms_get_layer_bounds(layer);
    if (!box.rows) return true;
    const struct ms_pos first = map_to_cell(grid, maze, box.top, box.left),
                        last = map_to_cell(grid, maze, box.top + box.rows - 1,
                                           box.left + box.cols - 1);
    for (struct ms_pos cell = first; cell.row <= last.row; cell.row++)
        for (cell.col = first.col; cell.col <= last.col; cell.col++)
            if (covers_center(layer, grid, ms_maze_get_bitmap_pos(maze, cell)) &&
                ms_maze_is_open(maze, cell) && !MS_PUSH(cells, cell))
                return false;
    if (cells->count || MS_MAX(last.row - first.row, last.col - first.col) >= MAX_SMALL_SPAN)
        return true;
    const struct ms_pos center =
        map_to_cell(grid, maze, box.top + box.rows / 2, box.left + box.cols / 2);
    return !ms_maze_is_open(maze, center) || MS_PUSH(cells, center);
}

/* True if `cells` are dense enough in their bounding box to be a single marker. */
static bool is_single_marker(const ms_pos_array *cells) {
    /* Walls occupy about half of a marker's bounding box. */
    constexpr size_t MIN_DENSITY_PERCENT = 40;
    const struct ms_box box = ms_compute_bounding_box(cells->items, cells->count);
    return 100 * cells->count >= MIN_DENSITY_PERCENT * (size_t)box.rows * (size_t)box.cols;
}

/* Reduces `cells` to the cell nearest to their center. Returns false if they do not form one
 * marker. */
static bool reduce_to_center(ms_pos_array *cells) {
    if (!is_single_marker(cells)) return false;
    const struct ms_box box = ms_compute_bounding_box(cells->items, cells->count);
    const struct ms_pos center = {box.top + box.rows / 2, box.left + box.cols / 2};
    for (size_t i = 1; i < cells->count; i++)
        if (ms_compute_squared_goal_distance(center, &cells->items[i], 1) <
            ms_compute_squared_goal_distance(center, cells->items, 1))
            cells->items[0] = cells->items[i];
    cells->count = MS_MIN(cells->count, 1U);
    return true;
}

/* True if `cells`, which have the goal color, are a route from the start. The printer draws the
 * route in that color when the cells are very small. */
static bool is_drawn_route(const struct ms_maze *maze, const ms_pos_array *cells) {
    constexpr size_t MAX_GOAL_CELLS = 9; /* a 3x3 room */
    return cells->count > MAX_GOAL_CELLS &&
           ms_compute_squared_goal_distance(maze->start, cells->items, cells->count) <= 1;
}

static enum ms_status store_route(const ms_pos_array *cells, struct ms_detection *detection,
                                  struct ms_error *error) {
    const struct ms_maze *maze = detection->maze;
    if (!ms_bitmap_init(&detection->route, maze->open.rows, maze->open.cols))
        return ms_fail_out_of_memory(error);
    for (size_t i = 0; i < cells->count; i++)
        ms_set_bit(detection->route.words, ms_maze_get_bit_index(maze, cells->items[i]));
    return MS_OK;
}

enum ms_status ms_apply_markers(const struct ms_binary_layers *layers,
                                const struct ms_pixel_grid *grid, struct ms_detection *detection,
                                bool *are_valid, struct ms_error *error) {
    struct ms_maze *maze = detection->maze;
    MS_AUTO_FREE ms_pos_array starts = {};
    MS_AUTO_FREE ms_pos_array goals = {};
    if (!list_marked_cells(&layers->start, grid, maze, &starts) ||
        !list_marked_cells(&layers->goal, grid, maze, &goals))
        return ms_fail_out_of_memory(error);
    /* If the start is one cell, markers are cell-sized, so each cell of the goal color is a goal.
     * Otherwise each color must be a single, large marker. */
    const bool is_cell_sized =
        starts.count == 1 && (layers->is_bilevel || is_single_marker(&goals));
    const bool covers_floor =
        !layers->start.words == !starts.count && !layers->goal.words == !goals.count;
    *are_valid =
        covers_floor && (is_cell_sized || (reduce_to_center(&goals) && reduce_to_center(&starts)));
    if (!*are_valid) return MS_OK;
    if (starts.count) {
        maze->start = starts.items[0];
        detection->start_source = MS_ENDPOINT_COLOR_MARKER;
        if (is_drawn_route(maze, &goals)) return store_route(&goals, detection, error);
    }
    if (!goals.count) return MS_OK;
    detection->goal_source = MS_ENDPOINT_COLOR_MARKER;
    detection->has_exact_markers = starts.count != 0;
    return ms_maze_set_goals(maze, goals.items, goals.count, error);
}
