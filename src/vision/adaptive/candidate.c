#include "vision/adaptive/candidate.h"

#include "vision/adaptive/verification.h"

/* Converts `option` to a *point in the downsampled image, or returns false if it gives none.
 * Without a lattice a cell is a pixel, and a negative row or column counts from the end. */
static bool resolve_option(const struct ms_analysis_input *input, struct ms_endpoint_option option,
                           bool has_lattice, struct ms_point *point) {
    const struct ms_pos *cell = option.cell;
    if (!option.pixel && (!cell || has_lattice)) return false;
    const struct ms_pixel pixel =
        option.pixel ? *option.pixel
                     : (struct ms_pixel){cell->col + (cell->col < 0 ? input->image->cols : 0),
                                         cell->row + (cell->row < 0 ? input->image->rows : 0)};
    *point = (struct ms_point){(pixel.x + 0.5) / input->scaled.scale,
                               (pixel.y + 0.5) / input->scaled.scale};
    return true;
}

static void update_endpoints(struct ms_arena *arena, const struct ms_analysis_input *input,
                             struct ms_segmentation_candidate *candidate) {
    struct ms_endpoint_overrides *given = &candidate->given;
    given->has_start =
        resolve_option(input, input->options->start, candidate->has_lattice, &given->start);
    given->has_goal =
        resolve_option(input, input->options->goal, candidate->has_lattice, &given->goal);
    candidate->has_endpoints =
        !ms_has_cell_endpoints(input, candidate) &&
        ms_locate_endpoints(arena, &candidate->segmentation, given, &candidate->endpoints);
}

void ms_complete_candidate(struct ms_arena *arena, const struct ms_analysis_input *input,
                           struct ms_segmentation_candidate *candidate) {
    candidate->has_lattice = candidate->params.outline_mode != MS_OUTLINE_OPEN_FIELD &&
                             ms_find_lattice(arena, &candidate->segmentation, &candidate->lattice);
    update_endpoints(arena, input, candidate);
    if (candidate->has_lattice && candidate->has_endpoints &&
        !ms_verify_lattice(arena, &candidate->segmentation, &candidate->lattice,
                           &candidate->endpoints)) {
        candidate->has_lattice = false;
        update_endpoints(arena, input, candidate);
    }
}
