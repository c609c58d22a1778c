#include "vision/adaptive/verification.h"

#include "vision/adaptive/floor_search.h"

/* Returns the center, in pixels, of the bitmap cell at `index`. */
static struct ms_point get_cell_center(const struct ms_sampled_lattice *lattice, size_t index) {
    const struct ms_point cell = ms_index_to_point(lattice->open, index);
    return ms_transform_to_pixels(&lattice->transform, cell.y - 0.5, cell.x - 0.5);
}

/* Returns the index of the open bitmap cell nearest to `point`, or SIZE_MAX if none is near. */
static size_t find_nearest_cell(const struct ms_sampled_lattice *lattice, struct ms_point point) {
    constexpr double MAX_OFFSET = 1.2; /* pitches beyond the cell; an endpoint may lie in a gap */
    const struct ms_grid_transform *transform = &lattice->transform;
    double min_distance = MAX_OFFSET * hypot(transform->col_step.x, transform->col_step.y) +
                          transform->corridor_width / 2;
    size_t nearest = SIZE_MAX;
    for (size_t i = 0; i < ms_plane_get_size(lattice->open); i++) {
        if (!lattice->open.pixels[i]) continue;
        const double distance = ms_point_distance(point, get_cell_center(lattice, i));
        if (distance < min_distance) min_distance = distance, nearest = i;
    }
    return nearest;
}

/* True if a step between two adjacent cells of `route` crosses `wall`. */
static bool crosses_wall(const struct ms_sampled_lattice *lattice, struct ms_plane route,
                         struct ms_plane wall) {
    for (int32_t row = 0; row < route.rows; row++) {
        for (int32_t col = 0; col < route.cols; col++) {
            const size_t index = ms_plane_get_index(route, row, col);
            for (int32_t down = 0; route.pixels[index] && down < 2; down++) {
                if (!ms_plane_get(route, row + down, col + 1 - down)) continue;
                const size_t next = ms_plane_get_index(route, row + down, col + 1 - down);
                if (ms_segment_touches_mask(wall, get_cell_center(lattice, index),
                                            get_cell_center(lattice, next)))
                    return true;
            }
        }
    }
    return false;
}

bool ms_verify_lattice(struct ms_arena *arena, const struct ms_segmentation *segmentation,
                       const struct ms_sampled_lattice *lattice,
                       const struct ms_image_endpoints *endpoints) {
    const size_t start = find_nearest_cell(lattice, endpoints->start.position),
                 goal = find_nearest_cell(lattice, endpoints->goal.position);
    if (start == SIZE_MAX || goal == SIZE_MAX) return false;
    const struct ms_plane route = ms_plane_create_like(arena, lattice->open);
    route.pixels[goal] = 1;
    const bool has_route = isfinite(ms_connect_to_targets(arena, lattice->open, start, route));
    return has_route == endpoints->are_connected &&
           !(has_route && crosses_wall(lattice, route, segmentation->wall));
}
