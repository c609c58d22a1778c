/* The original line art of a thin-walled maze, and the positions of the cells in it. */
#pragma once

#include <stddef.h>

constexpr int MS_MAX_LINE_ART_SIZE = 1 << 30; /* bytes */

/* The cell geometry, in characters and lines. The top wall is line 0. */
struct ms_line_art_layout {
    size_t left;          /* the left wall's column */
    size_t width, height; /* the distance between adjacent walls */
    bool has_underscores; /* a cell's last line is also its bottom wall */
};

/* The layout and the text, in a single allocation. */
struct ms_line_art {
    struct ms_line_art_layout layout;
    size_t size;
    char text[]; /* lines that end in LF */
};

/* The layout of the `lines` format. */
#define MS_DEFAULT_LINE_ART_LAYOUT ((struct ms_line_art_layout){0, 4, 2, false})
