#include "maze/thin_walls.h"

#include <string.h>

/* `border` is 1 if the lattice has no outer wall and so begins with a cell, otherwise 0. */
static bool is_bit_open(const struct ms_maze *maze, int32_t border, int32_t row, int32_t col) {
    return ms_bitmap_get(&maze->open, row - border, col - border);
}

/* Returns false if thin walls cannot represent `maze`. For that, an open post must be surrounded by
 * floor, and a closed cell by wall. */
static bool copy_walls(const struct ms_maze *maze, int32_t border, struct ms_maze *thin_maze) {
    for (int32_t row = 1; row < thin_maze->open.rows - 1; row++) {
        for (int32_t col = 1; col < thin_maze->open.cols - 1; col++) {
            bool open = is_bit_open(maze, border, row, col);
            if ((row + col) % 2) {
                ms_bitmap_set(&thin_maze->open, row, col, open);
            } else if (open != row % 2) {
                size_t index = ms_bitmap_get_index(&maze->open, row - border, col - border);
                if (ms_bitmap_get_neighbor_mask(&maze->open, index, 1) != (open ? 15 : 0))
                    return false;
            }
        }
    }
    return true;
}

/* Returns true if the border of `maze` has an open bit at an even row and column, where an outer
 * wall would have a post. */
static bool lacks_outer_wall(const struct ms_maze *maze) {
    const struct ms_bitmap *open = &maze->open;
    for (int32_t row = 0; row < open->rows; row += 2)
        for (int32_t col = 0; col < open->cols;
             col += row == 0 || row == open->rows - 1 ? 2 : open->cols - 1)
            if (ms_bitmap_get(open, row, col)) return true;
    return false;
}

/* Converts *endpoint to a cell of `thin_maze`. Returns false if it does not lie on an open cell. */
static bool convert_endpoint(const struct ms_maze *maze, int32_t border,
                             const struct ms_maze *thin_maze, struct ms_pos *endpoint) {
    struct ms_pos pos = ms_maze_get_bitmap_pos(maze, *endpoint);
    if (!ms_maze_is_open(maze, *endpoint)) return false;
    pos.row = MS_MAX(MS_MIN(pos.row + border, thin_maze->open.rows - 2), 1);
    pos.col = MS_MAX(MS_MIN(pos.col + border, thin_maze->open.cols - 2), 1);
    *endpoint = (struct ms_pos){pos.row / 2, pos.col / 2};
    return pos.row % 2 && pos.col % 2;
}

static enum ms_status copy_endpoints(const struct ms_maze *maze, int32_t border,
                                     struct ms_maze *thin_maze, const char **reason,
                                     struct ms_error *error) {
    MS_AUTO_FREE struct ms_pos *goals = ms_alloc(maze->goal_count * sizeof *goals);
    if (!goals) return ms_fail_out_of_memory(error);
    thin_maze->start = maze->start;
    bool are_on_cells = convert_endpoint(maze, border, thin_maze, &thin_maze->start);
    for (size_t i = 0; i < maze->goal_count; i++) {
        goals[i] = maze->goals[i];
        are_on_cells &= convert_endpoint(maze, border, thin_maze, &goals[i]);
    }
    if (are_on_cells) return ms_maze_set_goals(thin_maze, goals, maze->goal_count, error);
    *reason = "its start or a goal is not on a cell of its lattice";
    return MS_OK;
}

enum ms_status ms_maze_convert_to_thin_walls(const struct ms_maze *maze, struct ms_maze **thin_maze,
                                             const char **reason, struct ms_error *error) {
    const struct ms_bitmap *open = &maze->open;
    const int32_t border = open->rows == 1 || open->cols == 1 || lacks_outer_wall(maze);
    *thin_maze = nullptr;
    *reason = "its walls do not lie between the cells of a lattice";
    if (open->rows % 2 == 0 || open->cols % 2 == 0) return MS_OK;
    MS_TRY(ms_maze_create(open->rows / 2 + border, open->cols / 2 + border, MS_WALLS_THIN,
                          thin_maze, error));
    /* With an outer wall, the two bitmaps have the same positions. */
    (*thin_maze)->has_gaps = maze->has_gaps && !border;
    memcpy((*thin_maze)->gaps, maze->gaps, sizeof maze->gaps);
    if (copy_walls(maze, border, *thin_maze)) *reason = nullptr;
    enum ms_status status =
        *reason ? MS_OK : copy_endpoints(maze, border, *thin_maze, reason, error);
    if (status != MS_OK || *reason) {
        ms_maze_free(*thin_maze);
        *thin_maze = nullptr;
    }
    return status;
}
