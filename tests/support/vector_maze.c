#include "vector_maze.h"

static struct ms_point make_polar_point(struct ms_point center, double radius, double angle) {
    return (struct ms_point){center.x + radius * cos(angle), center.y + radius * sin(angle)};
}

static void add_segment(struct vector_maze *maze, struct ms_point from, struct ms_point to, int a,
                        int b) {
    assert_true(maze->segment_count < MAX_SEGMENTS);
    maze->segments[maze->segment_count++] = (struct segment){from, to, {a, b}, true};
}

/* Returns the index of the cell that is centered at `point`, or EXTERIOR_CELL. */
static int find_cell(const struct vector_maze *maze, struct ms_point point) {
    for (int i = 0; i < maze->cell_count; i++)
        if (ms_point_distance(point, maze->cell_centers[i]) < 0.1) return i;
    return EXTERIOR_CELL;
}

/* `side_count` is 4 or 6, and the grid extends `radius` cells from its central cell. */
static void build_polygon_grid(struct vector_maze *maze, int side_count, int radius) {
    for (int row = -radius; row <= radius; row++)
        for (int col = -radius; col <= radius; col++)
            if (side_count == 4 || abs(row + col) <= radius)
                maze->cell_centers[maze->cell_count++] =
                    side_count == 4 ? (struct ms_point){col, row}
                                    : (struct ms_point){col + row / 2.0, row * sqrt(0.75)};
    const double half_angle = M_PI / side_count, circumradius = 0.5 / cos(half_angle);
    for (int cell = 0; cell < maze->cell_count; cell++) {
        for (int side = 0; side < side_count; side++) {
            const struct ms_point point = maze->cell_centers[cell];
            const int other = find_cell(maze, make_polar_point(point, 1, 2 * half_angle * side));
            if (other < cell)
                add_segment(maze,
                            make_polar_point(point, circumradius, half_angle * (2 * side - 1)),
                            make_polar_point(point, circumradius, half_angle * (2 * side + 1)),
                            cell, other);
        }
    }
    maze->radius = (radius + 0.6) * (side_count == 4 ? M_SQRT2 : 1);
}

static void add_arc(struct vector_maze *maze, double radius, double angle, double width, int a,
                    int b) {
    const struct ms_point center = {0, 0};
    for (int i = 0; i < 3; i++)
        add_segment(maze, make_polar_point(center, radius, angle + width * i / 3),
                    make_polar_point(center, radius, angle + width * (i + 1) / 3), a, b);
}

/* Builds `ring_count` concentric rings of cells around a central chamber, which is cell 0. */
static void build_polar_grid(struct vector_maze *maze, int ring_count) {
    const struct ms_point center = {0, 0};
    maze->cell_count = 1;
    for (int radius = 1, inner_count = 1; radius <= ring_count; radius++) {
        const int count = radius < 2 ? 6 : radius < 4 ? 12 : 24, first = maze->cell_count;
        const double width = 2 * M_PI / count;
        for (int i = 0; i < count; i++) {
            maze->cell_centers[maze->cell_count++] =
                make_polar_point(center, radius + 0.5, width * (i + 0.5));
            add_segment(maze, make_polar_point(center, radius, width * i),
                        make_polar_point(center, radius + 1, width * i), first + i,
                        first + (i + count - 1) % count);
            add_arc(maze, radius, width * i, width, first + i,
                    first - inner_count + i * inner_count / count);
            if (radius == ring_count)
                add_arc(maze, radius + 1, width * i, width, first + i, EXTERIOR_CELL);
        }
        inner_count = count;
    }
    maze->radius = ring_count + 1;
}

/* Opens every segment between the two cells that `wall` separates. */
static void remove_wall(struct vector_maze *maze, const struct segment *wall) {
    for (struct segment *segment = maze->segments; segment < maze->segments + maze->segment_count;
         segment++)
        if (segment->cells[0] == wall->cells[0] && segment->cells[1] == wall->cells[1])
            segment->is_wall = false;
}

/* Places endpoint `index` in a random outer cell, and returns that cell. The goal is placed far
 * from the start. Unless the maze has markers, the outer wall is opened at that cell. */
static int choose_endpoint(struct vector_maze *maze, int index, bool is_circular,
                           struct ms_random *random) {
    for (;;) {
        struct segment *segment =
            &maze->segments[draw_random_int(random, 0, maze->segment_count - 1)];
        const struct ms_point cell = maze->cell_centers[segment->cells[0]];
        if (segment->cells[1] != EXTERIOR_CELL ||
            (index && ms_point_distance(cell, maze->endpoints[0]) < maze->radius))
            continue;
        maze->endpoints[index] = cell;
        segment->is_wall = maze->has_markers;
        if (is_circular && !maze->has_markers) remove_wall(maze, segment);
        return segment->cells[0];
    }
}

/* Kruskal's algorithm. If `is_disconnected`, the cells in `endpoints` start in one set, so they are
 * never joined. */
static void carve_passages(struct vector_maze *maze, const int endpoints[2], bool is_disconnected,
                           struct ms_random *random) {
    int labels[MAX_CELLS] = {};
    for (int i = 0; i < maze->cell_count; i++)
        labels[i] = is_disconnected && i == endpoints[1] ? endpoints[0] : i;
    for (int remaining = maze->cell_count - 1 - is_disconnected; remaining;) {
        const struct segment *segment =
            &maze->segments[draw_random_int(random, 0, maze->segment_count - 1)];
        if (segment->cells[1] == EXTERIOR_CELL ||
            labels[segment->cells[0]] == labels[segment->cells[1]])
            continue;
        remove_wall(maze, segment);
        for (int i = 0, old_label = labels[segment->cells[0]],
                 new_label = labels[segment->cells[1]];
             i < maze->cell_count; i++)
            if (labels[i] == old_label) labels[i] = new_label;
        remaining--;
    }
}

void generate_vector_maze(struct vector_maze *maze, enum maze_shape shape, bool is_disconnected,
                          struct ms_random *random) {
    *maze = (struct vector_maze){.shape = shape, .has_markers = ms_random_next_bool(random, 0.3)};
    if (shape == SHAPE_CIRCULAR)
        build_polar_grid(maze, draw_random_int(random, 4, 6));
    else
        build_polygon_grid(maze, shape == SHAPE_SQUARE ? 4 : 6, draw_random_int(random, 3, 6));
    int *endpoints = maze->endpoint_cells;
    endpoints[0] = choose_endpoint(maze, 0, shape == SHAPE_CIRCULAR, random);
    if (shape != SHAPE_CIRCULAR || ms_random_next_bool(random, 0.4))
        endpoints[1] = choose_endpoint(maze, 1, shape == SHAPE_CIRCULAR, random);
    carve_passages(maze, endpoints, is_disconnected, random);
}

static bool is_left_of(struct ms_point from, struct ms_point to, struct ms_point point) {
    return (to.x - from.x) * (point.y - from.y) > (to.y - from.y) * (point.x - from.x);
}

bool crosses_wall(const struct vector_maze *maze, struct ms_point from, struct ms_point to) {
    for (const struct segment *segment = maze->segments;
         segment < maze->segments + maze->segment_count; segment++)
        if (segment->is_wall &&
            is_left_of(from, to, segment->from) != is_left_of(from, to, segment->to) &&
            is_left_of(segment->from, segment->to, from) !=
                is_left_of(segment->from, segment->to, to))
            return true;
    return false;
}
