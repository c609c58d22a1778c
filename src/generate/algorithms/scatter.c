/* Each tile inside the outer wall is independently a wall with the recipe's density. */
#include "generate/core/canvas.h"

/* Above the percolation threshold of 0.593, so that one component spans most of the maze. */
constexpr double DEFAULT_OPEN_PROBABILITY = 0.7;

static bool carve_scatter(struct ms_canvas *canvas) {
    double density = canvas->recipe->density;
    ms_canvas_open_random_tiles(canvas, density < 0 ? DEFAULT_OPEN_PROBABILITY : 1 - density);
    return true;
}

const struct ms_class ms_class_scatter = {
    .info = {"scatter", "walls at random; it may have no route"},
    .carve = carve_scatter,
};
