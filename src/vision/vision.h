/* Image analysis: detects a maze, and its start and goal, in a decoded image.
 *
 * There are two pipelines. exact/ is tried first. It is fast, and accepts only an image that a
 * program drew in two gray levels on a regular grid. adaptive/ handles any other image, such as a
 * scan, a photograph or a circular maze. core/ has the types and the steps that they share. */
#pragma once

#include "image/image.h"
#include "vision/core/detection.h"

/* Fills in *detection, which must be zeroed; on failure it owns nothing. If
 * `options->makes_debug_image` is set, *image is freed and replaced by an image of the
 * segmentation, or by nullptr if the exact pipeline read the maze. */
enum ms_status ms_detect_maze(struct ms_image **image, const struct ms_detection_options *options,
                              struct ms_detection *detection, struct ms_error *error);
