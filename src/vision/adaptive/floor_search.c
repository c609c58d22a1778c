#include "vision/adaptive/floor_search.h"

/* True if region `label` is enclosed by walls, and large enough to be a cell rather than a hole. */
static bool is_enclosed_room(const struct ms_segmentation *segmentation, uint32_t label) {
    constexpr double MIN_CELL_AREA = 32; /* pixels; used if thin walls give no larger bound */
    const double width = segmentation->corridor_width, thickness = segmentation->wall_thickness,
                 cell_area = MS_MIN(width * width, MS_MAX(thickness * thickness, MIN_CELL_AREA));
    return label && (double)segmentation->regions.items[label].area > cell_area / 2 &&
           !segmentation->region_has_gap[label];
}

static bool is_in_large_region(const struct ms_segmentation *segmentation, struct ms_point point) {
    return MS_MIN(point.x, point.y) > 0 &&
           ms_plane_get(segmentation->floor, (int64_t)point.y, (int64_t)point.x) &&
           ms_is_large_region(segmentation, ms_get_region_label(segmentation, point));
}

struct ms_point ms_snap_to_floor(const struct ms_segmentation *segmentation,
                                 struct ms_point point) {
    /* In corridor widths. A floor point that is farther than this from every large region is
     * treated as disconnected, and is not snapped. */
    constexpr double MAX_SNAP_DISTANCE = 1.5;
    const struct ms_plane floor = segmentation->floor;
    const struct ms_point center = ms_index_to_point(floor, ms_point_to_index(floor, point));
    const uint32_t label = ms_get_region_label(segmentation, point);
    if (is_enclosed_room(segmentation, label)) return center;
    struct ms_point nearest = center;
    double min_distance = INFINITY;
    /* Scan concentric squares, until none can contain a nearer pixel. */
    for (int32_t radius = 0; radius <= min_distance && radius < floor.rows + floor.cols; radius++) {
        for (int32_t dy = -radius; dy <= radius; dy++) {
            for (int32_t dx = -radius; dx <= radius;
                 dx += dy == -radius || dy == radius ? 1 : 2 * radius) {
                const struct ms_point other = {center.x + dx, center.y + dy};
                if (is_in_large_region(segmentation, other) && hypot(dy, dx) < min_distance)
                    nearest = other, min_distance = hypot(dy, dx);
            }
        }
    }
    return label && min_distance > MAX_SNAP_DISTANCE * segmentation->corridor_width ? center
                                                                                    : nearest;
}

bool ms_segment_touches_mask(struct ms_plane mask, struct ms_point from, struct ms_point to) {
    const int32_t step_count = (int32_t)(2 * ms_point_distance(from, to)) + 1;
    for (int32_t step = 0; step <= step_count; step++)
        if (mask.pixels[ms_point_to_index(
                mask, ms_interpolate_points(from, to, (double)step / step_count))])
            return true;
    return false;
}

/* Returns the index of the first pixel of `targets` that is reached, or SIZE_MAX. `parents` gets,
 * for each visited pixel, 1 plus the direction to its parent. */
static size_t search_breadth_first(struct ms_arena *arena, struct ms_plane floor, size_t source,
                                   struct ms_plane targets, struct ms_plane parents) {
    const size_t cols = (size_t)floor.cols;
    uint32_t *queue = ms_arena_alloc(arena, ms_plane_get_size(floor), sizeof *queue);
    queue[0] = (uint32_t)source;
    parents.pixels[source] = UINT8_MAX;
    for (size_t head = 0, count = 1; head < count; head++) {
        if (targets.pixels[queue[head]]) return queue[head];
        const struct ms_pos pos = {(int32_t)(queue[head] / cols), (int32_t)(queue[head] % cols)};
        for (unsigned i = 0; i < 4; i++) {
            /* The preferred axis alternates, so that a diagonal path is an even staircase. */
            const enum ms_direction direction = (i + 2 * (unsigned)(pos.row + pos.col)) % 4;
            const struct ms_pos next = ms_get_neighbor(pos, direction);
            const size_t index = ms_plane_get_index(floor, next.row, next.col);
            if (!ms_plane_get(floor, next.row, next.col) || parents.pixels[index]) continue;
            parents.pixels[index] = (uint8_t)(1 + ms_reverse(direction));
            queue[count++] = (uint32_t)index;
        }
    }
    return SIZE_MAX;
}

double ms_connect_to_targets(struct ms_arena *arena, struct ms_plane floor, size_t source,
                             struct ms_plane targets) {
    const size_t checkpoint = ms_arena_get_checkpoint(arena);
    const struct ms_plane parents = ms_plane_create_like(arena, floor);
    const ptrdiff_t offsets[] = {
        [MS_UP] = -floor.cols, [MS_DOWN] = floor.cols, [MS_LEFT] = -1, [MS_RIGHT] = 1};
    size_t index = search_breadth_first(arena, floor, source, targets, parents);
    double length = index == SIZE_MAX ? INFINITY : 0;
    for (; index != SIZE_MAX && index != source; length++) {
        targets.pixels[index] = 1;
        index += (size_t)offsets[parents.pixels[index] - 1];
    }
    targets.pixels[source] = 1;
    ms_arena_rewind(arena, checkpoint);
    return length;
}
