#include "solve/core/goal_set.h"

bool ms_build_goal_bitmap(struct ms_bitmap *goals, const struct ms_maze *maze) {
    if (!ms_bitmap_init(goals, maze->open.rows, maze->open.cols)) return false;
    for (size_t i = 0; i < maze->goal_count; i++)
        if (ms_maze_is_open(maze, maze->goals[i]))
            ms_set_bit(goals->words, ms_maze_get_bit_index(maze, maze->goals[i]));
    return true;
}

bool ms_goal_set_init(struct ms_goal_set *goals, const struct ms_maze *maze) {
    *goals = (struct ms_goal_set){.first = ms_maze_get_bit_index(maze, maze->goals[0])};
    goals->span = ms_maze_get_bit_index(maze, maze->goals[maze->goal_count - 1]) - goals->first;
    return !goals->span || ms_build_goal_bitmap(&goals->cells, maze);
}
