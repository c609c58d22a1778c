/* Moves the endpoints of a reshaped maze to positions that its format can represent. */
#pragma once

#include "sample/reshape.h"

/* Moves each endpoint within its connected region, and opens a corridor if that region does not
 * reach the required position. Fails instead if `adaptation` keeps the endpoints. */
enum ms_status ms_move_endpoints(const struct ms_adaptation *adaptation, struct ms_error *error);

/* Opens or closes the passage from the cell `pos` to its neighbor on `side`. With tiles, that sets
 * the neighbor. */
void ms_set_passage(struct ms_maze *maze, struct ms_pos pos, enum ms_direction side, bool is_open);
