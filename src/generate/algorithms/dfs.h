/* Randomized depth-first search, which several classes build on. Both functions return false if
 * allocation fails. */
#pragma once

#include "generate/core/canvas.h"

/* Carves a perfect maze over all cells of `canvas`. */
[[nodiscard]] bool ms_carve_dfs(struct ms_canvas *canvas);

/* Carves a spanning tree of the cells in `unvisited`, from the cell at the bit index `root`, and
 * clears them in `unvisited`. */
[[nodiscard]] bool ms_carve_dfs_tree(struct ms_canvas *canvas, const struct ms_bitmap *unvisited,
                                     size_t root);
