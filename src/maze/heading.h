/* The eight headings, numbered clockwise from north in steps of 45 degrees. */
#pragma once

#include "maze/route.h"

static const struct ms_heading {
    int32_t rows, cols;
    char letters[3]; /* the move in route notation */
} ms_headings[8] = {{-1, 0, "U"}, {-1, 1, "ur"}, {0, 1, "R"},  {1, 1, "dr"},
                    {1, 0, "D"},  {1, -1, "dl"}, {0, -1, "L"}, {-1, -1, "ul"}};

constexpr int MS_NO_HEADING = 8;

MS_INLINE unsigned ms_direction_to_heading(enum ms_direction direction) {
    static const uint8_t headings[4] = {[MS_UP] = 0, [MS_DOWN] = 4, [MS_LEFT] = 6, [MS_RIGHT] = 2};
    return headings[direction];
}

/* The heading from the cell `from` to `to`, one of its eight neighbors. */
MS_INLINE unsigned ms_get_heading_to(struct ms_pos from, struct ms_pos to) {
    static const uint8_t headings[3][3] = {{7, 0, 1}, {6, MS_NO_HEADING, 2}, {5, 4, 3}};
    return headings[1 + to.row - from.row][1 + to.col - from.col];
}

MS_INLINE struct ms_pos ms_move_along_heading(struct ms_pos pos, unsigned heading) {
    return (struct ms_pos){pos.row + ms_headings[heading].rows,
                           pos.col + ms_headings[heading].cols};
}

/* The value to add to a bit index to move by one along `heading`. */
MS_INLINE size_t ms_heading_get_index_delta(const struct ms_bitmap *bitmap, unsigned heading) {
    return (size_t)ms_headings[heading].rows * ms_bitmap_get_bit_stride(bitmap) +
           (size_t)ms_headings[heading].cols;
}

/* The bit that is one move along `heading` from bit index `index`. The upper-left neighbor of the
 * first cell precedes the bitmap, so its index is clamped into the zero row. */
MS_INLINE unsigned ms_get_bit_along_heading(const struct ms_bitmap *bitmap, size_t index,
                                            unsigned heading) {
    const ptrdiff_t neighbor = (ptrdiff_t)(index + ms_heading_get_index_delta(bitmap, heading));
    return ms_get_bit(bitmap->words, (size_t)MS_MAX(neighbor, 0));
}

/* The number of 45-degree turns between two headings, or 0 if `from` is MS_NO_HEADING. */
MS_INLINE unsigned ms_count_eighth_turns(unsigned from, unsigned to) {
    return from == MS_NO_HEADING ? 0 : MS_MIN((from - to) % 8, (to - from) % 8);
}
