/* Detects a colored route drawn on the maze, so that it is not classified as wall. */
#pragma once

#include "vision/adaptive/contrast.h"
#include "vision/adaptive/segmentation.h"

/* Returns the first hue whose pixels in `foreground` are shaped like a route, or MS_HUE_NONE. */
enum ms_hue ms_find_route_hue(struct ms_arena *arena, const struct ms_contrast_map *contrast,
                              struct ms_plane foreground);

/* True if the pixels of `foreground` that `segmentation` removed from its walls stay near those
 * walls, as a route does. Removing colored walls would leave a wide empty area instead. */
bool ms_is_route_between_walls(struct ms_arena *arena, struct ms_plane foreground,
                               const struct ms_segmentation *segmentation);
