/* A single corridor along alternate rows, with the goal at its end. */
#include "generate/core/canvas.h"

static bool carve_serpentine(struct ms_canvas *canvas) {
    const int32_t last_col = canvas->open.cols - 2;
    canvas->goal.col = 1;
    for (int32_t row = 1; row < canvas->open.rows; row += 2) {
        ms_canvas_open_box(canvas, (struct ms_box){row, 1, 1, last_col});
        if (row > 1) ms_bitmap_set(&canvas->open, row - 1, canvas->goal.col, true);
        canvas->goal.col = last_col + 1 - canvas->goal.col;
    }
    return true;
}

const struct ms_class ms_class_serpentine = {
    .info = {"serpentine", "one corridor that zigzags along the rows"},
    .carve = carve_serpentine,
    .is_lattice = true,
};
