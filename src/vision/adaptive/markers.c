#include "vision/adaptive/markers.h"

/* A higher count of similar blobs indicates a pattern, such as pillars, rather than markers. */
constexpr size_t MAX_SIMILAR_MARKERS = 4;

void ms_extract_color_blobs(struct ms_arena *arena, const struct ms_contrast_map *contrast,
                            struct ms_plane wall, struct ms_components blobs[MS_HUE_COUNT]) {
    /* The only component of its hue is a marker of any shape, such as an arrow, if it is small. */
    constexpr int32_t MIN_IMAGE_TO_SYMBOL_RATIO = 30;
    /* A blob that is smaller than the largest of its hue by more than this ratio is noise. */
    constexpr size_t MAX_AREA_RATIO = 6;
    /* If blobs cover a lower percentage of a hue's area, that hue belongs to an illustration. */
    constexpr size_t MIN_BLOB_PERCENT = 40;
    for (enum ms_hue hue = MS_HUE_GREEN; contrast->has_color && hue < MS_HUE_COUNT; hue++) {
        size_t hue_area, blob_area = 0, blob_count = 0;
        const struct ms_plane mask = ms_select_hue(arena, contrast, wall, hue, &hue_area);
        if (!hue_area) continue;
        const struct ms_components components = ms_label_components(arena, mask, 8);
        const size_t max_area = components.items[components.largest].area;
        for (uint32_t label = 1; label < components.end; label++) {
            struct ms_component *blob = &components.items[label];
            const bool is_symbol = blob->area == hue_area &&
                                   MIN_IMAGE_TO_SYMBOL_RATIO * ms_component_get_length(blob) <
                                       MS_MAX(wall.rows, wall.cols);
            if (!(ms_component_is_compact(blob) || is_symbol) ||
                MAX_AREA_RATIO * blob->area < max_area)
                blob->area = 0;
            blob_area += blob->area;
            blob_count += blob->area != 0;
        }
        if (100 * blob_area < MIN_BLOB_PERCENT * hue_area || blob_count > MAX_SIMILAR_MARKERS)
            continue;
        blobs[hue] = components;
        for (uint32_t label = 1; label < components.end; label++)
            if (components.items[label].area) ms_fill_component(wall, &components, label, 0);
    }
}

/* True if `a` and `b` have one hue, and at most a thin line lies between their bounding boxes. */
static bool are_markers_adjacent(const struct ms_marker *a, const struct ms_marker *b,
                                 double wall_thickness) {
    /* The number of pixels that blur may remove from the two adjacent edges. */
    constexpr double BLUR_WIDTH = 3;
    const struct ms_box merged = ms_box_merge(a->box, b->box);
    const int32_t distance =
        MS_MAX(merged.rows - a->box.rows - b->box.rows, merged.cols - a->box.cols - b->box.cols);
    return a->hue == b->hue && a->hue != MS_HUE_NONE && distance <= wall_thickness + BLUR_WIDTH;
}

/* Removes the markers that adjoin *marker from the list, and merges them into it. */
static void absorb_adjacent_markers(struct ms_segmentation *segmentation,
                                    struct ms_marker *marker) {
    size_t kept_count = 0;
    for (size_t i = 0; i < segmentation->marker_count; i++) {
        const struct ms_marker other = segmentation->markers[i];
        if (!are_markers_adjacent(marker, &other, segmentation->wall_thickness)) {
            segmentation->markers[kept_count++] = other;
            continue;
        }
        /* Keep the center of the larger blob, since the midpoint of the two may be on a wall. */
        *marker = (struct ms_marker){other.size > marker->size ? other.center : marker->center,
                                     hypot(marker->size, other.size), marker->hue,
                                     ms_box_merge(marker->box, other.box), true};
    }
    segmentation->marker_count = kept_count;
}

/* Inserts `blob` in the list of markers, which keeps the largest in descending order of size. */
static void insert_marker(struct ms_segmentation *segmentation,
                          const struct ms_contrast_map *contrast, const struct ms_component *blob,
                          enum ms_hue hue) {
    /* A blob with lower contrast is a stain. */
    constexpr uint8_t MIN_CONTRAST = 80;
    if (contrast->magnitude.pixels[ms_point_to_index(contrast->magnitude, blob->centroid)] <
        MIN_CONTRAST)
        return;
    struct ms_marker marker = {blob->centroid, sqrt((double)blob->area), hue, blob->box};
    absorb_adjacent_markers(segmentation, &marker);
    for (size_t i = 0; i < segmentation->marker_count; i++) {
        const struct ms_marker other = segmentation->markers[i];
        if (marker.size > other.size) segmentation->markers[i] = marker, marker = other;
    }
    if (segmentation->marker_count < MS_MAX_MARKERS)
        segmentation->markers[segmentation->marker_count++] = marker;
}

static bool has_marker_size(const struct ms_component *blob,
                            const struct ms_segmentation *segmentation) {
    /* In corridor widths: from a small dot, to a marker that covers two cells and their walls. */
    constexpr double MIN_LENGTH = 0.25;
    constexpr double MAX_LENGTH = 3.5;
    /* The typical marker length, in pixels, in a maze with narrow corridors. */
    constexpr double MIN_VISIBLE_PIXELS = 8;
    const double length = ms_component_get_length(blob),
                 corridor_width = segmentation->corridor_width;
    return length >= MS_MIN(MIN_LENGTH * corridor_width, segmentation->min_marker_size) &&
           length <= MS_MAX(MAX_LENGTH * corridor_width, MIN_VISIBLE_PIXELS);
}

/* True if there are exactly two markers, of different hues and similar size, in or near the
 * maze. */
static bool has_endpoint_markers(const struct ms_segmentation *segmentation) {
    /* Paired markers have equal sizes, but a wall may clip one of them. */
    constexpr double MAX_SIZE_RATIO = 1.5;
    const struct ms_marker *markers = segmentation->markers;
    if (segmentation->marker_count != 2 || markers[0].hue == markers[1].hue ||
        markers[0].size >= MAX_SIZE_RATIO * markers[1].size)
        return false;
    const struct ms_components *walls = &segmentation->wall_components;
    struct ms_box bounds = {};
    for (uint32_t label = 1; label < walls->end; label++)
        if (ms_component_get_length(&walls->items[label]) >
            MS_MIN_MAZE_WALL_LENGTH * segmentation->corridor_width)
            bounds = ms_box_merge(bounds, walls->items[label].box);
    /* Outside the walls, only green and red blobs are markers; other pairs are illustrations. */
    const bool is_green_and_red =
        (1U << markers[0].hue | 1U << markers[1].hue) == (1U << MS_HUE_GREEN | 1U << MS_HUE_RED);
    for (size_t i = 0; i < 2; i++) {
        const struct ms_pos distance = ms_box_get_distance(
            bounds, (struct ms_pos){(int32_t)markers[i].center.y, (int32_t)markers[i].center.x});
        if (MS_MAX(distance.row, distance.col) >
            (is_green_and_red ? segmentation->corridor_width : 0))
            return false;
    }
    return true;
}

static bool has_thin_walls(const struct ms_segmentation *segmentation) {
    /* The ratio of a tile maze is about 1, even if the image is blurred. */
    constexpr double MIN_CORRIDOR_TO_WALL_RATIO = 1.6;
    return segmentation->corridor_width > MIN_CORRIDOR_TO_WALL_RATIO * segmentation->wall_thickness;
}

static enum ms_hue get_centroid_hue(const struct ms_contrast_map *contrast,
                                    const struct ms_component *component) {
    return contrast->hue.pixels[ms_point_to_index(contrast->hue, component->centroid)];
}

/* Returns the most frequent hue of the wall pixels. */
static enum ms_hue find_wall_hue(const struct ms_contrast_map *contrast, struct ms_plane wall) {
    constexpr size_t SAMPLE_STEP = 7; /* a prime, so it rarely aliases with the walls */
    size_t counts[MS_HUE_COUNT] = {};
    for (size_t i = 0; contrast->has_color && i < ms_plane_get_size(wall); i += SAMPLE_STEP)
        counts[contrast->hue.pixels[i]] += wall.pixels[i];
    enum ms_hue wall_hue = MS_HUE_NONE;
    for (enum ms_hue hue = MS_HUE_GREEN; hue < MS_HUE_COUNT; hue++)
        if (counts[hue] > counts[wall_hue]) wall_hue = hue;
    return wall_hue;
}

/* True if `component` is a blob that cannot be a wall, because of its thickness or its hue. */
static bool is_dot(const struct ms_component *component, const struct ms_segmentation *segmentation,
                   bool has_wall_hue) {
    /* In wall thicknesses: wider than a corner post. */
    constexpr double MIN_WIDTH = 1.5;
    constexpr double MAX_LENGTH = 1.3; /* corridor widths; a longer blob would touch the walls */
    if (!has_thin_walls(segmentation) || !ms_component_is_compact(component)) return false;
    const double thickness = segmentation->wall_thickness,
                 min_width = (has_wall_hue ? MIN_WIDTH * thickness : thickness) + 1;
    return has_marker_size(component, segmentation) &&
           ms_component_get_width(component) > min_width &&
           ms_component_get_length(component) < MAX_LENGTH * segmentation->corridor_width;
}

/* True if `component` is text or a speck: small, and neither a line nor a pillar. */
static bool is_clutter(const struct ms_component *component,
                       const struct ms_segmentation *segmentation, bool has_pillars) {
    /* In wall thicknesses. A square tile has a width of 1 and a stroke thickness of 0.5; both
     * ratios are lower if the outer wall is thick. */
    constexpr double MIN_PILLAR_WIDTH = 0.7;
    constexpr double MIN_PILLAR_THICKNESS = 0.33;
    constexpr double MIN_LINE_ASPECT_RATIO = 2.5; /* more elongated than most letters */
    /* In corridor widths. A thin fragment this long may be part of a broken wall. */
    constexpr double MIN_FRAGMENT_LENGTH = 0.35;
    /* In corridor widths: less than one side of a cell or, in a tile maze, than half a tile. */
    constexpr double MAX_LENGTH = 0.85;
    constexpr double MAX_LENGTH_AMONG_TILES = 0.5;
    const double length = ms_component_get_length(component),
                 width = ms_component_get_width(component),
                 thickness = segmentation->wall_thickness,
                 corridor_width = segmentation->corridor_width;
    const bool has_tiles = !has_thin_walls(segmentation);
    const bool is_solid = width >= MIN_PILLAR_WIDTH * thickness &&
                          ms_component_get_thickness(component) > MIN_PILLAR_THICKNESS * thickness;
    const bool is_pillar = is_solid && (has_pillars || has_tiles);
    const bool is_line = length > MIN_LINE_ASPECT_RATIO * width ||
                         (width <= thickness + 1 && length > MIN_FRAGMENT_LENGTH * corridor_width);
    if (is_line || is_pillar) return false;
    if (has_tiles) return length < MAX_LENGTH_AMONG_TILES * corridor_width;
    return length < MAX_LENGTH * corridor_width;
}

/* Dots are markers, unless there are many or the endpoints have colored markers: then they are
 * pillars. */
static void remove_dots_and_clutter(const struct ms_contrast_map *contrast,
                                    struct ms_segmentation *segmentation) {
    const struct ms_components *walls = &segmentation->wall_components;
    const enum ms_hue wall_hue = find_wall_hue(contrast, segmentation->wall);
    size_t dot_count = 0;
    for (uint32_t label = 1; label < walls->end; label++)
        dot_count += is_dot(&walls->items[label], segmentation,
                            get_centroid_hue(contrast, &walls->items[label]) == wall_hue);
    const bool has_pillars = dot_count > MAX_SIMILAR_MARKERS || segmentation->has_endpoint_markers;
    for (uint32_t label = 1; label < walls->end; label++) {
        const struct ms_component *component = &walls->items[label];
        const enum ms_hue hue = get_centroid_hue(contrast, component);
        const bool is_marker = !has_pillars && is_dot(component, segmentation, hue == wall_hue);
        if (is_marker) insert_marker(segmentation, contrast, component, hue);
        if (is_marker || is_clutter(component, segmentation, has_pillars))
            ms_fill_component(segmentation->wall, walls, label, 0);
    }
}

static size_t count_blobs(const struct ms_components blobs[MS_HUE_COUNT]) {
    size_t count = 0;
    for (enum ms_hue hue = MS_HUE_GREEN; hue < MS_HUE_COUNT; hue++)
        for (uint32_t label = 1; label < blobs[hue].end; label++)
            count += blobs[hue].items[label].area != 0;
    return count;
}

void ms_classify_small_components(const struct ms_contrast_map *contrast,
                                  const struct ms_components blobs[MS_HUE_COUNT],
                                  struct ms_segmentation *segmentation) {
    /* In pixels. The minimum marker size is lower in an image without noise, where a marker in a
     * wide room may be very small. */
    constexpr double MIN_CLEAN_MARKER_SIZE = 4;
    /* Applies if there are exactly two blobs, which noise rarely produces. */
    constexpr double MIN_PAIRED_MARKER_SIZE = 7;
    constexpr double MIN_MARKER_SIZE = 12;
    constexpr double MIN_CLEAN_WALL_THICKNESS = 4;
    constexpr uint8_t MAX_CLEAN_NOISE_LEVEL = 7;
    const bool is_clean = segmentation->wall_thickness > MIN_CLEAN_WALL_THICKNESS &&
                          contrast->noise_level <= MAX_CLEAN_NOISE_LEVEL;
    segmentation->min_marker_size = MIN_MARKER_SIZE;
    if (is_clean) segmentation->min_marker_size = MIN_CLEAN_MARKER_SIZE;
    if (count_blobs(blobs) == 2)
        segmentation->min_marker_size =
            MS_MIN(segmentation->min_marker_size, MIN_PAIRED_MARKER_SIZE);
    for (enum ms_hue hue = MS_HUE_GREEN; hue < MS_HUE_COUNT; hue++) {
        for (uint32_t label = 1; label < blobs[hue].end; label++) {
            const struct ms_component *blob = &blobs[hue].items[label];
            if (!blob->area) continue;
            if (has_marker_size(blob, segmentation))
                insert_marker(segmentation, contrast, blob, hue);
            else
                ms_fill_component(segmentation->wall, &blobs[hue], label, 1);
        }
    }
    segmentation->has_endpoint_markers = has_endpoint_markers(segmentation);
    remove_dots_and_clutter(contrast, segmentation);
}
