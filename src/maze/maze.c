#include "maze/maze.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum ms_status ms_validate_size(int64_t rows, int64_t cols, struct ms_error *error) {
    if (rows < 1 || cols < 1)
        return ms_fail(error, MS_BAD_ARGUMENT, "a maze needs at least one row and one column");
    if (rows > MS_MAX_SIDE || cols > MS_MAX_SIDE)
        return ms_fail(error, MS_OVER_LIMIT,
                       "%" PRId64 "x%" PRId64 " exceeds the limit of %d cells per side", rows, cols,
                       MS_MAX_SIDE);
    if ((uint64_t)(rows * cols) > MS_MAX_CELLS)
        return ms_fail(error, MS_OVER_LIMIT,
                       "%" PRId64 "x%" PRId64 " exceeds the limit of %" PRIu64 " cells", rows, cols,
                       MS_MAX_CELLS);
    return MS_OK;
}

enum ms_status ms_validate_cost(double cost, struct ms_error *error) {
    if (cost >= 0 && cost <= MS_MAX_COST) return MS_OK;
    return ms_fail(error, MS_BAD_ARGUMENT, "a cost must be a number from 0 to 1e15");
}

enum ms_status ms_maze_create(int64_t rows, int64_t cols, enum ms_wall_kind walls,
                              struct ms_maze **maze, struct ms_error *error) {
    MS_TRY(ms_validate_size(rows, cols, error));
    struct ms_maze *new_maze = malloc(sizeof *new_maze);
    if (!new_maze) return ms_fail_out_of_memory(error);
    *new_maze = (struct ms_maze){
        .rows = (int32_t)rows,
        .cols = (int32_t)cols,
        .has_thin_walls = walls == MS_WALLS_THIN,
        .goals = &new_maze->inline_goal,
        .goal_count = 1,
        .inline_goal = {(int32_t)rows - 1, (int32_t)cols - 1},
    };
    struct ms_pos size =
        ms_maze_get_bitmap_pos(new_maze, (struct ms_pos){new_maze->rows, new_maze->cols});
    if (!ms_bitmap_init(&new_maze->open, size.row, size.col)) {
        free(new_maze);
        return ms_fail_out_of_memory(error);
    }
    if (new_maze->has_thin_walls) ms_bitmap_set_lattice(&new_maze->open);
    *maze = new_maze;
    return MS_OK;
}

static void free_goals(struct ms_maze *maze) {
    if (maze->goals != &maze->inline_goal) ms_free(maze->goals);
}

void ms_maze_free(struct ms_maze *maze) {
    if (!maze) return;
    free_goals(maze);
    ms_bitmap_free(&maze->open);
    ms_bitmap_free(&maze->other_terrain);
    ms_free(maze->weights.items);
    free(maze->source.assumptions);
    ms_source_free_representation(&maze->source);
    free(maze);
}

void ms_maze_set_open(struct ms_maze *maze, struct ms_pos pos, bool open) {
    if (maze->has_thin_walls || !ms_maze_contains(maze, pos)) return;
    ms_source_free_representation(&maze->source);
    /* A parsed wall has no weight, so it gets the default. Storing 1 never allocates. */
    if (open && maze->weights.items && !ms_maze_is_open(maze, pos))
        (void)ms_weights_set(&maze->weights, ms_maze_get_bit_index(maze, pos), 1);
    ms_bitmap_set(&maze->open, pos.row, pos.col, open);
    if (maze->other_terrain.words) ms_bitmap_set(&maze->other_terrain, pos.row, pos.col, false);
}

bool ms_maze_init_weights(struct ms_maze *maze) {
    if (maze->weights.items) return true;
    const size_t count = 64 * ms_bitmap_get_word_count(&maze->open);
    if (!ms_weights_reserve(&maze->weights, count)) return false;
    memset(maze->weights.items, 1, maze->weights.count = count);
    ms_weights_update_range(&maze->weights, 1);
    return true;
}

enum ms_status ms_maze_set_weight(struct ms_maze *maze, struct ms_pos pos, double weight,
                                  struct ms_error *error) {
    MS_TRY(ms_validate_cost(weight, error));
    if (!ms_maze_contains(maze, pos))
        return ms_fail(error, MS_BAD_ARGUMENT, "%d,%d is outside the maze", pos.row, pos.col);
    return ms_maze_init_weights(maze) &&
                   ms_weights_set(&maze->weights, ms_maze_get_bit_index(maze, pos), weight)
               ? MS_OK
               : ms_fail_out_of_memory(error);
}

double ms_maze_get_weight(const struct ms_maze *maze, struct ms_pos pos) {
    return ms_maze_is_open(maze, pos)
               ? ms_maze_get_weight_at(maze, ms_maze_get_bit_index(maze, pos))
               : INFINITY;
}

void ms_maze_set_side(struct ms_maze *maze, struct ms_pos pos, enum ms_direction side, bool open) {
    if (!maze->has_thin_walls || !ms_maze_contains(maze, pos) ||
        !ms_maze_contains(maze, ms_get_neighbor(pos, side)))
        return;
    ms_source_free_representation(&maze->source);
    struct ms_pos wall = ms_get_neighbor(ms_maze_get_bitmap_pos(maze, pos), side);
    ms_bitmap_set(&maze->open, wall.row, wall.col, open);
}

bool ms_maze_resolve_pos(const struct ms_maze *maze, struct ms_pos *pos) {
    if (pos->row < 0) pos->row += maze->rows;
    if (pos->col < 0) pos->col += maze->cols;
    return ms_maze_contains(maze, *pos);
}

static enum ms_status resolve_endpoint(const struct ms_maze *maze, const char *endpoint_name,
                                       struct ms_pos requested, struct ms_pos *resolved,
                                       struct ms_error *error) {
    struct ms_pos pos = requested;
    if (!ms_maze_resolve_pos(maze, &pos))
        return ms_fail(error, MS_BAD_INPUT,
                       "the %s %d,%d is outside the %dx%d maze; positions are ROW,COL from 0",
                       endpoint_name, requested.row, requested.col, maze->rows, maze->cols);
    *resolved = pos;
    return MS_OK;
}

enum ms_status ms_maze_set_start(struct ms_maze *maze, struct ms_pos start,
                                 struct ms_error *error) {
    MS_TRY(resolve_endpoint(maze, "start", start, &maze->start, error));
    const struct ms_bitmap other_terrain = maze->other_terrain;
    if (other_terrain.words && ms_bitmap_get(&other_terrain, maze->start.row, maze->start.col)) {
        maze->other_terrain = maze->open;
        maze->open = other_terrain;
    }
    return MS_OK;
}

static int compare_row_major(const void *left, const void *right) {
    const struct ms_pos *a = left, *b = right;
    return a->row != b->row ? MS_COMPARE(a->row, b->row) : MS_COMPARE(a->col, b->col);
}

enum ms_status ms_maze_set_goals(struct ms_maze *maze, const struct ms_pos *goals, size_t count,
                                 struct ms_error *error) {
    if (count == 0) return ms_fail(error, MS_BAD_ARGUMENT, "a maze needs a goal");
    struct ms_pos *resolved = count == 1 ? &maze->inline_goal : ms_alloc(count * sizeof *resolved);
    if (!resolved) return ms_fail_out_of_memory(error);
    for (size_t i = 0; i < count; i++) {
        if (resolve_endpoint(maze, "goal", goals[i], &resolved[i], error) == MS_OK) continue;
        if (count > 1) ms_free(resolved);
        return MS_BAD_INPUT;
    }
    free_goals(maze);
    if (count > 1) qsort(resolved, count, sizeof *resolved, compare_row_major);
    maze->goals = resolved;
    maze->goal_count = 1;
    for (size_t i = 1; i < count; i++)
        if (!ms_pos_equals(resolved[i], resolved[i - 1]))
            resolved[maze->goal_count++] = resolved[i];
    return MS_OK;
}

int32_t ms_maze_get_row_count(const struct ms_maze *maze) {
    return maze->rows;
}

int32_t ms_maze_get_col_count(const struct ms_maze *maze) {
    return maze->cols;
}

enum ms_wall_kind ms_maze_get_wall_kind(const struct ms_maze *maze) {
    return maze->has_thin_walls ? MS_WALLS_THIN : MS_WALLS_TILES;
}

struct ms_pos ms_maze_get_start(const struct ms_maze *maze) {
    return maze->start;
}

const struct ms_pos *ms_maze_get_goals(const struct ms_maze *maze, size_t *count) {
    *count = maze->goal_count;
    return maze->goals;
}

bool ms_maze_is_goal(const struct ms_maze *maze, struct ms_pos pos) {
    return bsearch(&pos, maze->goals, maze->goal_count, sizeof pos, compare_row_major) != nullptr;
}

bool ms_maze_is_open(const struct ms_maze *maze, struct ms_pos pos) {
    return ms_maze_contains(maze, pos) &&
           ms_get_bit(maze->open.words, ms_maze_get_bit_index(maze, pos));
}

ms_sides ms_maze_get_exits(const struct ms_maze *maze, struct ms_pos pos) {
    if (!ms_maze_is_open(maze, pos)) return 0;
    return ms_bitmap_get_neighbor_mask(&maze->open, ms_maze_get_bit_index(maze, pos), 1);
}

int64_t ms_compute_squared_goal_distance(struct ms_pos pos, const struct ms_pos *goals,
                                         size_t count) {
    int64_t min_distance = INT64_MAX;
    for (size_t i = 0; i < count; i++) {
        int64_t rows = goals[i].row - pos.row, cols = goals[i].col - pos.col;
        min_distance = MS_MIN(min_distance, rows * rows + cols * cols);
    }
    return min_distance;
}

size_t ms_maze_get_center_cells(const struct ms_maze *maze, struct ms_pos cells[4]) {
    size_t count = 0;
    for (int32_t row = (maze->rows - 1) / 2; row <= maze->rows / 2; row++)
        for (int32_t col = (maze->cols - 1) / 2; col <= maze->cols / 2; col++)
            cells[count++] = (struct ms_pos){row, col};
    return count;
}

bool ms_has_micromouse_endpoints(const struct ms_maze *maze) {
    struct ms_pos center[4];
    const size_t count = ms_maze_get_center_cells(maze, center);
    return ms_pos_equals(maze->start, (struct ms_pos){maze->rows - 1, 0}) &&
           maze->goal_count == count && memcmp(maze->goals, center, count * sizeof *center) == 0;
}

enum ms_status ms_maze_make_view(const struct ms_maze *maze, struct ms_pos start,
                                 struct ms_pos goal, struct ms_maze *view, struct ms_error *error) {
    *view = *maze;
    view->goals = &view->inline_goal;
    view->lacks_endpoints = false;
    MS_TRY(ms_maze_set_start(view, start, error));
    return ms_maze_set_goals(view, &goal, 1, error);
}

bool ms_maze_has_same_walls(const struct ms_maze *a, const struct ms_maze *b) {
    return a->rows == b->rows && a->cols == b->cols && a->has_thin_walls == b->has_thin_walls &&
           memcmp(a->open.words, b->open.words,
                  ms_bitmap_get_word_count(&a->open) * sizeof *a->open.words) == 0;
}
