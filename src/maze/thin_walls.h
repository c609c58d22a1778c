/* Conversion from tile walls to thin walls. */
#pragma once

#include "maze/maze.h"

/* Sets *thin_maze to a thin-walled copy of `maze`. The tiles must form a lattice, with the
 * endpoints on its cells or in gaps beside them. Otherwise *thin_maze is nullptr and *reason
 * explains why. */
enum ms_status ms_maze_convert_to_thin_walls(const struct ms_maze *maze, struct ms_maze **thin_maze,
                                             const char **reason, struct ms_error *error);
