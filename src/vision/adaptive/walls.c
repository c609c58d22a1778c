#include "vision/adaptive/walls.h"

#include "vision/adaptive/drawn_route.h"
#include "vision/adaptive/markers.h"
#include "vision/adaptive/morphology.h"

/* In pixels; floor at this distance from a wall is not in a corridor. */
constexpr size_t MAX_DISTANCE = 1024;

/* Across a corridor, the mean distance to the nearest wall is a quarter of its width. `histogram`
 * counts `total` floor pixels by that distance. */
static double estimate_corridor_width(const double histogram[MAX_DISTANCE], double total) {
    /* The maximum distance in a corridor is twice the median. Distances above this percentage of
     * the median belong to a room or a margin. */
    constexpr size_t MAX_MEDIAN_PERCENT = 250;
    size_t median = 1;
    double cumulative = histogram[median];
    while (2 * cumulative < total)
        cumulative += histogram[++median];
    double sum = 0, count = 0;
    for (size_t distance = 1;
         distance <= MS_MIN(MAX_MEDIAN_PERCENT * median / 100, MAX_DISTANCE - 1); distance++) {
        sum += histogram[distance] * ((double)distance - 0.5);
        count += histogram[distance];
    }
    return count > 0 ? 4 * sum / count : 0;
}

/* Only the floor that has a wall somewhere in each of the four directions is measured. */
void ms_measure_corridors(struct ms_arena *arena, struct ms_plane walls,
                          struct ms_segmentation *segmentation) {
    const size_t checkpoint = ms_arena_get_checkpoint(arena), cols = (size_t)walls.cols;
    const uint16_t *distances = ms_compute_distance_transform(arena, walls);
    /* For each column: the row after its first wall pixel, and the row of its last. */
    int32_t *tops = ms_arena_alloc(arena, 2 * cols, sizeof *tops), *bottoms = tops + cols;
    for (int32_t row = 0; row < walls.rows; row++)
        for (size_t col = 0; col < cols; col++)
            if (walls.pixels[(size_t)row * cols + col])
                bottoms[col] = row, tops[col] += tops[col] ? 0 : row + 1;
    double histogram[MAX_DISTANCE] = {}, total = 0, wall_area = 0, perimeter = 0;
    for (int32_t row = 0; row < walls.rows; row++) {
        const uint8_t *line = walls.pixels + (size_t)row * cols, *first = memchr(line, 1, cols),
                      *last = memrchr(line, 1, cols);
        for (const uint8_t *pixel = first; first && pixel < last; pixel++) {
            const uint16_t distance = distances[pixel - walls.pixels];
            wall_area += *pixel;
            perimeter += (*pixel != pixel[1]) + (row && *pixel != pixel[-(ptrdiff_t)cols]);
            if (*pixel || distance >= MAX_DISTANCE) continue;
            if (row >= tops[pixel - line] && row < bottoms[pixel - line])
                histogram[distance]++, total++;
        }
    }
    segmentation->corridor_width = estimate_corridor_width(histogram, total);
    segmentation->wall_thickness = 2 * wall_area / MS_MAX(perimeter, 1);
    ms_arena_rewind(arena, checkpoint);
}

/* Returns the mask of the wall components that are comparable in length to the longest. */
static struct ms_plane select_long_walls(struct ms_arena *arena,
                                         const struct ms_segmentation *segmentation) {
    constexpr int32_t MAX_LENGTH_RATIO = 6; /* text and specks are shorter */
    const struct ms_components *walls = &segmentation->wall_components;
    int32_t max_length = 0;
    for (uint32_t label = 1; label < walls->end; label++)
        max_length = MS_MAX(max_length, ms_component_get_length(&walls->items[label]));
    const struct ms_plane mask = ms_plane_create_like(arena, segmentation->wall);
    for (size_t i = 0; i < ms_plane_get_size(mask); i++)
        mask.pixels[i] =
            segmentation->wall.pixels[i] &&
            MAX_LENGTH_RATIO * ms_component_get_length(&walls->items[walls->labels[i]]) >=
                max_length;
    return mask;
}

/* A screenshot may include a strip of window border along an edge, which closes the gap in a thick
 * outer wall. Overwrites such a strip with the first line inside it that has a gap. */
static void erase_edge_strips(struct ms_plane wall, double wall_thickness) {
    /* The maximum depth of a strip, in pixels and in wall thicknesses. A thicker strip is a
     * wall. */
    constexpr double MAX_STRIP_PIXELS = 2;
    constexpr double MAX_STRIP_THICKNESS = 0.4;
    /* The minimum wall coverage of the line inside the strip; the remainder is gaps. */
    constexpr int32_t MIN_OUTER_WALL_PERCENT = 80;
    const double max_depth = MS_MIN(MAX_STRIP_THICKNESS * wall_thickness, MAX_STRIP_PIXELS);
    for (int side = 0; side < 4; side++) {
        const bool is_row = side < 2;
        const int32_t length = is_row ? wall.cols : wall.rows,
                      last_line = (is_row ? wall.rows : wall.cols) - 1;
        const ptrdiff_t step = is_row ? 1 : wall.cols,
                        inward_step = (is_row ? wall.cols : 1) * (side % 2 ? -1 : 1);
        uint8_t *edge = wall.pixels - (side % 2 ? last_line * inward_step : 0);
        int32_t depth = -1, wall_count = length;
        while (wall_count == length && ++depth <= MS_MIN(max_depth, last_line)) {
            wall_count = 0;
            for (int32_t i = 0; i < length; i++)
                wall_count += edge[depth * inward_step + i * step];
        }
        if (wall_count == length ||
            100 * (int64_t)wall_count <= MIN_OUTER_WALL_PERCENT * (int64_t)length)
            continue;
        for (int32_t line = 0; line < depth; line++)
            for (int32_t i = 0; i < length; i++)
                edge[line * inward_step + i * step] = edge[depth * inward_step + i * step];
    }
}

struct ms_segmentation ms_segment_walls(struct ms_arena *arena,
                                        const struct ms_contrast_map *contrast,
                                        struct ms_plane foreground,
                                        struct ms_segmentation_params params) {
    const struct ms_plane wall = ms_plane_create_like(arena, foreground);
    const uint8_t wide_threshold = MS_MAX(params.threshold, MS_MIN_WIDE_CONTRAST);
    for (size_t i = 0; i < ms_plane_get_size(wall); i++)
        wall.pixels[i] =
            (foreground.pixels[i] &
             (!params.route_hue || contrast->hue.pixels[i] != params.route_hue)) |
            (params.has_wide_walls & (contrast->wide_magnitude.pixels[i] >= wide_threshold));
    struct ms_components blobs[MS_HUE_COUNT] = {};
    ms_extract_color_blobs(arena, contrast, wall, blobs);
    struct ms_segmentation segmentation = {wall, ms_label_components(arena, wall, 8)};
    ms_measure_corridors(arena, select_long_walls(arena, &segmentation), &segmentation);
    if (params.route_hue && !ms_is_route_between_walls(arena, foreground, &segmentation))
        segmentation.corridor_width = 0;
    erase_edge_strips(wall, segmentation.wall_thickness);
    ms_classify_small_components(contrast, blobs, &segmentation);
    return segmentation;
}
