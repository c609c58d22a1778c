/* Thin walls as line art. The text of each wall, post and cell is taken from the sample. */
#pragma once

#include "sample/syntax.h"

extern const struct ms_grid_syntax ms_syntax_lines, ms_syntax_underscore;
