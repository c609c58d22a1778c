/* Analysis of the outer wall of a maze bitmap, in which set bits are open. */
#pragma once

#include "bitmap/bitmap.h"

/* Describes the outermost bits of a box. A gap is a run of set bits along that border. */
struct ms_border_info {
    bool is_wall;          /* the border is clear, except for a few narrow gaps */
    bool is_bottom_closed; /* the bottom row has no gap */
    /* The scan stops early once there are too many gaps for a wall. */
    size_t gap_count, max_gap_width;
    struct ms_pos gaps[2]; /* the first position of the first two gaps, in row-major order */
};

/* Analyzes the border of `box`. The result is all zero if `box` is smaller than 3x3. */
struct ms_border_info ms_analyze_border(const struct ms_bitmap *open, struct ms_box box);

/* Sets *is_inverted if the clear bits of `open` form a more plausible maze than the set bits: it is
 * at least 5x5, its border is set except for at most two gaps, the clear bits are connected, and no
 * 2x2 block is uniform. Returns false if allocation fails. */
bool ms_detect_inverted_maze(const struct ms_bitmap *open, bool *is_inverted);
