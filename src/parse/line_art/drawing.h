/* A line art drawing, with each character normalized to one byte (a stroke). It is parsed in three
 * stages: collect.h reads its lines, lattice.h finds its cell size, and walls.h builds the maze. */
#pragma once

#include "maze/line_art.h"
#include "parse/result/parse_result.h"

/* Any other ASCII character is its own stroke. A post is the point where walls meet. */
enum ms_stroke : char {
    MS_STROKE_HORIZONTAL = '-',
    MS_STROKE_VERTICAL = '|',
    MS_STROKE_POST = '+',
    MS_STROKE_UNKNOWN = '?' /* any other non-ASCII character */
};

struct ms_drawing_line {
    size_t offset, length; /* in `strokes` */
    uint64_t number;       /* in the input */
};

struct ms_drawing {
    const struct ms_read_options *options;
    MS_ARRAY(char) strokes;
    MS_ARRAY(char) text; /* the source lines, unless the options discard them */
    MS_ARRAY(struct ms_drawing_line) lines;
    size_t text_size; /* including discarded text */
    bool has_start, has_goal;
    ms_pos_array route_marks; /* the line and column of each route mark over an underscore */
    char post_char;           /* the character that replaces '+' in the top left corner, or 0 */
    struct ms_line_art_layout layout;
    int64_t rows, cols; /* in cells */
};

static inline const char *ms_get_line_strokes(const struct ms_drawing *drawing, size_t line) {
    return drawing->strokes.items + drawing->lines.items[line].offset;
}

/* Returns a space if `col` is past the end of `line`. */
static inline char ms_get_stroke(const struct ms_drawing *drawing, size_t line, size_t col) {
    if (col >= drawing->lines.items[line].length) return ' ';
    return ms_get_line_strokes(drawing, line)[col];
}

static inline struct ms_source_location ms_get_stroke_location(const struct ms_drawing *drawing,
                                                               size_t line, size_t col) {
    return (struct ms_source_location){drawing->lines.items[line].number, col + 1};
}
