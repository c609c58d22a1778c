/* The parent pointers of breadth-first search and A*, in one byte per bitmap cell. The map is kept
 * between queries, and only the area that the previous query can have reached is cleared. */
#pragma once

#include "solve/core/goal_set.h"
#include "solve/core/plan.h"

/* The compass heading of each move index. The first four indices are those of enum ms_direction.
 * The diagonals follow: up-left, up-right, down-left, down-right. */
static const uint8_t ms_move_headings[8] = {0, 4, 6, 2, 7, 1, 5, 3};

struct ms_parent_map {
    uint8_t
        *entry_moves; /* 0 if the cell is unreached; otherwise 1 + the index of the move into it */
    struct ms_goal_set goals;
    /* Every nonzero byte is within `dirty_radius` rows and columns of `dirty_center`. */
    struct ms_pos dirty_center;
    int64_t dirty_radius;
};

/* Prepares the map at the beginning of `plan->memory` for a new search, and returns it. Returns
 * nullptr if out of memory. */
struct ms_parent_map *ms_parent_map_reset(struct ms_plan *plan);

/* Sets the route of `plan` to the moves from the start to bitmap index `goal`. */
enum ms_status ms_parent_map_trace_route(struct ms_plan *plan, size_t goal);

/* Records the area that a completed search reached, and sets `plan->explored` if it is requested.
 */
enum ms_status ms_parent_map_finish(struct ms_plan *plan);

/* Frees the buffers of the map at the beginning of `memory`. It serves as a solver's destructor. */
void ms_parent_map_free(void *memory);
