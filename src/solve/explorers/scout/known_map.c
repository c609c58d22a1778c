#include "solve/explorers/scout/known_map.h"

#include <string.h>

/* Sets the tiles that are the same in every thin-walled maze: cells, corner posts and the boundary.
 */
static void init_fixed_tiles(const struct ms_known_map *map) {
    for (struct ms_pos tile = {0, 0}; tile.row < map->size.row; tile.row++) {
        const bool is_edge = tile.row == 0 || tile.row == map->size.row - 1;
        uint8_t *row = ms_known_map_get_byte(map, (struct ms_pos){tile.row, 0});
        for (tile.col = tile.row & 1; tile.col < map->size.col; tile.col += is_edge ? 1 : 2)
            row[tile.col] = tile.row & 1 ? MS_KNOWN_FLOOR : MS_KNOWN_WALL;
        row[0] = row[map->size.col - 1] = MS_KNOWN_WALL;
    }
}

bool ms_known_map_init(struct ms_known_map *map, const struct ms_locator *locator) {
    *map = (struct ms_known_map){.thin = ms_locator_get_wall_kind(locator) == MS_WALLS_THIN};
    const struct ms_pos size = map->size = ms_known_map_get_tile(map, ms_locator_get_size(locator));
    const size_t stride = (size_t)size.col + 1;
    if (!(map->tiles = ms_alloc(((size_t)size.row + 2) * stride + 1))) return false;
    memset(map->tiles, MS_KNOWN_WALL, stride);
    memset(ms_known_map_get_byte(map, (struct ms_pos){size.row, 0}), MS_KNOWN_WALL, stride);
    for (int32_t row = 0; row <= size.row; row++)
        *ms_known_map_get_byte(map, (struct ms_pos){row, -1}) = MS_KNOWN_WALL;
    if (map->thin) init_fixed_tiles(map);
    size_t count;
    for (const struct ms_pos *goals = ms_locator_get_goals(locator, &count); count--;)
        *ms_known_map_get_byte(map, ms_known_map_get_tile(map, goals[count])) |= MS_KNOWN_GOAL_BIT;
    return true;
}

void ms_known_map_free(struct ms_known_map *map) {
    ms_free(map->tiles);
    ms_free(map->queue.items);
    ms_free(map->route.items);
}

static void enqueue_tile(struct ms_known_map *map, struct ms_pos tile, unsigned direction) {
    if (MS_PUSH(&map->queue, tile))
        *ms_known_map_get_byte(map, tile) |=
            (uint8_t)(MS_KNOWN_REACHED_BIT | direction << MS_KNOWN_DIRECTION_SHIFT);
    else
        map->out_of_memory = true;
}

void ms_known_map_begin_search(struct ms_known_map *map, struct ms_pos tile) {
    enqueue_tile(map, tile, 0);
}

void ms_known_map_expand(struct ms_known_map *map, struct ms_pos tile) {
    for (unsigned direction = 0; direction < 4; direction++) {
        const struct ms_pos next = ms_get_neighbor(tile, direction);
        const uint8_t state =
            *ms_known_map_get_byte(map, next) & (MS_KNOWN_STATE_MASK | MS_KNOWN_REACHED_BIT);
        if (state == MS_KNOWN_FLOOR || state == MS_KNOWN_VISITED)
            enqueue_tile(map, next, direction);
    }
}

static void reconstruct_route(struct ms_known_map *map, struct ms_pos tile) {
    const uint8_t *origin = ms_known_map_get_byte(map, map->queue.items[0]);
    while (ms_known_map_get_byte(map, tile) != origin) {
        const uint8_t direction = *ms_known_map_get_byte(map, tile) >> MS_KNOWN_DIRECTION_SHIFT;
        tile = ms_get_neighbor(tile, ms_reverse(direction));
        if (!map->thin || (tile.row & tile.col & 1))
            map->out_of_memory |= !MS_PUSH(&map->route, direction);
    }
}

void ms_known_map_end_search(struct ms_known_map *map, const struct ms_pos *target) {
    map->route.count = 0;
    if (target) reconstruct_route(map, *target);
    for (size_t i = 0; i < map->queue.count; i++)
        *ms_known_map_get_byte(map, map->queue.items[i]) &= MS_KNOWN_STATE_MASK | MS_KNOWN_GOAL_BIT;
    map->queue.count = 0;
}

void ms_known_map_find_goal_route(struct ms_known_map *map, struct ms_pos tile) {
    size_t i = 0;
    ms_known_map_begin_search(map, tile);
    for (; i < map->queue.count && !ms_known_map_is_goal(map, map->queue.items[i]); i++)
        ms_known_map_expand(map, map->queue.items[i]);
    ms_known_map_end_search(map, i < map->queue.count ? &map->queue.items[i] : nullptr);
}
