/* Parses a JSON grid in which each cell is an object with a boolean for each side. */
#pragma once

#include "io/json.h"
#include "parse/cell_list/cell_walls.h"

/* Builds the maze in `result`. True means a wall if at least half of the outer sides are true, and
 * otherwise an opening. */
enum ms_status ms_parse_json_cells(const json_t *grid, struct ms_parse_result *result,
                                   struct ms_error *error);
