#include "maze/reachability.h"
#include "bitmap/flood_fill.h"

bool ms_check_goal_reachable(const struct ms_maze *maze, const struct ms_bitmap *passable,
                             bool *is_reachable) {
    size_t goal_count = 0;
    for (size_t i = 0; i < maze->goal_count; i++)
        goal_count += ms_get_bit(passable->words, ms_maze_get_bit_index(maze, maze->goals[i]));
    if (ms_flood_clear(passable, ms_maze_get_bit_index(maze, maze->start)) < 0) return false;
    for (size_t i = 0; i < maze->goal_count; i++)
        goal_count -= ms_get_bit(passable->words, ms_maze_get_bit_index(maze, maze->goals[i]));
    *is_reachable = goal_count != 0;
    return true;
}
