/* The fast pipeline, for images that a program drew in two gray levels on a regular grid. It
 * binarizes the image, recovers the grid, samples each cell, and maps the markers to cells. */
#pragma once

#include "image/image.h"
#include "vision/core/detection.h"

/* Returns MS_OK and leaves *detection zeroed if `image` is not a two-level drawing on a regular
 * grid. */
enum ms_status ms_detect_exact_maze(const struct ms_image *image,
                                    const struct ms_detection_options *options,
                                    struct ms_detection *detection, struct ms_error *error);
