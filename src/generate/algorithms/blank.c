/* An empty area inside the outer wall. */
#include "generate/core/canvas.h"

static bool carve_blank(struct ms_canvas *canvas) {
    ms_canvas_open_box(canvas, ms_canvas_get_interior(canvas));
    canvas->start = ms_canvas_get_center(canvas);
    return true;
}

const struct ms_class ms_class_blank = {
    .info = {"blank", "only the outer wall; the start is in the center"},
    .carve = carve_blank,
    .allows_thin_walls = true,
};
