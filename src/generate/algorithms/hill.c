/* Vertical walls of random height on the bottom edge, between a start and a goal in the bottom
 * corners. */
#include "generate/core/canvas.h"

static bool carve_hill(struct ms_canvas *canvas) {
    const struct ms_bitmap *open = &canvas->open;
    /* Set the top bit of each wall, extend the walls down to the bottom, and invert the interior.
     */
    for (int32_t col = 2; col < open->cols - 2; col += 2)
        ms_bitmap_set(open, ms_canvas_choose_int(canvas, 2, open->rows - 4), col, true);
    for (int32_t row = 2; row < open->rows - 1; row++)
        for (size_t word = 0; word < open->stride; word++)
            ms_bitmap_get_row(open, row)[word] |= ms_bitmap_get_row(open, row - 1)[word];
    for (int32_t row = 1; row < open->rows - 1; row++)
        for (size_t col = 0; col < (size_t)open->cols - 1; col += 64)
            ms_bitmap_get_row(open, row)[col / 64] ^= ms_make_interior_mask(open, col);
    canvas->start.row = open->rows - 2;
    return true;
}

const struct ms_class ms_class_hill = {
    .info = {"hill", "a comb of walls that rise from the floor"},
    .carve = carve_hill,
    .allows_thin_walls = true,
    .min_side = 6,
};
