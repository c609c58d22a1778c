/* Tests by flood fill whether a maze is solvable. */
#pragma once

#include "maze/maze.h"

/* Sets *is_reachable if a goal is connected to the start through the set bits of `passable`, and
 * clears the start's component in `passable`. Returns false if allocation fails. */
bool ms_check_goal_reachable(const struct ms_maze *maze, const struct ms_bitmap *passable,
                             bool *is_reachable);
