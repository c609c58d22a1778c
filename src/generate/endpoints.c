#include "generate/endpoints.h"

#include "maze/distance_map.h"
#include "maze/gaps.h"

/* The conditions that an open cell must satisfy to be a free cell: one that is valid for an
 * endpoint. */
struct cell_filter {
    const struct ms_pos *occupied; /* the other endpoint, or nullptr */
    bool needs_outer_wall;         /* the cell must be adjacent to the outer wall */
    bool needs_odd_position;       /* the cell's row and column must be odd */
};

static struct cell_filter make_cell_filter(const struct ms_recipe *recipe,
                                           const struct ms_maze *maze,
                                           const struct ms_pos *occupied) {
    return (struct cell_filter){occupied, recipe->has_gaps,
                                recipe->has_cell_endpoints && !maze->has_thin_walls};
}

static bool is_cell_free(const struct ms_maze *maze, struct ms_pos pos, struct cell_filter filter) {
    if (filter.needs_outer_wall && !ms_maze_get_outer_sides(maze, pos)) return false;
    if (filter.needs_odd_position && !(pos.row & pos.col & 1)) return false;
    return ms_maze_is_open(maze, pos) && !(filter.occupied && ms_pos_equals(pos, *filter.occupied));
}

/* Moves *pos to the nearest free cell by Manhattan distance, the first in row-major order among
 * ties. Returns false if there is none. */
static bool move_to_free_cell(const struct ms_maze *maze, struct ms_pos *pos,
                              struct cell_filter filter) {
    for (int32_t distance = 0; distance < maze->rows + maze->cols; distance++) {
        int32_t last_row = MS_MIN(pos->row + distance, maze->rows - 1);
        for (int32_t row = MS_MAX(pos->row - distance, 0); row <= last_row; row++) {
            int32_t col_distance = distance - (row < pos->row ? pos->row - row : row - pos->row);
            for (int32_t sign = -1; sign <= 1; sign += 2) {
                struct ms_pos candidate = {row, pos->col + sign * col_distance};
                if (!is_cell_free(maze, candidate, filter)) continue;
                *pos = candidate;
                return true;
            }
        }
    }
    return false;
}

/* The cells inside the outer wall. */
static struct ms_box get_inner_cells(const struct ms_maze *maze) {
    const int32_t inset = !maze->has_thin_walls;
    return (struct ms_box){inset, inset, maze->rows - 2 * inset, maze->cols - 2 * inset};
}

static struct ms_pos draw_cell(const struct ms_maze *maze, struct ms_random *random) {
    const int32_t row = (int32_t)ms_random_next_below(random, (uint64_t)maze->rows);
    return (struct ms_pos){row, (int32_t)ms_random_next_below(random, (uint64_t)maze->cols)};
}

/* Returns the cell beside a uniformly chosen segment of the outer wall. */
static struct ms_pos draw_border_cell(const struct ms_maze *maze, struct ms_random *random) {
    const struct ms_box box = get_inner_cells(maze);
    const int32_t segment =
        (int32_t)ms_random_next_below(random, 2 * (uint64_t)(box.rows + box.cols));
    const int32_t offset = segment / 2, is_far_side = segment % 2;
    return offset < box.rows
               ? (struct ms_pos){box.top + offset, box.left + is_far_side * (box.cols - 1)}
               : (struct ms_pos){box.top + is_far_side * (box.rows - 1),
                                 box.left + offset - box.rows};
}

/* Returns a random free cell by rejection sampling. The result is not free if all attempts fail. */
static struct ms_pos choose_random_cell(const struct ms_maze *maze, struct ms_random *random,
                                        struct cell_filter filter) {
    constexpr int MAX_ATTEMPTS = 10000;
    struct ms_pos pos = {0, 0};
    for (int i = 0; i < MAX_ATTEMPTS && (i == 0 || !is_cell_free(maze, pos, filter)); i++)
        pos = filter.needs_outer_wall ? draw_border_cell(maze, random) : draw_cell(maze, random);
    return pos;
}

static struct ms_pos convert_to_cell(const struct ms_maze *maze, struct ms_pos bitmap_pos) {
    return (struct ms_pos){bitmap_pos.row >> maze->has_thin_walls,
                           bitmap_pos.col >> maze->has_thin_walls};
}

/* Whether `pos` is in the outer wall or beside it. */
static bool is_near_outer_wall(const struct ms_maze *maze, struct ms_pos pos) {
    return ms_maze_get_outer_sides(maze, pos) || !ms_box_contains(get_inner_cells(maze), pos);
}

/* Sets *endpoint as `spec` specifies. `default_pos` is the class's bitmap position for it. Avoids
 * the cell `occupied`, which may be nullptr, unless that is the only free cell. */
static enum ms_status place_endpoint(struct ms_canvas *canvas, struct ms_maze *maze,
                                     struct ms_endpoint_spec spec, struct ms_pos default_pos,
                                     const struct ms_pos *occupied, struct ms_pos *endpoint,
                                     struct ms_error *error) {
    const struct cell_filter filter = make_cell_filter(canvas->recipe, maze, occupied);
    *endpoint = spec.kind == MS_PLACE_AT       ? spec.pos
                : spec.kind == MS_PLACE_CENTER ? (struct ms_pos){maze->rows / 2, maze->cols / 2}
                : spec.kind == MS_PLACE_RANDOM ? choose_random_cell(maze, &canvas->random, filter)
                                               : convert_to_cell(maze, default_pos);
    if (!ms_maze_resolve_pos(maze, endpoint))
        return ms_fail(error, MS_BAD_ARGUMENT,
                       "%d,%d is outside the %dx%d maze; positions are ROW,COL from 0",
                       spec.pos.row, spec.pos.col, maze->rows, maze->cols);
    if (filter.needs_outer_wall && !is_near_outer_wall(maze, *endpoint))
        return ms_fail(
            error, MS_BAD_ARGUMENT,
            "with --gaps, an endpoint must touch the outer wall of the %dx%d maze, and %d,%d does not",
            maze->rows, maze->cols, spec.pos.row, spec.pos.col);
    if (move_to_free_cell(maze, endpoint, filter)) return MS_OK;
    /* If both endpoints need a gap and no other cell is free, they share the cell `occupied`. */
    if (filter.needs_outer_wall && occupied) *endpoint = *occupied;
    ms_maze_set_open(maze, *endpoint, true);
    return MS_OK;
}

static enum ms_status place_start(struct ms_canvas *canvas, struct ms_maze *maze,
                                  const struct ms_pos *occupied, struct ms_error *error) {
    return place_endpoint(canvas, maze, canvas->recipe->start, canvas->start, occupied,
                          &maze->start, error);
}

/* Sets the goals of `maze` to its center cells and places the start. A random start is resampled
 * while it is a goal. */
static enum ms_status place_micromouse_endpoints(struct ms_canvas *canvas, struct ms_maze *maze,
                                                 struct ms_error *error) {
    struct ms_pos goals[4];
    MS_TRY(ms_maze_set_goals(maze, goals, ms_maze_get_center_cells(maze, goals), error));
    const bool can_retry = canvas->recipe->start.kind == MS_PLACE_RANDOM &&
                           (size_t)maze->rows * (size_t)maze->cols > maze->goal_count;
    do
        MS_TRY(place_start(canvas, maze, nullptr, error));
    while (can_retry && ms_maze_is_goal(maze, maze->start));
    return MS_OK;
}

static enum ms_status place_start_and_goal(struct ms_canvas *canvas, struct ms_maze *maze,
                                           struct ms_error *error) {
    const struct ms_recipe *recipe = canvas->recipe;
    /* If the endpoints collide, the one that is placed second is moved, so a start without an exact
     * position is placed after the goal. */
    const bool is_goal_first = recipe->start.kind != MS_PLACE_AT &&
                               recipe->start.kind != MS_PLACE_DEFAULT &&
                               recipe->goal.kind != MS_PLACE_RANDOM;
    if (!is_goal_first) MS_TRY(place_start(canvas, maze, nullptr, error));
    MS_TRY(place_endpoint(canvas, maze, recipe->goal, canvas->goal,
                          is_goal_first ? nullptr : &maze->start, maze->goals, error));
    return is_goal_first ? place_start(canvas, maze, maze->goals, error) : MS_OK;
}

/*
 * Sets the maximum of `map` to the free cell with the greatest distance. Ties are broken by
 * row-major order.
 */
static void find_farthest_free_cell(const struct ms_maze *maze, struct cell_filter filter,
                                    struct ms_distance_map *map) {
    map->max_distance = 0;
    for (struct ms_pos cell = {}; cell.row < maze->rows; cell.row++) {
        for (cell.col = 0; cell.col < maze->cols; cell.col++) {
            const uint32_t distance = map->distances[ms_maze_get_cell_index(maze, cell)];
            if (distance <= map->max_distance || !is_cell_free(maze, cell, filter)) continue;
            map->max_distance = distance;
            map->farthest_cell = cell;
        }
    }
}

/* Moves *endpoint to the free cell with the longest shortest route from `origin`. */
static enum ms_status move_to_farthest_cell(const struct ms_maze *maze, struct cell_filter filter,
                                            struct ms_pos origin, struct ms_pos *endpoint,
                                            struct ms_error *error) {
    struct ms_distance_map map;
    if (!ms_compute_distance_map(maze, origin, &map)) return ms_fail_out_of_memory(error);
    if (!is_cell_free(maze, map.farthest_cell, filter)) find_farthest_free_cell(maze, filter, &map);
    if (map.max_distance > 1) *endpoint = map.farthest_cell;
    ms_free(map.distances);
    return MS_OK;
}

/* Opens the tiles from `cell` to the nearest open cell, first vertically and then horizontally. */
static void connect_to_floor(struct ms_maze *maze, struct ms_pos cell) {
    struct ms_pos target = cell;
    move_to_free_cell(maze, &target, (struct cell_filter){});
    for (ms_maze_set_open(maze, cell, true); !ms_pos_equals(cell, target);
         ms_maze_set_open(maze, cell, true))
        cell = ms_get_neighbor(cell, ms_get_direction_to(cell, target));
}

/* Replaces `canvas->start` or `canvas->goal` with a corner if it is not adjacent to the outer wall,
 * then connects both to the open cells. */
static void move_defaults_to_outer_wall(struct ms_canvas *canvas, struct ms_maze *maze) {
    const struct ms_pos top_left = {1, 1},
                        bottom_right = {maze->open.rows - 2, maze->open.cols - 2};
    if (!ms_maze_get_outer_sides(maze, convert_to_cell(maze, canvas->start)))
        canvas->start = top_left;
    if (!ms_maze_get_outer_sides(maze, convert_to_cell(maze, canvas->goal)))
        canvas->goal = bottom_right;
    connect_to_floor(maze, convert_to_cell(maze, canvas->start));
    connect_to_floor(maze, convert_to_cell(maze, canvas->goal));
}

/* Returns the side of the outer wall that contains the position in `spec`, or `default_side`. */
static enum ms_direction choose_gap_side(const struct ms_maze *maze, struct ms_endpoint_spec spec,
                                         enum ms_direction default_side) {
    if (spec.kind != MS_PLACE_AT || maze->has_thin_walls || !ms_maze_resolve_pos(maze, &spec.pos))
        return default_side;
    if (spec.pos.row == 0 || spec.pos.row == maze->rows - 1) return spec.pos.row ? MS_DOWN : MS_UP;
    if (spec.pos.col == 0 || spec.pos.col == maze->cols - 1)
        return spec.pos.col ? MS_RIGHT : MS_LEFT;
    return default_side;
}

static void open_gaps(const struct ms_recipe *recipe, struct ms_maze *maze) {
    /* In a single column, a gap at the top or bottom would remove that whole wall. */
    const enum ms_direction side = get_inner_cells(maze).cols == 1 ? MS_LEFT : MS_UP;
    ms_maze_open_gaps(maze, choose_gap_side(maze, recipe->start, side),
                      choose_gap_side(maze, recipe->goal, ms_reverse(side)));
}

static bool has_center_goals(const struct ms_recipe *recipe) {
    return ms_get_class(recipe->maze_class)->is_micromouse && recipe->goal.kind == MS_PLACE_DEFAULT;
}

enum ms_status ms_validate_gap_options(const struct ms_recipe *recipe, struct ms_error *error) {
    if (!recipe->has_gaps) return MS_OK;
    if (recipe->start.kind == MS_PLACE_CENTER || recipe->goal.kind == MS_PLACE_CENTER)
        return ms_fail(
            error, MS_BAD_ARGUMENT,
            "with --gaps, an endpoint must touch the outer wall, so --%s cannot be center",
            recipe->start.kind == MS_PLACE_CENTER ? "start" : "goal");
    if (has_center_goals(recipe))
        return ms_fail(
            error, MS_BAD_ARGUMENT,
            "a %s maze has its goal in the center; with --gaps, give a --goal that touches the outer wall",
            recipe->maze_class->name);
    return MS_OK;
}

enum ms_status ms_place_endpoints(struct ms_canvas *canvas, struct ms_maze *maze,
                                  struct ms_error *error) {
    const struct ms_recipe *recipe = canvas->recipe;
    const struct cell_filter filter = make_cell_filter(recipe, maze, nullptr);
    if (recipe->has_gaps) move_defaults_to_outer_wall(canvas, maze);
    MS_TRY(has_center_goals(recipe) ? place_micromouse_endpoints(canvas, maze, error)
                                    : place_start_and_goal(canvas, maze, error));
    /* If both endpoints are MS_PLACE_FARTHEST, these two searches find the diameter of a perfect
     * maze. */
    if (recipe->goal.kind == MS_PLACE_FARTHEST)
        MS_TRY(move_to_farthest_cell(maze, filter, maze->start, maze->goals, error));
    if (recipe->start.kind == MS_PLACE_FARTHEST)
        MS_TRY(move_to_farthest_cell(maze, filter, maze->goals[0], &maze->start, error));
    if (recipe->has_gaps) open_gaps(recipe, maze);
    return MS_OK;
}
