/* Word-parallel flood fill on a bitmap. */
#pragma once

#include "bitmap/bitmap.h"

/* Clears the 4-connected component of set bits that contains the bit at `index`. Returns the number
 * of bits cleared, or -1 if allocation fails. */
int64_t ms_flood_clear(const struct ms_bitmap *bitmap, size_t index);
