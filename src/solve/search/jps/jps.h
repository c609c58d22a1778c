/* Jump point search (Harabor and Grastien). Among the shortest routes with diagonal moves, the
 * canonical one makes those moves as early as possible, and so turns only at jump points: cells
 * just past the corner of a wall, or beside it if moves may cut corners. A* expands only jump
 * points, and finds them by scanning bitmaps a word at a time. */
#pragma once

#include "solve/core/plan.h"
#include "util/heap.h"

struct ms_jump_point {
    uint64_t distance; /* from the start, in the units of solve/core/octile.h */
    struct ms_pos position;
    uint32_t parent; /* index in `points` */
    /* The direction of the last move; its vertical part if diagonal. */
    uint8_t direction;
    uint8_t horizontal_direction; /* the horizontal part of a diagonal last move; otherwise 0 */
    bool is_expanded;
};

/* The preprocessed maze and the search buffers, which are reused between queries. Zero-initialize
 * it. */
struct ms_jps {
    /* For each direction, the cells that stop a scan: walls and jump points. The bitmaps for up and
     * down are transposed, so that every scan runs along a row. */
    struct ms_bitmap stops[4];

    /* For each cell, an index in `points`. It is valid only if that point is at the cell, so the
     * array needs no clearing between queries (a sparse set). */
    uint32_t *point_indices;
    MS_ARRAY(struct ms_jump_point) points;
    ms_heap frontier;
};

/* Preprocesses the bitmap `open`. Returns false, with `jps` zeroed, if out of memory. */
[[nodiscard]] bool ms_jps_init(struct ms_jps *jps, const struct ms_bitmap *open, bool cuts_corners);
void ms_jps_free(struct ms_jps *jps);

/* Sets the route of `plan`, for an unweighted tile maze with one goal. Initializes `jps` on first
 * use. */
enum ms_status ms_plan_with_jps(struct ms_plan *plan, struct ms_jps *jps);
