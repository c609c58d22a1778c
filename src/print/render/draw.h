/* Draws a scene: converts its maze, results and captions to canvas primitives. */
#pragma once

#include "print/render/scene.h"

/* `canvas` must already be filled with MS_COLOR_FLOOR. Returns false if out of memory. */
[[nodiscard]] bool ms_draw_scene(const struct ms_scene *scene, const struct ms_canvas *canvas);
