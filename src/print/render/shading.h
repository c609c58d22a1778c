/* Assigns each cell a level of the color ramp, by its distance from the start or by its weight. */
#pragma once

#include "print/render/canvas.h"

/* Sets `*shades` to one byte per cell in row-major order: 0 for unshaded, or a level from 1 to
 * MS_SHADE_COUNT. A heat map is shaded by distance; otherwise a maze with no weights gets nullptr.
 * Returns false if out of memory. In either case, release `*shades` with ms_free(). */
[[nodiscard]] bool ms_compute_shades(const struct ms_maze *maze, bool is_heat_map,
                                     uint8_t **shades);
