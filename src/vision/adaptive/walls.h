/* The first stage of segmentation: decides which foreground is wall, and measures the corridors. */
#pragma once

#include "vision/adaptive/contrast.h"
#include "vision/adaptive/segmentation.h"

/* Returns a segmentation with the walls, their measurements and the markers. `foreground` is the
 * result of ms_threshold_contrast(). The corridor width is 0 if `params` yield no maze. */
struct ms_segmentation ms_segment_walls(struct ms_arena *arena,
                                        const struct ms_contrast_map *contrast,
                                        struct ms_plane foreground,
                                        struct ms_segmentation_params params);

/* Sets `corridor_width` and `wall_thickness` from `walls`, a mask of the maze's walls alone. */
void ms_measure_corridors(struct ms_arena *arena, struct ms_plane walls,
                          struct ms_segmentation *segmentation);
