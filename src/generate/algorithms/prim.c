/* Randomized Prim's algorithm on cells: connect a random frontier cell to a random neighbor in the
 * tree. The tree grows from the bottom right corner, which affects how well goal-directed solvers
 * perform. */
#include "generate/algorithms/prim.h"

bool ms_carve_prim(struct ms_canvas *canvas) {
    const struct ms_bitmap open = canvas->open;
    const size_t pitch = ms_bitmap_get_bit_stride(&open), steps[4] = {-pitch, pitch, -(size_t)1, 1};
    struct ms_random random = canvas->random;
    MS_AUTO_BITMAP struct ms_bitmap unreached = {}; /* cells in neither the tree nor the frontier */
    MS_AUTO_FREE MS_ARRAY(size_t) frontier = {};
    size_t index = ms_bitmap_get_index(&open, open.rows - 2, open.cols - 2);
    if (!ms_canvas_make_cell_bitmap(canvas, &unreached)) return false;
    ms_clear_bit(unreached.words, index);

    for (;;) {
        if (!MS_RESERVE(&frontier, 4)) return false;
        size_t *cells = frontier.items, count = frontier.count;
        ms_sides unreached_sides = ms_bitmap_get_neighbor_mask(&unreached, index, 2);
        ms_set_bit(open.words, index);
        for (unsigned direction = 0; direction < 4; direction++) {
            cells[count] = index + 2 * steps[direction];
            ms_clear_bit(unreached.words, cells[count]);
            count += unreached_sides >> direction & 1;
        }
        if (!count) break;
        size_t *chosen = &cells[ms_random_next_below(&random, count)];
        index = *chosen;
        *chosen = cells[frontier.count = count - 1];
        ms_set_bit(
            open.words,
            index +
                steps[ms_random_choose_bit(&random, ms_bitmap_get_neighbor_mask(&open, index, 2))]);
    }
    canvas->random = random;
    return true;
}

const struct ms_class ms_class_prim = {
    .info = {"prim", "perfect, with many short dead ends"},
    .carve = ms_carve_prim,
    .is_lattice = true,
};
