/* A hash map from a position to a heading, with open addressing. A heading takes two bits, so one
 * entry stores a block of 32x32 cells. */
#pragma once

#include <mazesolve/maze.h>

struct heading_block {
    uint64_t rows[32];
};

struct slot {
    uint64_t key; /* 0 if the slot is empty */
    struct heading_block *block;
};

/* Must be zero-initialized before use. */
struct ms_heading_map {
    struct slot *slots;
    struct slot cached; /* a cache: the next position is usually in the same block */
    size_t count;       /* the number of positions */
    size_t block_count, capacity;
};

/* Adds `position`, which must not be in the map yet. Returns false if out of memory. */
bool ms_heading_map_put(struct ms_heading_map *map, struct ms_pos position,
                        enum ms_direction heading);

/* Returns the heading stored for `position`, which must be in the map. */
enum ms_direction ms_heading_map_get(struct ms_heading_map *map, struct ms_pos position);

void ms_heading_map_free(struct ms_heading_map *map);
