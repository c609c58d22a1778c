/* Finds the rectangular lattice of a segmentation. The wall mask is rotated upright, by the angle
 * that makes its projection profiles sharpest, and then a lattice is fitted to it. */
#pragma once

#include "vision/adaptive/segmentation.h"
#include "vision/core/lattice.h"

struct ms_sampled_lattice {
    struct ms_pixel_grid grid;          /* in the rotated mask */
    struct ms_grid_transform transform; /* from bitmap cells to the downsampled image */
    struct ms_plane open;               /* one pixel per bitmap cell, set for floor */
};

/* Returns false if the walls lie on no lattice. */
[[nodiscard]] bool ms_find_lattice(struct ms_arena *arena,
                                   const struct ms_segmentation *segmentation,
                                   struct ms_sampled_lattice *lattice);
