/* The form and symbols of a matrix or drawing in an answer. */
#pragma once

#include "analyze/answer/grid_rows.h"
#include "maze/maze.h"

enum ms_grid_form {
    MS_GRID_MATRIX,
    MS_GRID_TILES,    /* one symbol for each bit of the maze's bitmap */
    MS_GRID_LINE_ART, /* thin walls, in the layout of the maze's source */
};

struct ms_grid {
    struct ms_span span; /* the lines of the grid */
    enum ms_grid_form form;
    struct ms_row_format format;
    struct ms_symbol_table table;
    bool keeps_source_symbols; /* if true, a cell with its source symbol is unmarked */
    bool is_mark[MS_BYTE_SYMBOL_COUNT];
    bool is_echo;          /* the grid shows the maze without a route */
    size_t mismatch_count; /* cells or walls that differ from the maze */
};
