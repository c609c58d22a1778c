/* Verifies the route on a lattice against the pixels. Without a lattice, the route is traced on
 * floor pixels, so it needs no verification. */
#pragma once

#include "vision/adaptive/deskew.h"
#include "vision/adaptive/endpoints.h"

/* True if `lattice` contains both `endpoints`, connects them exactly when the pixels do, and has a
 * shortest route between them that crosses no wall pixel. */
bool ms_verify_lattice(struct ms_arena *arena, const struct ms_segmentation *segmentation,
                       const struct ms_sampled_lattice *lattice,
                       const struct ms_image_endpoints *endpoints);
