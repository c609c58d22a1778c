/* Rejects a large image that contains no maze, faster than the evaluation of one candidate. */
#pragma once

#include "vision/adaptive/downsample.h"

/* Returns false if `image` is large, and is a pattern of many separate shapes, such as rings or
 * noise. In a maze, one connected component, of wall or of floor, has much of the total perimeter.
 */
bool ms_may_contain_maze(struct ms_arena *arena, const struct ms_scaled_image *image);
