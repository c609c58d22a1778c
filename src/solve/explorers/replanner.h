/* Incremental shortest-path replanning on a map that only gains walls, based on Przybylski and
 * Putz's D* Extra Lite. Each cell's distance to the goal is exact or unknown. A new wall
 * invalidates the distances that depended on it, and an A* search from the valid cells recomputes
 * only those that affect the robot's distance. */
#pragma once

#include "util/heap.h"
#include <mazesolve/explorer.h>

struct ms_replanner_cell {
    uint32_t distance;
    uint32_t tentative_distance; /* the minimum queued distance while `distance` is unknown */
    uint8_t exits;
};

struct ms_replanner {
    struct ms_replanner_cell *cells; /* with a border that has no exits */
    ptrdiff_t offsets[4];            /* the index offset of one step in each direction */
    bool has_tile_walls;
    ms_heap frontier;
    MS_ARRAY(struct ms_pos) invalidated;
    struct ms_pos robot; /* the robot's position at the last search */
    bool is_on_route;    /* only optimal exits were taken since the last search */
    /* The distance that the robot has moved. As in D* Lite, it is added to new keys so that older
     * keys remain lower bounds. */
    uint64_t key_modifier;
    bool out_of_memory;
};

/* Initializes a map whose only walls are the maze's boundary. Returns false if out of memory. */
[[nodiscard]] bool ms_replanner_init(struct ms_replanner *map, const struct ms_locator *locator);
void ms_replanner_free(struct ms_replanner *map);

/* Returns the directions in which no wall is known at `position`. */
ms_sides ms_replanner_get_exits(const struct ms_replanner *map, struct ms_pos position);

/* Adds `walls` around the cell `robot`, ignoring known ones. The next replan updates distances. */
void ms_replanner_add_walls(struct ms_replanner *map, struct ms_pos robot, ms_sides walls);

/* Adds `new_walls` around the cell `robot`, and stores the exits that begin a shortest route in
 * `best_exits`, which is empty if there is no route. Returns false if out of memory. */
[[nodiscard]] bool ms_replanner_replan(struct ms_replanner *map, struct ms_pos robot,
                                       ms_sides new_walls, ms_sides *best_exits);
