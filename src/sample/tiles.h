/* Grids with one symbol for each cell: as lines of text, or as an array in source code or JSON. */
#pragma once

#include "sample/syntax.h"

extern const struct ms_grid_syntax ms_syntax_tiles, ms_syntax_movingai, ms_syntax_array,
    ms_syntax_json;
