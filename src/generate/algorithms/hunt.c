/* Hunt-and-kill: walk randomly until no neighbor is unvisited, then continue from the first
 * unvisited cell in row-major order. The first walk starts at the top left, so that cell always has
 * a visited neighbor. */
#include "generate/core/canvas.h"

static bool carve_hunt(struct ms_canvas *canvas) {
    const struct ms_bitmap *open = &canvas->open;
    MS_AUTO_BITMAP struct ms_bitmap unvisited = {};
    if (!ms_canvas_make_cell_bitmap(canvas, &unvisited)) return false;
    const size_t end = ms_bitmap_get_index(open, open->rows, 0);
    for (size_t first = 0; (first = ms_bits_find(unvisited.words, first, end, true)) < end;) {
        size_t index = first;
        ms_canvas_open_random_side(canvas, index, ms_bitmap_get_neighbor_mask(open, index, 2));
        ms_canvas_carve_random_walk(canvas, &unvisited, &index, nullptr);
    }
    return true;
}

const struct ms_class ms_class_hunt = {
    .info = {"hunt", "perfect, by hunt-and-kill"},
    .carve = carve_hunt,
    .is_lattice = true,
};
