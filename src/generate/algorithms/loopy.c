/* `prim`, followed by one pass that opens about half of the walls whose removal creates no open 2x2
 * block. */
#include "generate/algorithms/prim.h"

/* Whether opening the bit at `index`, whose open neighbors are `neighbors`, would create an open
 * 2x2 block. */
static bool would_complete_block(const struct ms_bitmap *open, size_t index, ms_sides neighbors) {
    bool completes = false;
    for (unsigned vertical = MS_UP; vertical <= MS_DOWN; vertical++)
        for (unsigned horizontal = MS_LEFT; horizontal <= MS_RIGHT; horizontal++)
            completes |= neighbors >> vertical & neighbors >> horizontal &
                         ms_get_bit(open->words, index + ms_bitmap_get_index_delta(open, vertical) +
                                                     ms_bitmap_get_index_delta(open, horizontal));
    return completes;
}

static bool carve_loopy(struct ms_canvas *canvas) {
    if (!ms_carve_prim(canvas)) return false;
    const struct ms_bitmap open = canvas->open;
    for (int32_t row = 1; row < open.rows - 1; row++) {
        uint64_t *words = ms_bitmap_get_row(&open, row);
        for (size_t col = 0; col < (size_t)open.cols - 1; col += 64) {
            uint64_t interior = ms_make_interior_mask(&open, col);
            uint64_t candidates = ms_random_next(&canvas->random) & interior & ~words[col / 64];
            for (; candidates; candidates &= candidates - 1) {
                size_t index = ms_bitmap_get_index(&open, row,
                                                   (int64_t)(col + ms_find_lowest_bit(candidates)));
                ms_sides neighbors = ms_bitmap_get_neighbor_mask(&open, index, 1);
                bool should_open = ms_count_sides(neighbors) >= 2 &&
                                   !would_complete_block(&open, index, neighbors);
                words[col / 64] |= (uint64_t)should_open << index % 64;
            }
        }
    }
    canvas->goal = ms_canvas_get_center(canvas);
    return true;
}

const struct ms_class ms_class_loopy = {
    .info = {"loopy", "prim with many loops; the goal is in the center"},
    .carve = carve_loopy,
    .is_lattice = true,
};
