#include "vision/adaptive/drawn_route.h"

#include "vision/adaptive/morphology.h"

/* Counts the pixel sides at which the largest of `strokes` adjoins `foreground` outside `mask`. */
static size_t count_contacts(const struct ms_components *strokes, struct ms_plane mask,
                             struct ms_plane foreground) {
    const uint8_t *all = foreground.pixels, *own = mask.pixels;
    const size_t cols = (size_t)mask.cols;
    size_t count = 0;
    for (size_t i = cols; i + cols < ms_plane_get_size(mask); i++)
        if (strokes->labels[i] == strokes->largest)
            count += (size_t)((all[i - 1] > own[i - 1]) + (all[i + 1] > own[i + 1]) +
                              (all[i - cols] > own[i - cols]) + (all[i + cols] > own[i + cols]));
    return count;
}

/* True if `mask`, which has `area` pixels, is one long stroke with either little contact with the
 * walls or enough to fill its corridor. The contact of a colored wall is between those limits. */
static bool is_route_shaped(struct ms_arena *arena, struct ms_plane mask, size_t area,
                            struct ms_plane foreground) {
    constexpr size_t MIN_STROKE_PERCENT = 70; /* of `area`; the rest may be markers or labels */
    /* The allowed wall contact: in stroke widths for the two ends, and relative to the perimeter
     * for corners. */
    constexpr double END_CONTACT_WIDTHS = 4;
    constexpr double PERIMETER_PER_CONTACT = 20;
    const struct ms_components strokes = ms_label_components(arena, mask, 8);
    const struct ms_component *stroke = &strokes.items[strokes.largest];
    if (ms_component_is_compact(stroke) || 100 * stroke->area <= MIN_STROKE_PERCENT * area)
        return false;
    const size_t contact_count = count_contacts(&strokes, mask, foreground);
    const bool avoids_walls =
        (double)contact_count <= END_CONTACT_WIDTHS * ms_component_get_thickness(stroke) +
                                     (double)stroke->perimeter / PERIMETER_PER_CONTACT;
    const bool fills_corridor = 2 * contact_count > stroke->perimeter;
    return avoids_walls || fills_corridor;
}

enum ms_hue ms_find_route_hue(struct ms_arena *arena, const struct ms_contrast_map *contrast,
                              struct ms_plane foreground) {
    /* A hue below this range of the foreground area is a marker, and a hue above it is the wall
     * color. */
    constexpr size_t MIN_AREA_PERCENT = 1;
    constexpr size_t MAX_AREA_PERCENT = 80;
    if (!contrast->has_color) return MS_HUE_NONE;
    const size_t checkpoint = ms_arena_get_checkpoint(arena);
    size_t total_area = 0, area;
    for (size_t i = 0; i < ms_plane_get_size(foreground); i++)
        total_area += foreground.pixels[i];
    enum ms_hue route_hue = MS_HUE_NONE;
    for (enum ms_hue hue = MS_HUE_GREEN; hue < MS_HUE_COUNT && !route_hue; hue++) {
        const struct ms_plane mask = ms_select_hue(arena, contrast, foreground, hue, &area);
        if (100 * area >= MIN_AREA_PERCENT * total_area &&
            100 * area <= MAX_AREA_PERCENT * total_area &&
            is_route_shaped(arena, mask, area, foreground))
            route_hue = hue;
    }
    ms_arena_rewind(arena, checkpoint);
    return route_hue;
}

bool ms_is_route_between_walls(struct ms_arena *arena, struct ms_plane foreground,
                               const struct ms_segmentation *segmentation) {
    /* In corridor widths: slightly beyond the center line of a corridor. */
    constexpr double MAX_WALL_DISTANCE = 0.62;
    /* Allows for distant pixels at junctions and outside the maze. */
    constexpr size_t PIXELS_PER_OUTLIER = 8;
    const int32_t radius = (int32_t)(MAX_WALL_DISTANCE * segmentation->corridor_width) + 1;
    const struct ms_plane wall = segmentation->wall,
                          near_wall = ms_dilate_mask(arena, wall, radius);
    size_t route_area = 0, outlier_count = 0;
    for (size_t i = 0; i < ms_plane_get_size(wall); i++) {
        route_area += foreground.pixels[i] > wall.pixels[i];
        outlier_count += foreground.pixels[i] > near_wall.pixels[i];
    }
    return PIXELS_PER_OUTLIER * outlier_count < route_area;
}
