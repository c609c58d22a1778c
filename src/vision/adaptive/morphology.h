/* Morphological operations on planes, implemented with Leptonica. The structuring element is a
 * square of side 2 * `radius` + 1, and distances use the Chebyshev metric. */
#pragma once

#include "vision/adaptive/plane.h"

/* Loads Leptonica, then calls ms_run_with_arena(). The functions below are valid only in `task`. */
enum ms_status ms_run_with_morphology(ms_arena_task *task, void *context, struct ms_error *error);

/* Grayscale dilation: the maximum within `radius` of each pixel. */
struct ms_plane ms_dilate_gray(struct ms_arena *arena, struct ms_plane plane, int32_t radius);

/* Grayscale closing: removes the dark features that are narrower than the structuring element. */
struct ms_plane ms_close_gray(struct ms_arena *arena, struct ms_plane plane, int32_t radius);

struct ms_plane ms_dilate_mask(struct ms_arena *arena, struct ms_plane mask, int32_t radius);

/* Returns, for each pixel, the distance to the nearest set pixel of `mask`. */
uint16_t *ms_compute_distance_transform(struct ms_arena *arena, struct ms_plane mask);

/* Thins `mask` to its 4-connected skeleton. */
struct ms_plane ms_skeletonize(struct ms_arena *arena, struct ms_plane mask);
