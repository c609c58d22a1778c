/* Renders a candidate's segmentation and endpoints, for `mazesolve info`. */
#pragma once

#include "vision/adaptive/candidate.h"

/* Frees *image, and replaces it with a rendering of the same size. `scale` is the downsampling
 * factor. On failure *image is unchanged. */
enum ms_status ms_render_debug_image(const struct ms_segmentation_candidate *candidate,
                                     int32_t scale, struct ms_image **image,
                                     struct ms_error *error);
