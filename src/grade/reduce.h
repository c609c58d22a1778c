/* Reductions: ways to make a smaller maze from another, for shrinking a failure. */
#pragma once

#include "maze/maze.h"

struct ms_range {
    int64_t first, count;
};

/* A zero-initialized reduction copies the maze unchanged. */
struct ms_reduction {
    /* Cells to remove. An endpoint among them moves to the edge of the gap. */
    struct ms_range rows, cols;
    struct ms_range floor;        /* open bitmap cells to fill, counted in row-major order */
    const struct ms_bitmap *kept; /* if set, all other bitmap cells are filled */
    /* If not nullptr, the new position of that endpoint. Its previous cell is filled. */
    const struct ms_pos *start, *goal;
    bool keeps_unreachable; /* if false, floor that is unreachable from the start is filled too */
};

/* The caller frees *reduced. */
enum ms_status ms_reduce_maze(const struct ms_maze *maze, struct ms_reduction reduction,
                              struct ms_maze **reduced, struct ms_error *error);
