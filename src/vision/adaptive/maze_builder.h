/* Converts a candidate to a maze. With a lattice, the maze has the lattice's cells. Without one, it
 * has one cell per pixel of the source image, and its open cells are the skeleton of the floor. */
#pragma once

#include "vision/adaptive/candidate.h"

/* Fills in the zeroed *detection. The caller clears it after a failure. */
enum ms_status ms_build_detected_maze(struct ms_arena *arena, const struct ms_analysis_input *input,
                                      const struct ms_segmentation_candidate *candidate,
                                      struct ms_detection *detection, struct ms_error *error);
