/* Wilson's algorithm: from each cell outside the tree, add a loop-erased random walk to the tree.
 * Storing only the last exit direction of each cell erases the loops. */
#include "generate/core/canvas.h"
#include <string.h>

/* Cell states. A value below IN_TREE is the cell's last exit direction. */
constexpr uint8_t IN_TREE = 4;
constexpr uint8_t BORDER = 8;

static void walk_to_tree(uint8_t *cell, const ptrdiff_t steps[4], struct ms_random *random) {
    for (;;) {
        uint64_t bits = ms_random_next(random);
        for (int remaining = 32; remaining; remaining--, bits >>= 2) {
            uint8_t *next = cell + steps[bits & 3];
            *cell = bits & 3;
            if (*next < IN_TREE)
                cell = next;
            else if (*next == IN_TREE)
                return;
        }
    }
}

static bool carve_wilson(struct ms_canvas *canvas) {
    const struct ms_pos size = ms_canvas_get_lattice_size(canvas);
    const ptrdiff_t stride = size.col + 1, steps[4] = {-stride, stride, -1, 1};
    MS_AUTO_FREE uint8_t *buffer = ms_alloc((size_t)((size.row + 2) * stride));
    if (!buffer) return false;
    uint8_t *cells = buffer + stride;
    memset(buffer, BORDER, (size_t)((size.row + 2) * stride));
    for (ptrdiff_t row = 0; row < size.row; row++)
        memset(cells + row * stride, 0, (size_t)size.col);
    cells[size.row / 2 * stride + size.col / 2] = IN_TREE;
    ms_bitmap_set_lattice(&canvas->open);

    struct ms_random random = canvas->random;
    for (ptrdiff_t row = 0; row < size.row; row++) {
        for (ptrdiff_t col = 0; col < size.col; col++) {
            uint8_t *cell = cells + row * stride + col;
            if (*cell != IN_TREE) walk_to_tree(cell, steps, &random);
            for (size_t index = ms_canvas_get_cell_index(canvas, row, col); *cell != IN_TREE;) {
                size_t direction = *cell, step = ms_bitmap_get_index_delta(&canvas->open, *cell);
                ms_set_bit(canvas->open.words, index + step);
                index += 2 * step;
                *cell = IN_TREE;
                cell += steps[direction];
            }
        }
    }
    canvas->random = random;
    return true;
}

const struct ms_class ms_class_wilson = {
    .info = {"wilson", "perfect, and uniform over all perfect mazes"},
    .carve = carve_wilson,
    .is_lattice = true,
};
