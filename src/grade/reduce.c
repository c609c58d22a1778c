#include "grade/reduce.h"

#include "bitmap/flood_fill.h"
#include "maze/maze.h"

static bool range_contains(struct ms_range range, int64_t value) {
    return value >= range.first && value < range.first + range.count;
}

/* Returns the index of row or column `at` after the range `removed` is deleted. */
static int32_t get_index_after_removal(int32_t at, struct ms_range removed) {
    return (int32_t)(at < removed.first ? at : MS_MAX(at - removed.count, removed.first));
}

static struct ms_range to_bitmap_range(const struct ms_maze *maze, struct ms_range cells) {
    return (struct ms_range){(cells.first << maze->has_thin_walls) + maze->has_thin_walls,
                             cells.count << maze->has_thin_walls};
}

static bool is_filled(const struct ms_maze *maze, const struct ms_reduction *reduction,
                      struct ms_pos bitmap_cell, int64_t floor_index) {
    return range_contains(reduction->floor, floor_index) ||
           (reduction->kept && !ms_bitmap_get(reduction->kept, bitmap_cell.row, bitmap_cell.col)) ||
           (reduction->start &&
            ms_pos_equals(bitmap_cell, ms_maze_get_bitmap_pos(maze, maze->start))) ||
           (reduction->goal &&
            ms_pos_equals(bitmap_cell, ms_maze_get_bitmap_pos(maze, maze->goals[0])));
}

static void copy_floor(const struct ms_maze *maze, const struct ms_reduction *reduction,
                       struct ms_maze *copy) {
    const struct ms_range rows = to_bitmap_range(maze, reduction->rows),
                          cols = to_bitmap_range(maze, reduction->cols);
    const int32_t edge = (int32_t)maze->has_thin_walls; /* a thin-wall maze keeps its outer wall */
    int64_t floor_index = 0;
    for (struct ms_pos at = {0, 0}; at.row < maze->open.rows; at.row++) {
        for (at.col = 0; at.col < maze->open.cols; at.col++) {
            if (!ms_bitmap_get(&maze->open, at.row, at.col) ||
                is_filled(maze, reduction, at, floor_index++) || range_contains(rows, at.row) ||
                range_contains(cols, at.col))
                continue;
            const struct ms_pos to = {get_index_after_removal(at.row, rows),
                                      get_index_after_removal(at.col, cols)};
            if (to.row < copy->open.rows - edge && to.col < copy->open.cols - edge)
                ms_bitmap_set(&copy->open, to.row, to.col, true);
        }
    }
}

/* An endpoint inside the removed range moves to the side that is not the border. */
static int32_t move_endpoint_coordinate(int32_t at, struct ms_range removed,
                                        int32_t remaining_count) {
    const int32_t line = get_index_after_removal(at, removed);
    return line - (range_contains(removed, at) && line > 0 && line >= remaining_count - 1);
}

static struct ms_pos move_endpoint(struct ms_pos end, const struct ms_reduction *reduction,
                                   struct ms_maze *copy) {
    end.row = move_endpoint_coordinate(end.row, reduction->rows, copy->rows);
    end.col = move_endpoint_coordinate(end.col, reduction->cols, copy->cols);
    ms_maze_set_open(copy, end, true);
    return end;
}

static enum ms_status copy_endpoints(const struct ms_maze *maze,
                                     const struct ms_reduction *reduction, struct ms_maze *copy,
                                     struct ms_error *error) {
    const size_t count = reduction->goal ? 1 : maze->goal_count;
    MS_AUTO_FREE struct ms_pos *goals = ms_alloc(count * sizeof *goals);
    if (!goals) return ms_fail_out_of_memory(error);
    copy->start =
        move_endpoint(reduction->start ? *reduction->start : maze->start, reduction, copy);
    for (size_t i = 0; i < count; i++)
        goals[i] =
            move_endpoint(reduction->goal ? *reduction->goal : maze->goals[i], reduction, copy);
    return ms_maze_set_goals(copy, goals, count, error);
}

/*
 * Fills the unreachable cells of `maze` except the goals, which need markers. Returns false if out
 * of memory.
 */
static bool fill_unreachable(struct ms_maze *maze) {
    MS_AUTO_BITMAP struct ms_bitmap unreachable = {};
    const bool done = ms_bitmap_copy(&unreachable, &maze->open) &&
                      ms_flood_clear(&unreachable, ms_maze_get_bit_index(maze, maze->start)) >= 0;
    for (size_t i = 0; done && i < ms_bitmap_get_word_count(&unreachable); i++)
        maze->open.words[i] &= ~unreachable.words[i];
    for (size_t i = 0; i < maze->goal_count; i++)
        ms_maze_set_open(maze, maze->goals[i], true);
    return done;
}

enum ms_status ms_reduce_maze(const struct ms_maze *maze, struct ms_reduction reduction,
                              struct ms_maze **reduced, struct ms_error *error) {
    struct ms_maze *copy;
    MS_TRY(ms_maze_create(maze->rows - reduction.rows.count, maze->cols - reduction.cols.count,
                          ms_maze_get_wall_kind(maze), &copy, error));
    copy_floor(maze, &reduction, copy);
    enum ms_status status = copy_endpoints(maze, &reduction, copy, error);
    if (status == MS_OK && !reduction.keeps_unreachable && !fill_unreachable(copy))
        status = ms_fail_out_of_memory(error);
    if (copy->has_thin_walls) ms_bitmap_set_lattice(&copy->open);
    if (status == MS_OK)
        *reduced = copy;
    else
        ms_maze_free(copy);
    return status;
}
