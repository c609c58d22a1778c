/* A hash of a maze, for detecting duplicates. */
#pragma once

#include <mazesolve/maze.h>

/* Hashes the start, the first goal and the walls of `maze`. The result is never 0, so a hash table
 * can use 0 for an empty slot. */
uint64_t ms_compute_maze_hash(const struct ms_maze *maze);
