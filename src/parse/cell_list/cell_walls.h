/* Builds a thin-walled maze from one wall mask for each cell. */
#pragma once

#include "parse/result/parse_result.h"

enum ms_wall_bit {
    MS_WALL_NORTH = 1,
    MS_WALL_EAST = 2,
    MS_WALL_SOUTH = 4,
    MS_WALL_WEST = 8,
    MS_ALL_WALLS = 15
};

/* `walls` is in row-major order. Fails with MS_BAD_INPUT, and sets *conflict to the cell, if a cell
 * and its upper or left neighbor disagree about their shared wall. */
enum ms_status ms_build_maze_from_walls(const uint8_t *walls, int64_t rows, int64_t cols,
                                        struct ms_parsed_maze *parsed, struct ms_pos *conflict,
                                        struct ms_error *error);

/* Builds a square micromouse maze. `walls` is in column-major order from the bottom left. */
enum ms_status ms_build_micromouse_maze(const uint8_t *walls, size_t side,
                                        struct ms_parse_result *result, struct ms_error *error);

/* Returns the side length of a maz file with `cell_count` cells, or 0 if that size is invalid. */
static inline size_t ms_get_maz_side(size_t cell_count) {
    return cell_count == 16 * 16 ? 16 : cell_count == 32 * 32 ? 32 : 0;
}

/* Records the gaps in the outer wall of a thin-walled maze, as the positions of the adjacent cells,
 * and closes them in the bitmap. */
void ms_close_border_gaps(struct ms_parsed_maze *parsed);
