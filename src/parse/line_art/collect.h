/* Decides which lines of the input belong to a line art drawing. */
#pragma once

#include "parse/line_art/drawing.h"

/* True if `line`, the next line of `input`, is the top wall of a drawing with or without
 * `underscores`. Consumes nothing. */
bool ms_detect_line_art(struct ms_input *input, const struct ms_read_options *options,
                        struct ms_line line, bool underscores);

/* Consumes the lines of one drawing. The caller sets `options` and `layout.underscores` in
 * `drawing`. */
enum ms_status ms_collect_drawing_lines(struct ms_input *input, struct ms_drawing *drawing,
                                        struct ms_error *error);
