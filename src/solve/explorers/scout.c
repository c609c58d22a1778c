/* A frontier-based explorer with the same sensors as `flood`, and a probabilistic heuristic.
 *
 * `flood` assumes that unobserved cells are open. `scout` rates each frontier tile by its
 * probability of leading to a goal (scout/potential_field.h) and by its distance. Every choice
 * leads to an unvisited cell, so the search terminates. Later runs use only known routes.
 *
 * The potential field covers a window of a few dozen tiles per side. In a larger maze, its goal is
 * the tile where the optimistic shortest route leaves the window. */
#include "solve/core/order.h"
#include "solve/explorers/replanner.h"
#include "solve/explorers/scout/potential_field.h"
#include <mazesolve/solve.h>
#include <stdlib.h>

/* The window is recentered when the robot is fewer than this many tiles from its border. */
constexpr int32_t MIN_WINDOW_MARGIN = 14;
/* Tiles within this Chebyshev distance of the center are in the window's interior. */
constexpr int32_t MAX_SUBGOAL_DISTANCE = MS_RELAXATION_GRID_SIZE / 2 - 2;

struct scout {
    struct ms_robot *robot;
    const struct ms_locator *locator;
    struct ms_pos cell, tile; /* the robot's position, in maze and map coordinates */
    enum ms_direction heading;
    size_t observed_count;
    struct ms_known_map map;
    struct ms_replanner replanner; /* `cells` is nullptr if the window covers the maze */
    struct ms_goal_tree goals;     /* initialized only with `replanner` */
    struct ms_potential_field field;
};

static void record_tile(struct scout *scout, struct ms_pos tile, enum ms_known_state state) {
    ms_known_map_set_state(&scout->map, tile, state);
    ms_potential_field_update_tile(&scout->field, tile, state);
}

/* Records the current cell and its walls. Returns false if it was already visited. */
static bool observe_cell(struct scout *scout) {
    const struct ms_known_map *map = &scout->map;
    const ms_sides exits = ms_robot_exits(scout->robot);
    if (ms_known_map_get_state(map, scout->tile) == MS_KNOWN_VISITED) return false;
    record_tile(scout, scout->tile, MS_KNOWN_VISITED);
    for (unsigned direction = 0; direction < 4; direction++) {
        const struct ms_pos next = ms_get_neighbor(scout->tile, direction);
        const enum ms_known_state state = ms_known_map_get_state(map, next);
        scout->observed_count += state == MS_KNOWN_NOTHING;
        if (state == MS_KNOWN_NOTHING)
            record_tile(scout, next,
                        exits & ms_direction_to_mask(direction) ? MS_KNOWN_FLOOR : MS_KNOWN_WALL);
        /* A passage that has been observed from both ends is no longer on the frontier. */
        if (state == MS_KNOWN_FLOOR && map->thin) record_tile(scout, next, MS_KNOWN_VISITED);
    }
    if (scout->replanner.cells) ms_replanner_add_walls(&scout->replanner, scout->cell, 15 & ~exits);
    ms_robot_holds(scout->robot, scout->observed_count);
    return true;
}

/* Returns true if the step entered an unvisited cell. */
static bool take_step(struct scout *scout, enum ms_direction direction) {
    ms_robot_move(scout->robot, scout->heading = direction);
    scout->cell = ms_get_neighbor(scout->cell, direction);
    scout->tile = ms_known_map_get_tile(&scout->map, scout->cell);
    return observe_cell(scout);
}

static void follow_route(struct scout *scout) {
    while (scout->map.route.count && ms_robot_running(scout->robot))
        take_step(scout, scout->map.route.items[--scout->map.route.count]);
}

/* Moves to the best frontier tile. Returns false if there is none. */
static bool move_to_best_frontier(struct scout *scout) {
    ms_potential_field_choose_route(&scout->field, &scout->map, scout->tile);
    if (!scout->map.route.count || scout->map.out_of_memory) return false;
    follow_route(scout);
    /* The field is not recomputed after one step into a straight corridor, which adds little
     * information. */
    const ms_sides straight_exits =
        ms_direction_to_mask(scout->heading) | ms_direction_to_mask(ms_reverse(scout->heading));
    if (ms_robot_running(scout->robot) && ms_robot_exits(scout->robot) == straight_exits &&
        ms_known_map_get_state(&scout->map, ms_get_neighbor(scout->tile, scout->heading)) ==
            MS_KNOWN_FLOOR)
        take_step(scout, scout->heading);
    return true;
}

/* Returns the exits of `cell` that begin a shortest route on the optimistic map. */
static ms_sides get_optimistic_exits(struct scout *scout, struct ms_pos cell) {
    ms_sides best_exits;
    return ms_replanner_replan(&scout->replanner, cell, 0, &best_exits) ? best_exits : 0;
}

/* Centers the window on the robot, with the last tile of the optimistic route inside it as the
 * goal. Returns false if that tile is already visited. */
static bool recenter_window(struct scout *scout) {
    scout->replanner.is_on_route = false;
    struct ms_pos cell = scout->cell, subgoal = scout->tile;
    const struct ms_pos center = subgoal;
    for (ms_sides best_exits; (best_exits = get_optimistic_exits(scout, cell));) {
        cell = ms_get_neighbor(cell, ms_choose_toward_goal(cell, best_exits, &scout->goals));
        const struct ms_pos tile = ms_known_map_get_tile(&scout->map, cell);
        if (MS_MAX(abs(tile.row - center.row), abs(tile.col - center.col)) > MAX_SUBGOAL_DISTANCE)
            break;
        subgoal = tile;
    }
    if (ms_known_map_get_state(&scout->map, subgoal) == MS_KNOWN_VISITED) return false;
    ms_potential_field_move_window(&scout->field, &scout->map, center);
    ms_potential_field_add_goal(&scout->field, subgoal);
    return true;
}

/* Moves as `flood` does until it visits a new cell. Returns false if there is no route. */
static bool move_to_unvisited_cell(struct scout *scout) {
    scout->replanner.is_on_route = false;
    for (ms_sides best_exits;
         !scout->map.out_of_memory && (best_exits = get_optimistic_exits(scout, scout->cell));)
        if (take_step(scout, ms_robot_choose(scout->robot, best_exits)) ||
            !ms_robot_running(scout->robot))
            return true;
    return false;
}

/* Visits at least one new cell. Returns false if there is no route. */
static bool explore_next_target(struct scout *scout) {
    if (!scout->replanner.cells) return move_to_best_frontier(scout);
    if (!recenter_window(scout) || !move_to_best_frontier(scout))
        return move_to_unvisited_cell(scout);
    while (ms_robot_running(scout->robot) &&
           ms_potential_field_get_margin(&scout->field, scout->tile) >= MIN_WINDOW_MARGIN &&
           move_to_best_frontier(scout))
        ;
    return true;
}

static bool init_scout(struct scout *scout) {
    if (!ms_known_map_init(&scout->map, scout->locator)) return false;
    ms_potential_field_move_window(&scout->field, &scout->map, (struct ms_pos){0, 0});
    size_t goal_count;
    const struct ms_pos *goals = ms_locator_get_goals(scout->locator, &goal_count);
    return ms_potential_field_covers_map(&scout->map) ||
           (ms_replanner_init(&scout->replanner, scout->locator) &&
            ms_goal_tree_init(&scout->goals, goals, goal_count));
}

static enum ms_ending run_scout(struct ms_robot *robot, const struct ms_locator *locator,
                                void *memory) {
    struct scout *scout = memory;
    scout->robot = robot;
    scout->locator = locator;
    if (!scout->map.tiles && !init_scout(scout)) return MS_ENDING_NO_MEMORY;
    scout->cell = ms_locator_position(locator);
    scout->tile = ms_known_map_get_tile(&scout->map, scout->cell);
    if (!observe_cell(scout)) ms_robot_holds(robot, scout->observed_count);
    ms_known_map_find_goal_route(&scout->map, scout->tile);
    if (!scout->map.out_of_memory) follow_route(scout);
    while (ms_robot_running(robot) && !scout->map.out_of_memory && explore_next_target(scout))
        ;
    if (scout->map.out_of_memory || scout->replanner.out_of_memory) return MS_ENDING_NO_MEMORY;
    return ms_robot_running(robot) ? MS_ENDING_NO_ROUTE : MS_ENDING_STOPPED;
}

static void free_scout(void *memory) {
    struct scout *scout = memory;
    ms_known_map_free(&scout->map);
    ms_replanner_free(&scout->replanner);
    ms_goal_tree_free(&scout->goals);
}

const struct ms_solver ms_solver_scout = {
    .name = "scout",
    .summary = "maps what it sees, learns the odds of a wall, and takes the likeliest way",
    .default_order = "toward",
    .navigate = run_scout,
    .memory_size = sizeof(struct scout),
    .forget = free_scout,
    .records = "Squares seen",
};
