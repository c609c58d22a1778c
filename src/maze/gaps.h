/* The entrance and the exit of a generated maze. With tiles, they are open cells of the outer wall,
 * and they are the endpoints. With thin walls, the searches rely on a closed outer wall, so the
 * gaps are recorded beside the bitmap and are opened only for output. */
#pragma once

#include "maze/maze.h"

/* Opens a gap beside the start and one beside the first goal. Both must touch the outer wall. A gap
 * is on the given side if the outer wall is there, and otherwise on the next such side
 * counterclockwise. */
void ms_maze_open_gaps(struct ms_maze *maze, enum ms_direction entrance_side,
                       enum ms_direction exit_side);

/* Makes *view a shallow copy of `maze`, whose bitmap has the gaps open. It may be drawn, but not
 * solved. If that needs a second bitmap, it is allocated in *storage, which the caller
 * zero-initializes and frees. Returns false if allocation fails. */
[[nodiscard]] bool ms_maze_make_gap_view(const struct ms_maze *maze, struct ms_maze *view,
                                         struct ms_bitmap *storage);

/* The directions in which the cell at `pos` touches the outer wall. With tiles, the outer wall is
 * the first and last row and column. */
ms_sides ms_maze_get_outer_sides(const struct ms_maze *maze, struct ms_pos pos);
