/* Randomized depth-first search (the recursive backtracker): walk randomly until no neighbor is
 * unvisited, then backtrack to the last cell that has an unvisited neighbor. */
#include "generate/algorithms/dfs.h"

bool ms_carve_dfs_tree(struct ms_canvas *canvas, const struct ms_bitmap *unvisited, size_t root) {
    const struct ms_pos size = ms_canvas_get_lattice_size(canvas);
    const size_t pitch = ms_bitmap_get_bit_stride(unvisited),
                 reverse_steps[4] = {2 * pitch, -(2 * pitch), 2, -(size_t)2};
    MS_AUTO_FREE uint8_t *stack = ms_alloc((size_t)size.row * (size_t)size.col);
    if (!stack) return false;
    size_t index = root, depth = 0;
    do {
        depth += ms_canvas_carve_random_walk(canvas, unvisited, &index, stack + depth);
        while (depth && !ms_bitmap_get_neighbor_mask(unvisited, index, 2))
            index += reverse_steps[stack[--depth]];
    } while (ms_bitmap_get_neighbor_mask(unvisited, index, 2));
    return true;
}

bool ms_carve_dfs(struct ms_canvas *canvas) {
    MS_AUTO_BITMAP struct ms_bitmap unvisited = {};
    return ms_canvas_make_cell_bitmap(canvas, &unvisited) &&
           ms_carve_dfs_tree(canvas, &unvisited, ms_canvas_get_cell_index(canvas, 0, 0));
}

const struct ms_class ms_class_dfs = {
    .info = {"dfs", "perfect, with long winding corridors"},
    .carve = ms_carve_dfs,
    .is_lattice = true,
};
