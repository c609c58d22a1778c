/* Converts a solver's per-cell bytes to the bitmap of explored cells in a result. */
#pragma once

#include "maze/maze.h"

/* Returns the words of a new bitmap with the dimensions of the maze's, or nullptr if out of memory.
 * Bit i is set if (bytes[i] & mask) != 0 equals `expected`. */
uint64_t *ms_make_explored_bitmap(const struct ms_maze *maze, const uint8_t *bytes, uint8_t mask,
                                  bool expected);
