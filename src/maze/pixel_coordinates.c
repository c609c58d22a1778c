#include "maze/pixel_coordinates.h"

#include "maze/heading.h"
#include <stdlib.h>
#include <string.h>

/* A simplified route deviates by at most this fraction of the corridor width, so it stays clear of
 * the walls. */
constexpr double SIMPLIFICATION_TOLERANCE = 0.125;
constexpr size_t MAX_POINTS_PER_SEGMENT = 128; /* keeps simplification linear in the route length */
constexpr double MIN_SQUARED_LENGTH = 1e-9;    /* avoids dividing by zero */

struct ms_point ms_get_cell_center(const struct ms_maze *maze, struct ms_pos cell) {
    const struct ms_pos bitmap_pos = ms_maze_get_bitmap_pos(maze, cell);
    return ms_transform_to_pixels(&maze->source.transform, bitmap_pos.row, bitmap_pos.col);
}

/* Projects `offset` onto `axis`, and returns the nearest of the `cell_count` rows or columns. */
static int32_t project_onto_axis(struct ms_point offset, struct ms_point axis, int32_t cell_count,
                                 bool thin) {
    const double position =
        (offset.x * axis.x + offset.y * axis.y) / (axis.x * axis.x + axis.y * axis.y);
    return (int32_t)MS_MAX(MS_MIN(llround(thin ? (position - 1) / 2 : position), cell_count - 1),
                           0);
}

struct ms_pos ms_find_nearest_open_cell(const struct ms_maze *maze, struct ms_point point) {
    const struct ms_grid_transform *transform = &maze->source.transform;
    const struct ms_point offset = {point.x - transform->origin.x, point.y - transform->origin.y};
    const struct ms_pos origin_cell = {
        project_onto_axis(offset, transform->row_step, maze->rows, maze->has_thin_walls),
        project_onto_axis(offset, transform->col_step, maze->cols, maze->has_thin_walls)};
    struct ms_pos nearest = origin_cell;
    double min_distance = INFINITY;
    /* Search square rings of growing radius. After the first hit, continue to 1.5 times its radius,
     * since a later ring may hold a cell that is nearer than this ring's corner. */
    for (int32_t radius = 0, last = MS_MAX(maze->rows, maze->cols); radius <= last; radius++) {
        for (int32_t row_offset = -radius; row_offset <= radius; row_offset++) {
            for (int32_t col_offset = -radius; col_offset <= radius;
                 col_offset += abs(row_offset) == radius ? 1 : 2 * radius) {
                const struct ms_pos pos = {origin_cell.row + row_offset,
                                           origin_cell.col + col_offset};
                if (pos.row < 0 || pos.col < 0 || !ms_maze_is_open(maze, pos)) continue;
                const double distance = ms_point_distance(point, ms_get_cell_center(maze, pos));
                if (distance < min_distance) nearest = pos, min_distance = distance;
                last = MS_MIN(last, radius + radius / 2 + (radius > 0));
            }
        }
    }
    return nearest;
}

/* Whether any point between `first` and `last` is more than `tolerance` from the segment that joins
 * them. */
static bool exceeds_tolerance(const struct ms_point *points, size_t first, size_t last,
                              double tolerance) {
    const struct ms_point a = points[first], b = points[last];
    const double length = ms_point_distance(a, b);
    for (const struct ms_point *p = points + first + 1; p < points + last; p++) {
        const double fraction = ((p->x - a.x) * (b.x - a.x) + (p->y - a.y) * (b.y - a.y)) /
                                MS_MAX(length * length, MIN_SQUARED_LENGTH);
        if (ms_point_distance(*p, ms_interpolate_points(a, b, MS_MAX(MS_MIN(fraction, 1), 0))) >
            tolerance)
            return true;
    }
    return false;
}

/* Greedy polyline simplification in place: extends each segment as far as `tolerance` allows.
 * Returns the new point count. */
static size_t simplify_polyline(struct ms_point *points, size_t count, double tolerance) {
    size_t kept_count = 1;
    for (size_t first = 0, last; first + 1 < count; first = last) {
        for (last = first + 1; last + 1 < count && last - first < MAX_POINTS_PER_SEGMENT &&
                               !exceeds_tolerance(points, first, last + 1, tolerance);)
            last++;
        points[kept_count++] = points[last];
    }
    return kept_count;
}

/* If `cell` is beside a gap in the outer wall, sets *point to the point outside it and returns 1;
 * otherwise returns 0. */
static size_t append_exit_point(const struct ms_grid_transform *transform, struct ms_pos cell,
                                bool is_start, struct ms_point *point) {
    size_t added = 0;
    /* If one cell has both gaps, the start uses the first and the goal the second. */
    for (size_t i = 0; i < transform->exit_count && !(added && is_start); i++)
        if (ms_pos_equals(transform->exits[i].cell, cell))
            *point = transform->exits[i].outside, added = 1;
    return added;
}

struct ms_point *ms_make_route_polyline(const struct ms_maze *maze, const char *moves,
                                        size_t *count) {
    const struct ms_grid_transform *transform = &maze->source.transform;
    size_t capacity = 4;
    for (const char *move = moves; *move; move++)
        capacity += move[0] != move[1];
    struct ms_point *points = ms_alloc(capacity * sizeof *points);
    if (!points) return nullptr;
    struct ms_pos pos = maze->start;
    const size_t first = append_exit_point(transform, pos, true, points);
    size_t point_count = first;
    points[point_count++] = ms_get_cell_center(maze, pos);
    for (const char *move = moves, *previous; *move;) {
        previous = move;
        pos = ms_route_consume_move(&move, pos);
        if (*previous != *move || (*move >= 'a' && previous[1] != move[1]))
            points[point_count++] = ms_get_cell_center(maze, pos);
    }
    if (transform->has_pixel_cells)
        point_count =
            first + simplify_polyline(points + first, point_count - first,
                                      transform->corridor_width * SIMPLIFICATION_TOLERANCE);
    *count = point_count + append_exit_point(transform, pos, false, points + point_count);
    return points;
}

struct ms_point *ms_make_half_step_polyline(const struct ms_maze *maze,
                                            const struct ms_grid_transform *transform,
                                            const char *half_steps, size_t *count) {
    struct ms_point *points = ms_alloc((strlen(half_steps) + 1) * sizeof *points);
    if (!points) return nullptr;
    struct ms_pos bitmap_pos = ms_maze_get_bitmap_pos(maze, maze->start);
    *points = ms_transform_to_pixels(transform, bitmap_pos.row, bitmap_pos.col);
    for (*count = 1; *half_steps; half_steps++) {
        bitmap_pos = ms_move_along_heading(bitmap_pos, (unsigned)(*half_steps - '0'));
        if (half_steps[0] != half_steps[1])
            points[(*count)++] = ms_transform_to_pixels(transform, bitmap_pos.row, bitmap_pos.col);
    }
    return points;
}
