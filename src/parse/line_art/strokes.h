/* Converts a line of UTF-8 line art to strokes. The loops are written to be auto-vectorized. */
#pragma once

#include "io/span.h"

struct ms_stroke_counts {
    size_t horizontal, vertical, posts;
    size_t other;       /* excluding spaces */
    size_t underscores; /* also counted as horizontal */
    char first;         /* the first stroke that is not a space, or 0 */
};

/* Counts the strokes of `text`, which must be followed by MS_TEXT_PADDING readable bytes, and
 * writes them to `strokes` unless that is nullptr. Returns the number of characters. */
size_t ms_convert_to_strokes(struct ms_span text, char *strokes, struct ms_stroke_counts *counts);
