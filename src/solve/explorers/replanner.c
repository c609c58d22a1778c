#include "solve/explorers/replanner.h"

#include <stdlib.h>

/* The distance of an invalidated cell. Adding 1 to it does not overflow. */
constexpr uint32_t UNKNOWN = UINT32_MAX - 1;

static struct ms_replanner_cell *get_cell(const struct ms_replanner *map, struct ms_pos position) {
    return map->cells + (position.row + 1) * map->offsets[MS_DOWN] + position.col + 1;
}

static uint32_t get_distance_via(const struct ms_replanner_cell *neighbor) {
    return MS_MIN(neighbor->distance + 1, UNKNOWN);
}

bool ms_replanner_init(struct ms_replanner *map, const struct ms_locator *locator) {
    const struct ms_pos size = ms_locator_get_size(locator);
    const ptrdiff_t stride = size.col + 1, count = (size.row + 2) * stride + 1;
    *map = (struct ms_replanner){.cells = ms_alloc((size_t)count * sizeof *map->cells),
                                 .offsets = {-stride, stride, -1, 1},
                                 .has_tile_walls =
                                     ms_locator_get_wall_kind(locator) == MS_WALLS_TILES};
    if (!map->cells) return false;
    for (ptrdiff_t i = 0; i < count; i++)
        map->cells[i].distance = map->cells[i].tentative_distance = UNKNOWN;
    size_t goal_count;
    for (const struct ms_pos *goals = ms_locator_get_goals(locator, &goal_count); goal_count--;)
        get_cell(map, goals[goal_count])->distance = 0;

    /* Without walls, a two-pass distance transform computes every Manhattan distance. */
    for (int32_t row = 0; row < size.row; row++) {
        struct ms_replanner_cell *cell = get_cell(map, (struct ms_pos){row, 0});
        for (int32_t col = 0; col < size.col; col++, cell++) {
            cell->exits = (uint8_t)((row > 0) << MS_UP | (row + 1 < size.row) << MS_DOWN |
                                    (col > 0) << MS_LEFT | (col + 1 < size.col) << MS_RIGHT);
            cell->distance =
                MS_MIN(cell->distance, MS_MIN(cell[-1].distance, cell[-stride].distance) + 1);
        }
    }
    for (int32_t row = size.row; row--;)
        for (struct ms_replanner_cell *first = get_cell(map, (struct ms_pos){row, 0}),
                                      *cell = first + size.col;
             cell-- > first;)
            cell->distance =
                MS_MIN(cell->distance, MS_MIN(cell[1].distance, cell[stride].distance) + 1);
    return true;
}

void ms_replanner_free(struct ms_replanner *map) {
    ms_free(map->cells);
    ms_free(map->frontier.items);
    ms_free(map->invalidated.items);
}

ms_sides ms_replanner_get_exits(const struct ms_replanner *map, struct ms_pos position) {
    return get_cell(map, position)->exits;
}

static uint64_t compute_manhattan_distance(struct ms_pos a, struct ms_pos b) {
    return (uint64_t)abs(a.row - b.row) + (uint64_t)abs(a.col - b.col);
}

static struct ms_heap_entry make_heap_entry(const struct ms_replanner *map, struct ms_pos position,
                                            uint64_t distance) {
    return (struct ms_heap_entry){distance + compute_manhattan_distance(position, map->robot) +
                                      map->key_modifier,
                                  distance, (uint64_t)position.row << 32 | (uint32_t)position.col};
}

/* Returns the minimum distance from `cell` via a neighbor whose distance is known. */
static uint32_t compute_lookahead_distance(const struct ms_replanner *map,
                                           const struct ms_replanner_cell *cell) {
    uint32_t min_distance = UNKNOWN;
    for (unsigned direction = 0; direction < 4; direction++)
        min_distance =
            MS_MIN(min_distance, get_distance_via(cell + map->offsets[direction]) |
                                     (uint32_t)ms_bool_to_mask(!(cell->exits >> direction & 1)));
    return min_distance;
}

static void relax_cell(struct ms_replanner *map, struct ms_pos position, uint32_t distance) {
    struct ms_replanner_cell *cell = get_cell(map, position);
    if (distance >= cell->tentative_distance) return;
    cell->tentative_distance = distance;
    map->out_of_memory |= !ms_heap_push(&map->frontier, make_heap_entry(map, position, distance));
}

/* Invalidates the distance at `position` if no neighbor's distance is one less. */
static void invalidate_if_inconsistent(struct ms_replanner *map, struct ms_pos position) {
    struct ms_replanner_cell *cell = get_cell(map, position);
    if (cell->distance == 0 || cell->distance == UNKNOWN ||
        compute_lookahead_distance(map, cell) == cell->distance)
        return;
    cell->distance = cell->tentative_distance = UNKNOWN;
    map->out_of_memory |= !MS_PUSH(&map->invalidated, position);
}

/* Invalidates the cells that depend on invalidated ones, and adds their boundary to the frontier.
 */
static void invalidate_dependents(struct ms_replanner *map) {
    for (size_t i = 0; i < map->invalidated.count; i++) {
        const struct ms_pos position = map->invalidated.items[i];
        for (ms_sides exits = get_cell(map, position)->exits; exits; exits &= exits - 1)
            invalidate_if_inconsistent(map, ms_get_neighbor(position, ms_get_first_side(exits)));
    }
    while (map->invalidated.count) {
        const struct ms_pos position = map->invalidated.items[--map->invalidated.count];
        relax_cell(map, position, compute_lookahead_distance(map, get_cell(map, position)));
    }
}

static void remove_exits(struct ms_replanner *map, struct ms_pos position, ms_sides exits) {
    get_cell(map, position)->exits &= (uint8_t)~exits;
    for (; exits; exits &= exits - 1) {
        struct ms_pos neighbor = ms_get_neighbor(position, ms_get_first_side(exits));
        get_cell(map, neighbor)->exits &=
            (uint8_t)~ms_direction_to_mask(ms_reverse(ms_get_first_side(exits)));
        invalidate_if_inconsistent(map, neighbor);
    }
}

static void add_walls(struct ms_replanner *map, ms_sides walls) {
    if (!map->has_tile_walls) {
        remove_exits(map, map->robot, walls);
        invalidate_if_inconsistent(map, map->robot);
    } else {
        for (; walls; walls &= walls - 1) {
            const struct ms_pos position = ms_get_neighbor(map->robot, ms_get_first_side(walls));
            get_cell(map, position)->distance = UNKNOWN;
            remove_exits(map, position, get_cell(map, position)->exits);
        }
    }
    invalidate_dependents(map);
}

static void expand_cell(struct ms_replanner *map, struct ms_pos position, uint32_t distance) {
    struct ms_replanner_cell *cell = get_cell(map, position);
    cell->distance = distance;
    for (ms_sides exits = cell->exits; exits; exits &= exits - 1)
        if (cell[map->offsets[ms_get_first_side(exits)]].distance == UNKNOWN)
            relax_cell(map, ms_get_neighbor(position, ms_get_first_side(exits)), distance + 1);
}

/* Runs A* until every shortest route from the robot is known. The frontier may contain duplicate
 * entries and stale keys. */
static void compute_shortest_paths(struct ms_replanner *map) {
    const struct ms_replanner_cell *robot_cell = get_cell(map, map->robot);
    while (map->frontier.count && !map->out_of_memory &&
           ms_heap_entry_precedes(map->frontier.items[0],
                                  make_heap_entry(map, map->robot, robot_cell->distance))) {
        const struct ms_heap_entry entry = ms_heap_pop(&map->frontier);
        const struct ms_pos position = {(int32_t)(entry.item >> 32), (int32_t)(uint32_t)entry.item};
        struct ms_replanner_cell *cell = get_cell(map, position);
        if (cell->distance != UNKNOWN || cell->tentative_distance != entry.tie_breaker) continue;
        const uint32_t distance = compute_lookahead_distance(map, cell);
        cell->tentative_distance = UNKNOWN;
        if (ms_heap_entry_precedes(entry, make_heap_entry(map, position, distance)))
            relax_cell(map, position, distance);
        else
            expand_cell(map, position, distance);
    }
}

void ms_replanner_add_walls(struct ms_replanner *map, struct ms_pos robot, ms_sides walls) {
    map->key_modifier += compute_manhattan_distance(map->robot, robot);
    map->robot = robot;
    map->is_on_route = false;
    add_walls(map, walls & ms_replanner_get_exits(map, robot));
}

bool ms_replanner_replan(struct ms_replanner *map, struct ms_pos robot, ms_sides new_walls,
                         ms_sides *best_exits) {
    /* No search is needed while the robot follows a known shortest route. */
    if (new_walls || !map->is_on_route) {
        ms_replanner_add_walls(map, robot, new_walls);
        compute_shortest_paths(map);
        map->is_on_route = true;
    }
    const struct ms_replanner_cell *robot_cell = get_cell(map, robot);
    *best_exits = 0;
    for (unsigned direction = 0; direction < 4 && robot_cell->distance != UNKNOWN; direction++)
        *best_exits |= (unsigned)(get_distance_via(robot_cell + map->offsets[direction]) ==
                                  robot_cell->distance)
                           << direction &
                       robot_cell->exits;
    return !map->out_of_memory;
}
