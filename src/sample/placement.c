#include "sample/placement.h"

#include "bitmap/flood_fill.h"
#include <stdlib.h>

void ms_set_passage(struct ms_maze *maze, struct ms_pos pos, enum ms_direction side, bool is_open) {
    if (maze->has_thin_walls)
        ms_maze_set_side(maze, pos, side, is_open);
    else
        ms_maze_set_open(maze, ms_get_neighbor(pos, side), is_open);
}

/* The thickness of the outer wall, in cells. */
static int32_t get_inset(const struct ms_adaptation *adaptation) {
    return adaptation->has_outer_wall && !adaptation->maze->has_thin_walls;
}

/* Returns the position that satisfies `rule` and is nearest to `pos`. */
static struct ms_pos find_target(const struct ms_adaptation *adaptation,
                                 struct ms_endpoint_rule rule, struct ms_pos pos) {
    const struct ms_maze *maze = adaptation->maze;
    const int32_t inset = get_inset(adaptation), bottom = maze->rows - 1, right = maze->cols - 1;
    const int32_t diagonal = MS_MIN((pos.row + pos.col) / 2, MS_MIN(bottom, right) - inset);
    switch (rule.placement) {
    case MS_PLACEMENT_TOP_LEFT: return (struct ms_pos){inset, inset};
    case MS_PLACEMENT_BOTTOM_RIGHT: return (struct ms_pos){bottom - inset, right - inset};
    case MS_PLACEMENT_BOTTOM_LEFT: return (struct ms_pos){bottom, 0};
    case MS_PLACEMENT_CENTER: return (struct ms_pos){bottom / 2, right / 2};
    case MS_PLACEMENT_DIAGONAL: return (struct ms_pos){diagonal, diagonal};
    case MS_PLACEMENT_SIDE:
        if (rule.side == MS_UP || rule.side == MS_DOWN)
            return (struct ms_pos){rule.side == MS_UP ? 0 : bottom, pos.col};
        return (struct ms_pos){pos.row, rule.side == MS_LEFT ? 0 : right};
    default: return pos;
    }
}

static int64_t get_distance(struct ms_pos a, struct ms_pos b) {
    return (int64_t)abs(a.row - b.row) + abs(a.col - b.col);
}

/* True if an endpoint at `target` would coincide with `other`, or form one gap with it. */
static bool collides(const struct ms_adaptation *adaptation, struct ms_endpoint_rule rule,
                     struct ms_pos target, struct ms_pos other) {
    if (rule.placement != MS_PLACEMENT_SIDE && rule.placement != MS_PLACEMENT_DIAGONAL)
        return false;
    const struct ms_maze *maze = adaptation->maze;
    const bool shares_wall = get_inset(adaptation) &&
                             ms_get_border_sides(maze, target) & ms_get_border_sides(maze, other);
    return get_distance(target, other) <= shares_wall;
}

/* Sets *origin to the cell that is connected to endpoint `index` and is nearest to its target. Ties
 * are broken by reading order for a gap, and otherwise by the distance to the endpoint's current
 * position. */
static enum ms_status find_origin(const struct ms_adaptation *adaptation, size_t index,
                                  struct ms_pos *origin, struct ms_error *error) {
    const struct ms_maze *maze = adaptation->maze;
    const struct ms_endpoint_rule rule = adaptation->rules[index];
    const struct ms_pos endpoint = ms_get_endpoint(maze, index),
                        other = ms_get_endpoint(maze, !index),
                        corner =
                            index ? (struct ms_pos){maze->rows, maze->cols} : (struct ms_pos){},
                        preferred = rule.source == MS_ENDPOINT_BORDER_GAP ? corner : endpoint;
    MS_AUTO_BITMAP struct ms_bitmap unreached = {};
    if (!ms_bitmap_copy(&unreached, &maze->open) ||
        ms_flood_clear(&unreached, ms_maze_get_bit_index(maze, endpoint)) < 0)
        return ms_fail_out_of_memory(error);
    const int32_t inset = get_inset(adaptation);
    int64_t min_cost = INT64_MAX;
    for (struct ms_pos pos = {inset}; pos.row < maze->rows - inset; pos.row++) {
        for (pos.col = inset; pos.col < maze->cols - inset; pos.col++) {
            const size_t bit = ms_maze_get_bit_index(maze, pos);
            if (!ms_get_bit(maze->open.words, bit) || ms_get_bit(unreached.words, bit)) continue;
            const struct ms_pos target = find_target(adaptation, rule, pos);
            const int64_t cost = (get_distance(pos, target) << 32) + get_distance(pos, preferred);
            if (cost >= min_cost || collides(adaptation, rule, target, other)) continue;
            min_cost = cost;
            *origin = pos;
        }
    }
    if (min_cost != INT64_MAX) return MS_OK;
    return ms_fail_inexpressible(error, "it is too small to keep its start and goal apart");
}

static void open_corridor(struct ms_maze *maze, struct ms_pos from, struct ms_pos to) {
    while (!ms_pos_equals(from, to)) {
        const enum ms_direction direction = ms_get_direction_to(from, to);
        ms_set_passage(maze, from, direction, true);
        from = ms_get_neighbor(from, direction);
    }
}

static bool has_center_goals(const struct ms_maze *maze) {
    struct ms_maze view = *maze;
    view.start = (struct ms_pos){maze->rows - 1, 0};
    return ms_has_micromouse_endpoints(&view);
}

/* Opens the walls between the center cells of `maze`, and sets those cells as its goals. */
static enum ms_status open_center(struct ms_maze *maze, struct ms_error *error) {
    struct ms_pos cells[4];
    const size_t count = ms_maze_get_center_cells(maze, cells);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++)
            open_corridor(maze, cells[i], cells[j]);
    return ms_maze_set_goals(maze, cells, count, error);
}

static bool is_placed(const struct ms_adaptation *adaptation, size_t index) {
    const struct ms_maze *maze = adaptation->maze;
    const struct ms_endpoint_rule rule = adaptation->rules[index];
    const struct ms_pos endpoint = ms_get_endpoint(maze, index);
    if (rule.placement == MS_PLACEMENT_CENTER) return has_center_goals(maze);
    /* With `keeps_endpoints`, accept a gap on any side, because the format can represent all
     * four. */
    if (rule.placement == MS_PLACEMENT_SIDE && adaptation->keeps_endpoints)
        return rule.source != MS_ENDPOINT_BORDER_GAP || ms_get_border_sides(maze, endpoint);
    return ms_pos_equals(endpoint, find_target(adaptation, rule, endpoint));
}

static enum ms_status report_misplaced(const struct ms_adaptation *adaptation, size_t index,
                                       struct ms_error *error) {
    static const char *const descriptions[] = {
        [MS_PLACEMENT_SIDE] = "a gap in the outer wall",
        [MS_PLACEMENT_TOP_LEFT] = "the top left corner",
        [MS_PLACEMENT_BOTTOM_RIGHT] = "the bottom right corner",
        [MS_PLACEMENT_BOTTOM_LEFT] = "the bottom left corner",
        [MS_PLACEMENT_CENTER] = "the center",
        [MS_PLACEMENT_DIAGONAL] =
            "on the diagonal, and the sample does not show the order of a position's row and column",
    };
    return ms_fail_inexpressible(error, "its %s is not %s", index ? "goal" : "start",
                                 descriptions[adaptation->rules[index].placement]);
}

/* With thin walls an endpoint is the cell beside its gap, and as tiles it is the gap itself.
 * Returns true if that is the only reason to move the endpoint, and sets *gap. */
static bool find_adjacent_gap(const struct ms_adaptation *adaptation, size_t index,
                              struct ms_pos *gap) {
    const struct ms_maze *maze = adaptation->maze, *original = adaptation->original;
    const struct ms_endpoint_rule rule = adaptation->rules[index];
    const ms_sides sides = ms_get_border_sides(original, ms_get_endpoint(original, index));
    if (!original->has_thin_walls || !sides || rule.placement != MS_PLACEMENT_SIDE) return false;
    *gap = ms_get_neighbor(ms_get_endpoint(maze, index), sides & ms_direction_to_mask(rule.side)
                                                             ? rule.side
                                                             : ms_get_first_side(sides));
    return !maze->has_thin_walls && ms_get_border_sides(maze, *gap);
}

static enum ms_status place_endpoint(const struct ms_adaptation *adaptation, size_t index,
                                     struct ms_error *error) {
    struct ms_maze *maze = adaptation->maze;
    const struct ms_endpoint_rule rule = adaptation->rules[index];
    if (is_placed(adaptation, index)) return MS_OK;
    struct ms_pos origin = ms_get_endpoint(maze, index), target;
    if (!adaptation->keeps_endpoints) {
        MS_TRY(find_origin(adaptation, index, &origin, error));
        target = find_target(adaptation, rule, origin);
    } else if (!find_adjacent_gap(adaptation, index, &target)) {
        return report_misplaced(adaptation, index, error);
    }
    open_corridor(maze, origin, target);
    if (index == MS_START_INDEX) return ms_maze_set_start(maze, target, error);
    return rule.placement == MS_PLACEMENT_CENTER ? open_center(maze, error)
                                                 : ms_maze_set_goals(maze, &target, 1, error);
}

enum ms_status ms_move_endpoints(const struct ms_adaptation *adaptation, struct ms_error *error) {
    const struct ms_maze *maze = adaptation->maze;
    MS_TRY(place_endpoint(adaptation, MS_START_INDEX, error));
    MS_TRY(place_endpoint(adaptation, MS_GOAL_INDEX, error));
    if (ms_maze_is_goal(maze, maze->start))
        return ms_fail_inexpressible(error, "its start is also a goal");
    if (adaptation->rules[MS_START_INDEX].source != MS_ENDPOINT_BORDER_GAP ||
        adaptation->rules[MS_GOAL_INDEX].source != MS_ENDPOINT_BORDER_GAP)
        return MS_OK;
    const struct ms_pos start = ms_get_gap_pos(adaptation->format, maze, MS_START_INDEX),
                        goal = ms_get_gap_pos(adaptation->format, maze, MS_GOAL_INDEX);
    if (start.row != goal.row ? start.row < goal.row : start.col < goal.col) return MS_OK;
    return ms_fail_inexpressible(error, "the gap of its goal comes before that of its start");
}
