/* The second stage of segmentation: finds the outline of the maze, the floor within it, and the
 * gaps in it. The exterior is whatever a square about two corridors wide can reach from the edge of
 * the image. Only the maze's own walls block that square, so a title or an illustration is
 * exterior. */
#pragma once

#include "vision/adaptive/contrast.h"
#include "vision/adaptive/segmentation.h"

/* Completes a `segmentation` from ms_segment_walls(). Its wall mask is replaced by a modified copy,
 * so the original can be reused with other `params`. */
void ms_find_outline(struct ms_arena *arena, const struct ms_contrast_map *contrast,
                     struct ms_segmentation_params params, struct ms_segmentation *segmentation);
