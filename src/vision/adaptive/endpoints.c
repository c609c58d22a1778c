#include "vision/adaptive/endpoints.h"

#include "vision/adaptive/floor_search.h"

/* Returns the length of the shortest path on the floor between `a` and `b`, or INFINITY. */
static double compute_path_length(struct ms_arena *arena,
                                  const struct ms_segmentation *segmentation, struct ms_point a,
                                  struct ms_point b) {
    const size_t checkpoint = ms_arena_get_checkpoint(arena);
    const struct ms_plane floor = segmentation->floor, target = ms_plane_create_like(arena, floor);
    target.pixels[ms_point_to_index(floor, ms_snap_to_floor(segmentation, b))] = 1;
    const double length = ms_connect_to_targets(
        arena, floor, ms_point_to_index(floor, ms_snap_to_floor(segmentation, a)), target);
    ms_arena_rewind(arena, checkpoint);
    return length;
}

/* True if the gaps at `a` and `b` are one entrance that clutter divides. The test is stricter if
 * they are the only two gaps, since they are then probably the start and the goal. */
static bool is_same_entrance(struct ms_arena *arena, const struct ms_segmentation *segmentation,
                             struct ms_point a, struct ms_point b, size_t gap_count) {
    /* The maximum distance between `a` and `b`, in corridor widths. */
    constexpr double MAX_DISTANCE = 4;
    constexpr double MAX_PAIR_DISTANCE = 2;
    constexpr double MAX_DETOUR_RATIO = 1.5; /* a 4-connected diagonal is 1.41 times as long */
    const double distance = ms_point_distance(a, b), corridor_width = segmentation->corridor_width;
    const bool is_pair = gap_count == 2;
    const double max_distance =
        is_pair ? MAX_PAIR_DISTANCE * corridor_width : MAX_DISTANCE * corridor_width;
    return distance <= max_distance &&
           compute_path_length(arena, segmentation, a, b) <=
               MAX_DETOUR_RATIO * distance + (is_pair ? 0 : corridor_width);
}

/* Merges the gaps that form one entrance, drops the narrow ones, and returns how many are left.
 * `entrances` is meaningful only if that is at most 2. */
static size_t list_entrances(struct ms_arena *arena, const struct ms_segmentation *segmentation,
                             struct ms_outline_gap entrances[MS_MAX_OUTLINE_GAPS]) {
    size_t count = segmentation->gap_count;
    if (segmentation->is_unenclosed || count > MS_MAX_OUTLINE_GAPS) return MS_MAX_OUTLINE_GAPS + 1;
    memcpy(entrances, segmentation->gaps, count * sizeof *entrances);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i + 1; j < count; j++) {
            if (!is_same_entrance(arena, segmentation, entrances[i].center, entrances[j].center,
                                  count))
                continue;
            entrances[i].center =
                ms_interpolate_points(entrances[i].center, entrances[j].center, 0.5);
            entrances[i].width += entrances[j].width;
            memmove(entrances + j, entrances + j + 1, (--count - j) * sizeof *entrances);
            j--;
        }
    }
    size_t wide_count = 0;
    for (size_t i = 0; i < count; i++)
        if (entrances[i].width > MS_MIN_ENTRANCE_WIDTH * segmentation->corridor_width)
            entrances[wide_count++] = entrances[i];
    return wide_count;
}

static bool is_on_marker(const struct ms_segmentation *segmentation, struct ms_point point) {
    for (size_t i = 0; i < segmentation->marker_count; i++)
        if (ms_point_distance(point, segmentation->markers[i].center) <
            segmentation->markers[i].size / 2)
            return true;
    return false;
}

/* Snaps `point` to the floor. A point on a marker is never moved across a wall, however small the
 * region around it. */
static struct ms_image_endpoint make_endpoint(const struct ms_segmentation *segmentation,
                                              struct ms_point point,
                                              enum ms_endpoint_source source) {
    const struct ms_plane wall = segmentation->wall;
    const struct ms_point snapped = ms_snap_to_floor(segmentation, point);
    const size_t index = ms_point_to_index(wall, point);
    const bool is_open = segmentation->interior.pixels[index] && !wall.pixels[index];
    const bool is_fixed = is_open && is_on_marker(segmentation, point) &&
                          ms_segment_touches_mask(wall, point, snapped);
    return (struct ms_image_endpoint){is_fixed ? ms_index_to_point(wall, index) : snapped, source};
}

static struct ms_image_endpoint make_marker_endpoint(const struct ms_segmentation *segmentation,
                                                     const struct ms_marker *marker) {
    struct ms_image_endpoint endpoint =
        make_endpoint(segmentation, marker->center, MS_ENDPOINT_COLOR_MARKER);
    if (marker->is_composite) endpoint.goal_area = marker->box;
    return endpoint;
}

/* The outward direction points away from the centroid of the interior near the gap. */
static struct ms_image_endpoint make_gap_endpoint(const struct ms_segmentation *segmentation,
                                                  const struct ms_outline_gap *gap) {
    /* In corridor widths, plus a margin in pixels, so that the drawn route extends outside the
     * maze. */
    constexpr double EXIT_LENGTH = 0.5;
    constexpr double EXIT_EXTRA_PIXELS = 2;
    struct ms_image_endpoint endpoint =
        make_endpoint(segmentation, gap->center, MS_ENDPOINT_OUTLINE_GAP);
    const struct ms_point position = endpoint.position;
    const int32_t radius =
        (int32_t)(segmentation->corridor_width + segmentation->wall_thickness) + 1;
    struct ms_point inward = {0, 0};
    for (int32_t dy = -radius; dy <= radius; dy++)
        for (int32_t dx = -radius; dx <= radius; dx++)
            if (ms_plane_get(segmentation->interior, (int64_t)position.y + dy,
                             (int64_t)position.x + dx))
                inward.x += dx, inward.y += dy;
    const double scale = (EXIT_LENGTH * segmentation->corridor_width + EXIT_EXTRA_PIXELS) /
                         MS_MAX(hypot(inward.x, inward.y), 1);
    endpoint.is_at_gap = true;
    endpoint.outside =
        (struct ms_point){position.x - inward.x * scale, position.y - inward.y * scale};
    if (ms_segment_touches_mask(segmentation->wall, position, endpoint.outside))
        endpoint.outside = position;
    return endpoint;
}

/* True if `point` is on a wall, or in a hole that is too small to be a cell. */
static bool is_in_wall(const struct ms_segmentation *segmentation, struct ms_point point) {
    const uint32_t label = ms_get_region_label(segmentation, point);
    return label ? (double)segmentation->regions.items[label].area <
                       segmentation->corridor_width * segmentation->corridor_width
                 : segmentation->wall.pixels[ms_point_to_index(segmentation->wall, point)];
}

/* Returns the endpoint for the user-specified `point`. If `point` is near a gap, the endpoint is
 * that gap. */
static struct ms_image_endpoint make_given_endpoint(const struct ms_segmentation *segmentation,
                                                    struct ms_point point,
                                                    enum ms_endpoint_source source) {
    /* In corridor widths: slightly beyond the ends of the gap. */
    constexpr double MAX_GAP_DISTANCE = 0.6;
    const double max_distance =
        MAX_GAP_DISTANCE * segmentation->corridor_width + segmentation->wall_thickness;
    struct ms_image_endpoint endpoint = make_endpoint(segmentation, point, source);
    endpoint.is_across_wall = !is_in_wall(segmentation, point) &&
                              ms_segment_touches_mask(segmentation->wall, point, endpoint.position);
    for (size_t i = 0;
         i < MS_MIN(segmentation->gap_count, MS_MAX_OUTLINE_GAPS) && !segmentation->is_unenclosed;
         i++)
        if (ms_point_distance(endpoint.position, segmentation->gaps[i].center) < max_distance)
            endpoint = make_gap_endpoint(segmentation, &segmentation->gaps[i]);
    endpoint.source = source;
    return endpoint;
}

static struct ms_point estimate_centroid(struct ms_plane mask) {
    constexpr size_t SAMPLE_STEP = 7; /* a prime, so it rarely aliases with the row length */
    struct ms_point sum = {0, 0};
    double count = 0;
    for (size_t i = 0; i < ms_plane_get_size(mask); i += SAMPLE_STEP) {
        if (!mask.pixels[i]) continue;
        const struct ms_point point = ms_index_to_point(mask, i);
        sum.x += point.x, sum.y += point.y, count++;
    }
    return (struct ms_point){sum.x / MS_MAX(count, 1), sum.y / MS_MAX(count, 1)};
}

/* Sets *chamber to the centroid of the maze if the floor is wide there, or else to the widest point
 * near the centroid if no distant point is as wide. Returns false if neither exists. */
static bool find_central_chamber(const struct ms_segmentation *segmentation,
                                 struct ms_point *chamber) {
    /* In a maze with fewer cells, every point is near the center. */
    constexpr double MIN_FLOOR_CELLS = 30;
    /* As a fraction of the shorter side; allows for an asymmetric drawing. */
    constexpr double CENTER_RADIUS = 0.15;
    /* In corridor widths; the center line of a corridor has a clearance of 0.5. */
    constexpr double MIN_CLEARANCE = 0.66;
    const struct ms_components *regions = &segmentation->regions;
    const struct ms_component *floor = &regions->items[regions->largest];
    const uint16_t *clearance = segmentation->clearance;
    const double corridor_width = segmentation->corridor_width,
                 min_clearance = MIN_CLEARANCE * corridor_width,
                 radius = CENTER_RADIUS * ms_component_get_width(floor);
    if ((double)floor->area < MIN_FLOOR_CELLS * corridor_width * corridor_width) return false;
    const struct ms_point centroid = *chamber = estimate_centroid(segmentation->interior);
    const size_t centroid_index = ms_point_to_index(segmentation->floor, centroid);
    if (regions->labels[centroid_index] == regions->largest &&
        clearance[centroid_index] > min_clearance)
        return true;
    uint16_t max_central = 0, max_distant = 0;
    for (size_t i = 0; i < ms_plane_get_size(segmentation->floor); i++) {
        if (regions->labels[i] != regions->largest ||
            clearance[i] <= MS_MIN(max_central, max_distant))
            continue;
        const struct ms_point point = ms_index_to_point(segmentation->floor, i);
        const double distance = ms_point_distance(point, centroid);
        if (distance > 2 * radius) max_distant = MS_MAX(max_distant, clearance[i]);
        if (distance < radius && clearance[i] > max_central)
            max_central = clearance[i], *chamber = point;
    }
    return max_central > min_clearance && max_central > max_distant;
}

/* The features of the image that can indicate an endpoint. */
struct endpoint_features {
    struct ms_outline_gap entrances[MS_MAX_OUTLINE_GAPS];
    const struct ms_marker *markers[MS_MAX_MARKERS]; /* those in the maze, largest first */
    size_t entrance_count, marker_count;
    const struct ms_marker *entrance_markers[2]; /* the marker beside each entrance, or nullptr */
};

/* True if `point` is in the interior, or within half a corridor of the floor. */
static bool is_in_maze(const struct ms_segmentation *segmentation, struct ms_point point) {
    return ms_plane_get(segmentation->interior, (int64_t)point.y, (int64_t)point.x) ||
           ms_point_distance(point, ms_snap_to_floor(segmentation, point)) <
               segmentation->corridor_width / 2 + 1;
}

static struct endpoint_features list_features(struct ms_arena *arena,
                                              const struct ms_segmentation *segmentation) {
    /* A further marker that is smaller than the second by more than this ratio is noise. */
    constexpr double MAX_SIZE_RATIO = 2;
    struct endpoint_features features = {};
    features.entrance_count = list_entrances(arena, segmentation, features.entrances);
    for (size_t i = 0; i < segmentation->marker_count; i++) {
        const struct ms_marker *marker = &segmentation->markers[i];
        const bool is_speck =
            features.marker_count == 2 && marker->size < features.markers[1]->size / MAX_SIZE_RATIO;
        if (!is_speck && is_in_maze(segmentation, marker->center))
            features.markers[features.marker_count++] = marker;
        const double max_distance =
            MS_MAX_MARKER_TO_GAP_DISTANCE * segmentation->corridor_width + marker->size / 2;
        for (size_t j = 0; features.entrance_count <= 2 && j < features.entrance_count; j++)
            if (ms_point_distance(marker->center, features.entrances[j].center) < max_distance)
                features.entrance_markers[j] = marker;
    }
    return features;
}

/* True if `a` is the start rather than `b`. Markers are ordered by hue, from green to red, and then
 * from top to bottom. */
static bool precedes_marker(const struct ms_marker *a, const struct ms_marker *b) {
    static const int ranks[MS_HUE_COUNT] = {[MS_HUE_GREEN] = 0,  [MS_HUE_BLUE] = 1,
                                            [MS_HUE_NONE] = 2,   [MS_HUE_PURPLE] = 3,
                                            [MS_HUE_YELLOW] = 4, [MS_HUE_RED] = 5};
    return a->hue != b->hue ? ranks[a->hue] < ranks[b->hue] : a->center.y < b->center.y;
}

/* Given the `markers` beside two entrances, returns the index of the start. A single marker
 * indicates the start, unless it is red. */
static size_t choose_start_entrance(const struct ms_marker *const markers[2]) {
    if (markers[0] && markers[1]) return precedes_marker(markers[1], markers[0]);
    return markers[0] ? markers[0]->hue == MS_HUE_RED : markers[1] && markers[1]->hue != MS_HUE_RED;
}

static bool is_chamber_entrance(const struct ms_segmentation *segmentation,
                                const struct ms_outline_gap *entrance) {
    return !segmentation->has_dead_end_gap && entrance->region == segmentation->regions.largest;
}

/* Stores the endpoints that the image indicates in `found`, the start first, and returns their
 * count. That is 0 if the features are ambiguous. */
static size_t infer_endpoints(struct ms_arena *arena, const struct ms_segmentation *segmentation,
                              struct ms_image_endpoint found[2]) {
    const struct endpoint_features features = list_features(arena, segmentation);
    const struct ms_marker *const *markers = features.markers, *const *beside =
                                                                   features.entrance_markers;
    if (features.marker_count == 2) {
        const size_t start = precedes_marker(markers[1], markers[0]);
        found[0] = make_marker_endpoint(segmentation, markers[start]);
        found[1] = make_marker_endpoint(segmentation, markers[1 - start]);
        return 2;
    }
    if (features.marker_count > 2 || features.entrance_count > 2) return 0;
    if (segmentation->has_endpoint_markers && !(beside[0] && beside[1])) return 0;
    const bool has_inner_marker =
        features.marker_count && markers[0] != beside[0] && markers[0] != beside[1];
    if (features.entrance_count == 2) {
        if (has_inner_marker) return 0;
        const size_t start = choose_start_entrance(beside);
        found[0] = make_gap_endpoint(segmentation, &features.entrances[start]);
        found[1] = make_gap_endpoint(segmentation, &features.entrances[1 - start]);
        return 2;
    }
    if (features.entrance_count == 0) {
        if (features.marker_count) found[0] = make_marker_endpoint(segmentation, markers[0]);
        return features.marker_count;
    }
    found[0] = found[1] = make_gap_endpoint(segmentation, &features.entrances[0]);
    if (has_inner_marker) {
        found[markers[0]->hue == MS_HUE_GREEN ? 0 : 1] =
            make_marker_endpoint(segmentation, markers[0]);
        return 2;
    }
    struct ms_point chamber;
    if (is_chamber_entrance(segmentation, &features.entrances[0]) &&
        find_central_chamber(segmentation, &chamber)) {
        found[1] = make_endpoint(segmentation, chamber, MS_ENDPOINT_CENTRAL_CHAMBER);
        return 2;
    }
    return features.marker_count ? 0 : 1;
}

/* Returns the one of the `count` endpoints in `found` that is farthest from `point`. */
static struct ms_image_endpoint select_farthest(const struct ms_image_endpoint found[2],
                                                size_t count, struct ms_point point) {
    return found[count == 2 && ms_point_distance(point, found[1].position) >
                                   ms_point_distance(point, found[0].position)];
}

bool ms_locate_endpoints(struct ms_arena *arena, const struct ms_segmentation *segmentation,
                         const struct ms_endpoint_overrides *given,
                         struct ms_image_endpoints *endpoints) {
    struct ms_image_endpoint found[2] = {};
    const size_t missing_count = (size_t)!given->has_start + !given->has_goal,
                 found_count = missing_count ? infer_endpoints(arena, segmentation, found) : 0;
    if (found_count < missing_count) return false;
    endpoints->start =
        given->has_start  ? make_given_endpoint(segmentation, given->start, MS_ENDPOINT_FROM_OPTION)
        : given->has_goal ? select_farthest(found, found_count, given->goal)
                          : found[0];
    endpoints->goal = given->has_goal
                          ? make_given_endpoint(segmentation, given->goal, MS_ENDPOINT_TO_OPTION)
                      : given->has_start ? select_farthest(found, found_count, given->start)
                                         : found[1];
    const uint32_t label = ms_get_region_label(segmentation, endpoints->start.position);
    endpoints->are_connected =
        label && label == ms_get_region_label(segmentation, endpoints->goal.position);
    return true;
}
