#include "vision/adaptive/score.h"

static double sum_large_region_areas(const struct ms_segmentation *segmentation) {
    double area = 0;
    for (uint32_t label = 1; label < segmentation->regions.end; label++)
        if (ms_is_large_region(segmentation, label))
            area += (double)segmentation->regions.items[label].area;
    return area;
}

/* Returns the fraction of all the floor that is in region `label`. */
static double compute_region_fraction(const struct ms_components *regions, uint32_t label) {
    size_t total = 0;
    for (uint32_t i = 1; i < regions->end; i++)
        total += regions->items[i].area;
    return (double)regions->items[label].area / (double)total;
}

static double compute_reachable_fraction(const struct ms_segmentation *segmentation,
                                         struct ms_image_endpoint endpoint) {
    return compute_region_fraction(&segmentation->regions,
                                   ms_get_region_label(segmentation, endpoint.position));
}

bool ms_has_maze_proportions(const struct ms_analysis_input *input,
                             const struct ms_score_history *history,
                             const struct ms_segmentation_candidate *candidate) {
    constexpr double MIN_FLOOR_CELLS = 8; /* a smaller enclosure is a letter or a box */
    /* If a higher threshold reduces the floor area by more than this ratio, it has removed part of
     * the outer wall. */
    constexpr double MAX_AREA_LOSS_RATIO = 1.4;
    /* In wall thicknesses. With the wrong polarity, the lines of a drawing become very narrow
     * corridors, so the unexpected polarity has the stricter limit. */
    constexpr double MIN_CORRIDOR_WIDTH = 0.2;
    constexpr double MIN_INVERTED_CORRIDOR_WIDTH = 0.8;
    const struct ms_segmentation *segmentation = &candidate->segmentation;
    if (candidate->params.outline_mode == MS_OUTLINE_OPEN_FIELD) return true;
    const double area = sum_large_region_areas(segmentation), width = segmentation->corridor_width;
    const bool has_lost_walls =
        width > input->scaled.wall_period || MAX_AREA_LOSS_RATIO * area < history->max_floor_area;
    if (candidate->params.threshold > MS_BASE_CONTRAST_THRESHOLD && has_lost_walls) return false;
    const bool is_inverted = candidate->params.has_light_walls != input->expects_light_walls;
    if (is_inverted && width < MIN_INVERTED_CORRIDOR_WIDTH * segmentation->wall_thickness)
        return false;
    return area >= MIN_FLOOR_CELLS * width * width && !segmentation->is_unenclosed &&
           width >= MIN_CORRIDOR_WIDTH * segmentation->wall_thickness;
}

/* True if the outline contains nearly all the walls, and has no more gaps than endpoints. */
static bool is_enclosure(const struct ms_segmentation *segmentation) {
    constexpr double MIN_FRACTION = 0.75; /* of the wall perimeter; the rest may be a title */
    const struct ms_components *walls = &segmentation->wall_components,
                               *regions = &segmentation->regions;
    double wall_perimeter = 0, floor_perimeter = 0;
    for (uint32_t label = 1; label < walls->end; label++)
        wall_perimeter += (double)walls->items[label].perimeter;
    for (uint32_t label = 1; label < regions->end; label++)
        floor_perimeter += (double)regions->items[label].perimeter;
    return segmentation->gap_count <= 2 && floor_perimeter > MIN_FRACTION * wall_perimeter;
}

static bool has_gap_endpoints(const struct ms_segmentation_candidate *candidate) {
    return candidate->has_endpoints && candidate->endpoints.start.is_at_gap &&
           candidate->endpoints.goal.is_at_gap;
}

void ms_record_markers(struct ms_score_history *history, const struct ms_segmentation *walls) {
    if (history->has_marker_pair || !walls->has_endpoint_markers) return;
    history->has_marker_pair = true;
    memcpy(history->markers, walls->markers, sizeof history->markers);
}

bool ms_may_be_open_field(const struct ms_analysis_input *input,
                          const struct ms_score_history *history) {
    if (ms_is_score_acceptable(history->best_score) || history->has_enclosure) return false;
    const bool are_both_given = input->options->start.pixel && input->options->goal.pixel;
    if (!are_both_given && !history->has_marker_pair)
        return history->is_sharp && !history->has_outline;
    if (!history->is_sharp && !history->has_outline && !history->has_marker_pair) return false;
    /* If an outline contains both endpoints, an open-field route would only bypass the maze. */
    return !ms_score_has_term(history->best_score, MS_TERM_UNCERTAIN_NO_ROUTE) ||
           ms_score_has_term(history->best_score, MS_TERM_DISPLACED_ENDPOINT);
}

void ms_record_outline(struct ms_score_history *history,
                       const struct ms_segmentation_candidate *candidate) {
    constexpr double MIN_LARGEST_FRACTION = 0.45; /* allows for a maze that is cut in half */
    const struct ms_segmentation *segmentation = &candidate->segmentation;
    if (candidate->params.outline_mode == MS_OUTLINE_OPEN_FIELD) return;
    if (!history->has_outline) history->has_dead_end_gap = segmentation->has_dead_end_gap;
    history->has_outline = true;
    history->has_separated_gaps |=
        has_gap_endpoints(candidate) && !candidate->endpoints.are_connected;
    history->has_enclosure |= is_enclosure(segmentation);
    if (candidate->params.outline_mode == MS_OUTLINE_WITHOUT_FRAME &&
        segmentation->gap_count <= MS_MAX_OUTLINE_GAPS &&
        compute_region_fraction(&segmentation->regions, segmentation->regions.largest) >
            MIN_LARGEST_FRACTION)
        history->max_floor_area =
            MS_MAX(history->max_floor_area, sum_large_region_areas(segmentation));
}

/* True if `candidate` has a lattice, and the image has no gap, marker or color. */
static bool is_closed_lattice(const struct ms_analysis_input *input,
                              const struct ms_segmentation_candidate *candidate) {
    const bool has_features = candidate->segmentation.gap_count ||
                              candidate->segmentation.marker_count || input->contrast.has_color;
    return candidate->has_lattice && !has_features;
}

static bool are_endpoints_adjacent(const struct ms_segmentation_candidate *candidate) {
    constexpr double MIN_DISTANCE = 1.5; /* corridor widths; closer ones are a single feature */
    return ms_point_distance(candidate->endpoints.start.position,
                             candidate->endpoints.goal.position) <
           MIN_DISTANCE * candidate->segmentation.corridor_width;
}

/* True if a fallback candidate takes its endpoints from gaps, although it has a further gap. Its
 * parameters have then removed or added part of the outline. */
static bool has_spurious_gaps(const struct ms_score_history *history,
                              const struct ms_segmentation_candidate *candidate) {
    const struct ms_segmentation_params params = candidate->params;
    const bool is_default = params.threshold == MS_BASE_CONTRAST_THRESHOLD &&
                            !params.has_wide_walls &&
                            params.outline_mode == MS_OUTLINE_WITHOUT_FRAME;
    if (is_default || !history->has_outline) return false;
    if (candidate->given.has_start || candidate->given.has_goal) return false;
    return candidate->segmentation.has_dead_end_gap && candidate->endpoints.start.is_at_gap;
}

/* True if the regions of two disconnected endpoints make up most of the floor. */
static bool is_cleanly_divided(const struct ms_segmentation_candidate *candidate) {
    constexpr double MIN_FRACTION = 0.75; /* segmentation errors leave many fragments instead */
    return compute_reachable_fraction(&candidate->segmentation, candidate->endpoints.start) +
               compute_reachable_fraction(&candidate->segmentation, candidate->endpoints.goal) >
           MIN_FRACTION;
}

/* True if too little of the floor is reachable from the start. */
static bool is_floor_fragmented(const struct ms_segmentation_candidate *candidate) {
    /* The remaining floor may be closed rooms, or the interior of outlined walls. */
    constexpr double MIN_FRACTION = 0.5;
    /* If corridors are about as wide as walls, the inverted image is also a maze. Only the correct
     * polarity has nearly all of its floor connected. */
    constexpr double MAX_TILE_CORRIDOR_RATIO = 1.4;
    constexpr double MIN_TILE_FRACTION = 0.9;
    const struct ms_segmentation *segmentation = &candidate->segmentation;
    const bool has_tiles =
        segmentation->corridor_width < MAX_TILE_CORRIDOR_RATIO * segmentation->wall_thickness;
    const double fraction = compute_reachable_fraction(segmentation, candidate->endpoints.start);
    return has_tiles ? fraction < MIN_TILE_FRACTION : fraction < MIN_FRACTION;
}

/* True if `endpoint` is too far from the `point` that the user gave for it, or across a wall. */
static bool is_displaced(const struct ms_segmentation *segmentation,
                         struct ms_image_endpoint endpoint, struct ms_point point) {
    return endpoint.is_across_wall ||
           ms_point_distance(point, endpoint.position) >
               ms_get_max_displacement(segmentation->corridor_width, segmentation->wall_thickness);
}

/* True if neither endpoint is at `marker`, or in a gap beside it. */
static bool ignores_marker(const struct ms_segmentation_candidate *candidate,
                           struct ms_marker marker) {
    const double max_distance =
        MS_MAX_MARKER_TO_GAP_DISTANCE * candidate->segmentation.corridor_width + marker.size;
    return MS_MIN(ms_point_distance(marker.center, candidate->endpoints.start.position),
                  ms_point_distance(marker.center, candidate->endpoints.goal.position)) >
           max_distance;
}

static bool has_displaced_endpoint(const struct ms_score_history *history,
                                   const struct ms_segmentation_candidate *candidate) {
    const struct ms_endpoint_overrides *given = &candidate->given;
    const struct ms_segmentation *segmentation = &candidate->segmentation;
    if (given->has_start && is_displaced(segmentation, candidate->endpoints.start, given->start))
        return true;
    if (given->has_goal) return is_displaced(segmentation, candidate->endpoints.goal, given->goal);
    return !given->has_start && history->has_marker_pair &&
           (ignores_marker(candidate, history->markers[0]) ||
            ignores_marker(candidate, history->markers[1]));
}

/* True if `endpoint` is not in a gap but its region has one, so that the outline may have
 * disconnected the region. */
static bool is_in_region_with_gap(const struct ms_segmentation *segmentation,
                                  struct ms_image_endpoint endpoint) {
    return !endpoint.is_at_gap &&
           segmentation->region_has_gap[ms_get_region_label(segmentation, endpoint.position)];
}

static bool has_reliable_walls(const struct ms_analysis_input *input,
                               const struct ms_segmentation_candidate *candidate) {
    return input->contrast.is_sharp || candidate->has_lattice;
}

/* True if the endpoints of `candidate` are separated by actual walls, not by a segmentation
 * error. */
static bool is_separation_certain(const struct ms_analysis_input *input,
                                  const struct ms_segmentation_candidate *candidate) {
    const struct ms_segmentation *segmentation = &candidate->segmentation;
    if (!has_reliable_walls(input, candidate)) return false;
    if (candidate->params.outline_mode == MS_OUTLINE_OPEN_FIELD)
        return candidate->given.has_start && candidate->given.has_goal;
    return is_cleanly_divided(candidate) &&
           !(is_in_region_with_gap(segmentation, candidate->endpoints.start) &&
             is_in_region_with_gap(segmentation, candidate->endpoints.goal));
}

/* True if wide walls cover the maze, and only a small floor region connects the two gaps. */
static bool is_sliver_between_gaps(const struct ms_segmentation_candidate *candidate) {
    constexpr size_t MAX_PERIMETER_RATIO = 6; /* the floor of a maze borders most of its walls */
    if (!candidate->params.has_wide_walls || !has_gap_endpoints(candidate)) return false;
    const struct ms_components *walls = &candidate->segmentation.wall_components;
    const uint32_t label =
        ms_get_region_label(&candidate->segmentation, candidate->endpoints.start.position);
    return MAX_PERIMETER_RATIO * candidate->segmentation.regions.items[label].perimeter <
           walls->items[walls->largest].perimeter;
}

/* True if endpoints that the user did not give may be artifacts of the segmentation. */
static bool has_doubtful_endpoints(const struct ms_analysis_input *input,
                                   const struct ms_score_history *history,
                                   const struct ms_segmentation_candidate *candidate,
                                   bool is_fragmented) {
    if (candidate->given.has_start && candidate->given.has_goal) return false;
    if (candidate->params.outline_mode == MS_OUTLINE_OPEN_FIELD) return false;
    if (has_spurious_gaps(history, candidate) || are_endpoints_adjacent(candidate)) return true;
    if (is_sliver_between_gaps(candidate)) return true;
    if (history->has_dead_end_gap &&
        candidate->endpoints.goal.source == MS_ENDPOINT_CENTRAL_CHAMBER)
        return true;
    return is_fragmented && !has_reliable_walls(input, candidate) &&
           !candidate->segmentation.has_endpoint_markers;
}

ms_score ms_score_candidate(const struct ms_analysis_input *input,
                            const struct ms_score_history *history,
                            const struct ms_segmentation_candidate *candidate) {
    const bool is_open_field = candidate->params.outline_mode == MS_OUTLINE_OPEN_FIELD;
    if (ms_has_cell_endpoints(input, candidate)) return 0;
    if (!candidate->has_endpoints)
        return ms_get_penalty(is_open_field                         ? MS_TERM_NOT_A_MAZE
                              : is_closed_lattice(input, candidate) ? MS_TERM_DEFAULT_CORNERS
                                                                    : MS_TERM_NO_ENDPOINTS);
    const bool has_route = candidate->endpoints.are_connected,
               is_fragmented = has_route && is_floor_fragmented(candidate);
    const bool applies[MS_TERM_COUNT] = {
        [MS_TERM_NO_ROUTE] = !has_route,
        [MS_TERM_BYPASSES_MAZE] =
            has_route && history->has_separated_gaps && !has_gap_endpoints(candidate),
        [MS_TERM_FRAGMENTED_FLOOR] = is_fragmented,
        [MS_TERM_OPEN_FIELD] = is_open_field,
        [MS_TERM_NO_ENDPOINTS] = has_doubtful_endpoints(input, history, candidate, is_fragmented),
        [MS_TERM_UNCERTAIN_NO_ROUTE] = !has_route && !is_separation_certain(input, candidate),
        [MS_TERM_DISPLACED_ENDPOINT] = has_displaced_endpoint(history, candidate)};
    ms_score score = 0;
    for (enum ms_score_term term = 0; term < MS_TERM_COUNT; term++)
        score += applies[term] ? ms_get_penalty(term) : 0;
    return score;
}
