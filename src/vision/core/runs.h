/* Run-length measurements on a wall bitmap, which has a set bit for each wall pixel. */
#pragma once

#include "bitmap/bitmap.h"

/* True if wall covers at least half of each side of `box`. */
bool ms_has_outer_wall(const struct ms_bitmap *wall, struct ms_box box);

/* Returns the most frequent length of the horizontal runs of `value` in `box`, or 0 if none is
 * shorter than 256 pixels. */
size_t ms_find_modal_run_length(const struct ms_bitmap *wall, struct ms_box box, bool value);

/* Fills the grid lines that a spreadsheet draws across thick walls. Returns false, leaving `wall`
 * unchanged, if there are none. */
bool ms_fill_grid_lines(const struct ms_bitmap *wall);
