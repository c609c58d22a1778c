/* The distance from one cell to every other, by breadth-first search. */
#pragma once

#include "maze/maze.h"

struct ms_distance_map {
    uint32_t *distances;         /* per cell, row-major: the distance plus 1, or 0 if unreachable */
    uint32_t max_distance;       /* the maximum of `distances` */
    struct ms_pos farthest_cell; /* the first cell that has the maximum */
};

/* Computes the distances from `origin`. Returns false if allocation fails; otherwise the caller
 * frees `map->distances` with ms_free(). */
bool ms_compute_distance_map(const struct ms_maze *maze, struct ms_pos origin,
                             struct ms_distance_map *map);
