/* A single clockwise spiral corridor, with the goal at its inner end. */
#include "generate/core/canvas.h"
#include <stdlib.h>

static bool carve_spiral(struct ms_canvas *canvas) {
    /* The area that remains to be carved, in tiles. */
    struct ms_box remaining = ms_canvas_get_interior(canvas);
    struct ms_pos pos = canvas->start;
    for (enum ms_direction direction = MS_RIGHT; remaining.rows > 0 && remaining.cols > 0;
         direction = ms_rotate_right(direction)) {
        struct ms_pos from = pos;
        if (direction >= MS_LEFT) {
            pos.col = direction == MS_RIGHT ? remaining.left + remaining.cols - 1 : remaining.left;
            remaining.top += direction == MS_RIGHT ? 2 : 0;
            remaining.rows -= 2;
        } else {
            pos.row = direction == MS_DOWN ? remaining.top + remaining.rows - 1 : remaining.top;
            remaining.left += direction == MS_UP ? 2 : 0;
            remaining.cols -= 2;
        }
        ms_canvas_open_box(
            canvas, (struct ms_box){MS_MIN(from.row, pos.row), MS_MIN(from.col, pos.col),
                                    abs(pos.row - from.row) + 1, abs(pos.col - from.col) + 1});
    }
    canvas->goal = pos;
    return true;
}

const struct ms_class ms_class_spiral = {
    .info = {"spiral", "one corridor that spirals to the center"},
    .carve = carve_spiral,
    .is_lattice = true,
};
