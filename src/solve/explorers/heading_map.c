#include "heading_map.h"

#include <stdlib.h>

static uint64_t get_block_key(struct ms_pos position) {
    return ((uint64_t)position.row / 32 << 32 | (uint64_t)position.col / 32) + 1;
}

/* Returns the slot for `key`, or the empty slot where it belongs. Uses Fibonacci hashing and linear
 * probing. */
static struct slot *find_slot(const struct ms_heading_map *map, uint64_t key) {
    size_t slot = key * 0x9E3779B97F4A7C15U >> (__builtin_clzll(map->capacity) + 1);
    while (map->slots[slot].key != key && map->slots[slot].key)
        slot = (slot + 1) & (map->capacity - 1);
    return &map->slots[slot];
}

static bool grow_table(struct ms_heading_map *map) {
    struct ms_heading_map grown = *map;
    grown.capacity = map->capacity ? 2 * map->capacity : 8;
    if (!(grown.slots = calloc(grown.capacity, sizeof *grown.slots))) return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].key) *find_slot(&grown, map->slots[i].key) = map->slots[i];
    free(map->slots);
    *map = grown;
    return true;
}

/* Caches the slot for `key`, and allocates its block if it is new. Returns false if out of memory.
 */
static bool select_block(struct ms_heading_map *map, uint64_t key) {
    if (2 * map->block_count >= map->capacity && !grow_table(map)) return false;
    struct slot *slot = find_slot(map, key);
    map->block_count += !slot->key;
    if (!slot->key && !(slot->block = calloc(1, sizeof *slot->block))) return false;
    slot->key = key;
    map->cached = *slot;
    return true;
}

bool ms_heading_map_put(struct ms_heading_map *map, struct ms_pos position,
                        enum ms_direction heading) {
    if (get_block_key(position) != map->cached.key && !select_block(map, get_block_key(position)))
        return false;
    map->count++;
    map->cached.block->rows[position.row & 31] |= (uint64_t)heading << 2 * (position.col & 31);
    return true;
}

enum ms_direction ms_heading_map_get(struct ms_heading_map *map, struct ms_pos position) {
    if (get_block_key(position) != map->cached.key)
        map->cached = *find_slot(map, get_block_key(position));
    return (enum ms_direction)(
        map->cached.block->rows[position.row & 31] >> 2 * (position.col & 31) & 3);
}

void ms_heading_map_free(struct ms_heading_map *map) {
    for (size_t i = 0; i < map->capacity; i++)
        free(map->slots[i].block);
    free(map->slots);
}
