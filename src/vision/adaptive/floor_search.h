/* Searches on the floor mask of a segmentation. */
#pragma once

#include "vision/adaptive/segmentation.h"

/* Returns the center of the pixel at `point` if that is usable floor, and otherwise the center of
 * the nearest pixel of a large region. */
struct ms_point ms_snap_to_floor(const struct ms_segmentation *segmentation, struct ms_point point);

/* True if the line segment from `from` to `to`, sampled every half pixel, touches `mask`. */
bool ms_segment_touches_mask(struct ms_plane mask, struct ms_point from, struct ms_point to);

/* Finds a shortest path on `floor`, by breadth-first search, from pixel index `source` to any pixel
 * of `targets`, and adds the path's pixels to `targets`. Returns its length in steps, or INFINITY
 * if there is none. */
double ms_connect_to_targets(struct ms_arena *arena, struct ms_plane floor, size_t source,
                             struct ms_plane targets);
