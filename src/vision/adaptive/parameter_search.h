/* The adaptive pipeline, for any image that is not exactly drawn. Its stages are, in order:
 *
 *   downsample.h    reduces the image
 *   prefilter.h     rejects a large image that contains no maze
 *   contrast.h      separates the foreground from the floor
 *   walls.h         divides the foreground into walls, markers and clutter
 *   outline.h       finds the interior, the floor and the gaps
 *   candidate.h     finds the lattice, if there is one, and the endpoints
 *   score.h         scores the result
 *   maze_builder.h  converts the chosen result to a maze
 *
 * This module searches the parameters of those stages, the most likely first. It stops at the first
 * candidate with a score of 0, and otherwise falls back to the first one with the best score. */
#pragma once

#include "image/image.h"
#include "vision/core/detection.h"

/* Fails with MS_BAD_INPUT if no candidate is acceptable. If `options->makes_debug_image` is set,
 * replaces *image with an image of the segmentation. */
enum ms_status ms_detect_maze_adaptively(struct ms_image **image,
                                         const struct ms_detection_options *options,
                                         struct ms_detection *detection, struct ms_error *error);
