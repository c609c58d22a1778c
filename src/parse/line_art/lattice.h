/* Finds the lattice of a drawing: the largest cell size at which all posts and walls are aligned.
 * Each dimension is the greatest common divisor of their offsets. */
#pragma once

#include "parse/line_art/drawing.h"

/* Sets `layout`, `rows` and `cols` in `drawing`. */
enum ms_status ms_find_drawing_lattice(struct ms_drawing *drawing, struct ms_error *error);
