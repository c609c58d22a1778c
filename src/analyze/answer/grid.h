/* Recognizes a 0/1 matrix or a drawing of the maze, and finds the cells that it marks. A drawing
 * may use any symbols: those of the walls are inferred from the maze, and those of the floor from
 * its source text or by convention. */
#pragma once

#include "analyze/answer/grid_cursor.h"

/* Initialize it with ms_make_grid_matcher(), and free `buffer` with ms_free(). */
struct ms_grid_matcher {
    const struct ms_maze *maze;
    uint8_t *buffer;
    uint64_t cell_budget; /* the cells that may still be read; bounds the time by the input size */
};

struct ms_grid_matcher ms_make_grid_matcher(const struct ms_maze *maze, size_t text_size);

/* Sets *grid to the grid that begins at the first line of `text`. Returns MS_END if there is none.
 */
enum ms_status ms_match_grid(struct ms_grid_matcher *matcher, struct ms_span text,
                             struct ms_grid *grid, struct ms_error *error);

/* Initializes `cells` as the set of cells that `grid` marks. Returns false if out of memory. */
bool ms_collect_marked_cells(const struct ms_maze *maze, const struct ms_grid *grid,
                             struct ms_bitmap *cells);
