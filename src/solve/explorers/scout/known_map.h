/* The part of the maze that `scout` has observed, and breadth-first search on it. The map is a grid
 * of tiles. With thin walls, cell (r, c) is tile (2r + 1, 2c + 1), and walls and passages have
 * their own tiles, so that both kinds of maze have the same representation. */
#pragma once

#include "util/compiler.h"
#include "util/memory.h"
#include <mazesolve/explorer.h>

enum ms_known_state { MS_KNOWN_NOTHING, MS_KNOWN_FLOOR, MS_KNOWN_WALL, MS_KNOWN_VISITED };

/* The layout of a tile's byte. The last two fields are used only during a search: whether the tile
 * was reached, and the direction of the step that reached it. */
constexpr uint8_t MS_KNOWN_STATE_MASK = 3;
constexpr uint8_t MS_KNOWN_GOAL_BIT = 4;
constexpr uint8_t MS_KNOWN_REACHED_BIT = 8;
constexpr uint8_t MS_KNOWN_DIRECTION_SHIFT = 4;

struct ms_known_map {
    uint8_t *tiles; /* with a border of walls */
    struct ms_pos size;
    int32_t thin; /* 1 if the maze has thin walls, otherwise 0 */
    MS_ARRAY(struct ms_pos)
    queue;                   /* the tiles that the current search has reached, nearest first */
    MS_ARRAY(uint8_t) route; /* one direction per step, in reverse order */
    bool out_of_memory;
};

/* Returns false if out of memory. */
[[nodiscard]] bool ms_known_map_init(struct ms_known_map *map, const struct ms_locator *locator);
void ms_known_map_free(struct ms_known_map *map);

MS_INLINE uint8_t *ms_known_map_get_byte(const struct ms_known_map *map, struct ms_pos tile) {
    return map->tiles + (ptrdiff_t)(tile.row + 1) * (map->size.col + 1) + tile.col + 1;
}

MS_INLINE enum ms_known_state ms_known_map_get_state(const struct ms_known_map *map,
                                                     struct ms_pos tile) {
    return *ms_known_map_get_byte(map, tile) & MS_KNOWN_STATE_MASK;
}

MS_INLINE bool ms_known_map_is_goal(const struct ms_known_map *map, struct ms_pos tile) {
    return *ms_known_map_get_byte(map, tile) & MS_KNOWN_GOAL_BIT;
}

MS_INLINE void ms_known_map_set_state(const struct ms_known_map *map, struct ms_pos tile,
                                      enum ms_known_state state) {
    uint8_t *byte = ms_known_map_get_byte(map, tile);
    *byte = (uint8_t)((*byte & MS_KNOWN_GOAL_BIT) | state);
}

/* Converts a maze cell to its tile. */
MS_INLINE struct ms_pos ms_known_map_get_tile(const struct ms_known_map *map, struct ms_pos cell) {
    return (struct ms_pos){(cell.row << map->thin) + map->thin,
                           (cell.col << map->thin) + map->thin};
}

/* Begins a breadth-first search from `tile` over the tiles known to be open. The caller iterates
 * over `queue`, and selects the tiles to expand. */
void ms_known_map_begin_search(struct ms_known_map *map, struct ms_pos tile);
void ms_known_map_expand(struct ms_known_map *map, struct ms_pos tile);

/* Ends the search, and sets `route` to lead to the reached tile `target`, or to be empty if that is
 * nullptr. With thin walls, a route to a passage continues to the cell behind it. */
void ms_known_map_end_search(struct ms_known_map *map, const struct ms_pos *target);

/* Sets `route` to a shortest known route from `tile` to a goal, or to be empty if there is none. */
void ms_known_map_find_goal_route(struct ms_known_map *map, struct ms_pos tile);
