/* A candidate is the result of one set of segmentation parameters: the segmentation, its lattice
 * and its endpoints. */
#pragma once

#include "vision/adaptive/contrast.h"
#include "vision/adaptive/deskew.h"
#include "vision/adaptive/endpoints.h"
#include "vision/core/detection.h"

/* The inputs that do not depend on the parameters, except that `contrast` depends on the
 * polarity. */
struct ms_analysis_input {
    const struct ms_detection_options *options;
    const struct ms_image *image;
    struct ms_scaled_image scaled;
    bool expects_light_walls; /* the polarity that is tried first */
    struct ms_contrast_map contrast;
};

struct ms_segmentation_candidate {
    struct ms_segmentation_params params;
    struct ms_segmentation segmentation;
    bool has_lattice, has_endpoints;
    struct ms_sampled_lattice lattice;
    struct ms_endpoint_overrides given;
    struct ms_image_endpoints endpoints;
};

/* True if --start and --goal both name cells of the candidate's lattice. The parser then applies
 * them, so the candidate needs no endpoints. */
static inline bool ms_has_cell_endpoints(const struct ms_analysis_input *input,
                                         const struct ms_segmentation_candidate *candidate) {
    return candidate->has_lattice && input->options->start.cell && input->options->goal.cell;
}

/* Finds the lattice and the endpoints of a `candidate` whose segmentation is complete. A lattice
 * that fails ms_verify_lattice() is discarded. */
void ms_complete_candidate(struct ms_arena *arena, const struct ms_analysis_input *input,
                           struct ms_segmentation_candidate *candidate);
