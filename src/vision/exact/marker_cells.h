/* Maps the marker pixels of an exactly drawn image to the start and the goals of its maze. */
#pragma once

#include "vision/core/lattice.h"
#include "vision/exact/binarize.h"

/* Sets the endpoints of `detection->maze` from `layers`. *are_valid is false if the pixels of a
 * marker color cover no floor cell, or are too scattered to be a marker. */
enum ms_status ms_apply_markers(const struct ms_binary_layers *layers,
                                const struct ms_pixel_grid *grid, struct ms_detection *detection,
                                bool *are_valid, struct ms_error *error);
