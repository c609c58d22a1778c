#include "maze/gaps.h"

ms_sides ms_maze_get_outer_sides(const struct ms_maze *maze, struct ms_pos pos) {
    if (!ms_maze_contains(maze, pos)) return 0;
    const struct ms_pos bit = ms_maze_get_bitmap_pos(maze, pos);
    return (ms_sides)((bit.row == 1) << MS_UP | (bit.row == maze->open.rows - 2) << MS_DOWN |
                      (bit.col == 1) << MS_LEFT | (bit.col == maze->open.cols - 2) << MS_RIGHT);
}

/* Returns the first of `sides`, which must not be empty, counterclockwise from `side`. */
static enum ms_direction find_side(ms_sides sides, enum ms_direction side) {
    while (!(sides & ms_direction_to_mask(side)))
        side = ms_rotate_left(side);
    return side;
}

void ms_maze_open_gaps(struct ms_maze *maze, enum ms_direction entrance_side,
                       enum ms_direction exit_side) {
    entrance_side = find_side(ms_maze_get_outer_sides(maze, maze->start), entrance_side);
    /* Two adjacent gaps would merge into one opening, so they are placed on different sides if
     * possible. */
    const bool is_adjacent = ms_compute_squared_goal_distance(maze->start, maze->goals, 1) <= 1;
    ms_sides exit_sides = ms_maze_get_outer_sides(maze, maze->goals[0]);
    if (is_adjacent && ms_count_sides(exit_sides) > 1)
        exit_sides &= ~ms_direction_to_mask(entrance_side);
    exit_side = find_side(exit_sides, exit_side);
    maze->has_gaps = true;
    maze->gaps[0] = ms_get_neighbor(ms_maze_get_bitmap_pos(maze, maze->start), entrance_side);
    maze->gaps[1] = ms_get_neighbor(ms_maze_get_bitmap_pos(maze, maze->goals[0]), exit_side);
    if (maze->has_thin_walls) return;
    ms_maze_set_open(maze, maze->start = maze->gaps[0], true);
    ms_maze_set_open(maze, maze->goals[0] = maze->gaps[1], true);
}

bool ms_maze_make_gap_view(const struct ms_maze *maze, struct ms_maze *view,
                           struct ms_bitmap *storage) {
    *view = *maze;
    if (!maze->has_gaps || !maze->has_thin_walls) return true;
    if (!ms_bitmap_copy(storage, &maze->open)) return false;
    view->open = *storage;
    for (size_t i = 0; i < MS_COUNT(maze->gaps); i++)
        ms_bitmap_set(storage, maze->gaps[i].row, maze->gaps[i].col, true);
    return true;
}
