/* The geometry of routes. Every route is drawn as a polyline through the centers of its cells,
 * whether on a grid, over a background image, or in a frame of an animation. */
#pragma once

#include "print/render/panel.h"

/* Draws the route of `result`, which must have `moves`. Returns false if out of memory. */
[[nodiscard]] bool ms_draw_route(const struct ms_panel *panel, const struct ms_result *result);

/* Draws the segment by which the route in `panel->snapshot` enters `cell`. */
void ms_draw_route_segment(const struct ms_panel *panel, struct ms_pos cell);

/* Draws a band of `width` pixels along `moves`, to make a very thin route visible. */
void ms_draw_route_halo(const struct ms_panel *panel, const char *moves, int64_t width);
