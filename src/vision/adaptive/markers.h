/* Finds the blobs that may mark the start and the goal, and removes them from the wall mask. */
#pragma once

#include "vision/adaptive/contrast.h"
#include "vision/adaptive/segmentation.h"

/* Stores in `blobs`, by hue, the compact components of each hue that the walls do not have, and
 * erases them from `wall`. They may touch a wall. A rejected component gets an area of 0. */
void ms_extract_color_blobs(struct ms_arena *arena, const struct ms_contrast_map *contrast,
                            struct ms_plane wall, struct ms_components blobs[MS_HUE_COUNT]);

/* Lists the markers in `segmentation`, whose corridors must have been measured. They are the
 * `blobs` that fit a corridor, and isolated dots. The other `blobs` are restored to the wall mask,
 * and text and specks are erased from it. */
void ms_classify_small_components(const struct ms_contrast_map *contrast,
                                  const struct ms_components blobs[MS_HUE_COUNT],
                                  struct ms_segmentation *segmentation);
