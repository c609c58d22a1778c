/* A braid maze: `dfs`, with one additional random wall opened at each dead end. */
#include "generate/algorithms/dfs.h"

static bool carve_braid(struct ms_canvas *canvas) {
    if (!ms_carve_dfs(canvas)) return false;
    const struct ms_bitmap *open = &canvas->open;
    const struct ms_pos size = ms_canvas_get_lattice_size(canvas);
    for (int32_t row = 0; row < size.row; row++) {
        for (int32_t col = 0; col < size.col; col++) {
            size_t index = ms_canvas_get_cell_index(canvas, row, col);
            ms_sides exits = ms_bitmap_get_neighbor_mask(open, index, 1);
            if (ms_count_sides(exits) == 1)
                ms_canvas_open_random_side(canvas, index,
                                           ms_bitmap_get_neighbor_mask(open, index, 2) & ~exits);
        }
    }
    return true;
}

const struct ms_class ms_class_braid = {
    .info = {"braid", "dfs with every dead end opened"},
    .carve = carve_braid,
    .is_lattice = true,
};
