/*
 * Iterates over the rows of a matrix or drawing, in parallel with the rows of the maze's source.
 */
#pragma once

#include "analyze/answer/grid_description.h"
#include "maze/line_art.h"

struct ms_grid_cursor {
    const struct ms_maze *maze;
    struct ms_grid *grid; /* its symbol table grows as rows are read */
    struct ms_span rest;
    int32_t rows, cols, row; /* `row` is the index of the last row read */
    uint8_t *symbols;        /* the `cols` symbols of `row`; in line art, one for each cell */
    uint8_t *source_symbols; /* all zero unless the grid `keeps_source_symbols` */
    uint8_t *line_symbols;
    size_t wall_count, wall_mismatch_count; /* used only for line art */
};

/* Whether `line` could be a row of a grid, as opposed to prose. */
bool ms_could_be_grid_row(const struct ms_maze *maze, struct ms_span line);

struct ms_line_art_layout ms_get_line_art_layout(const struct ms_maze *maze);

/* Returns a buffer for cursors on `maze`, to be freed with ms_free(); or nullptr. */
uint8_t *ms_allocate_cursor_buffer(const struct ms_maze *maze);

/* Returns a cursor before the first row of `grid->span`. */
struct ms_grid_cursor ms_make_grid_cursor(const struct ms_maze *maze, struct ms_grid *grid,
                                          uint8_t *buffer);

/* Reads the next row. Returns false after the last, or at a line that does not fit the grid. */
bool ms_grid_cursor_next(struct ms_grid_cursor *cursor);

/* Whether ms_grid_cursor_next() returned false because all rows were read. */
static inline bool ms_grid_cursor_is_complete(const struct ms_grid_cursor *cursor) {
    return cursor->row == cursor->rows;
}

/* Returns the first column from `col` on whose symbol differs from the source, or `cursor->cols`.
 */
static inline int32_t ms_find_changed_col(const struct ms_grid_cursor *cursor, int32_t col) {
    for (uint64_t word, source_word; col < cursor->cols; col += (int32_t)sizeof word) {
        memcpy(&word, cursor->symbols + col, sizeof word);
        memcpy(&source_word, cursor->source_symbols + col, sizeof word);
        if (word != source_word)
            return MS_MIN(col + (int32_t)ms_find_lowest_bit(word ^ source_word) / 8, cursor->cols);
    }
    return cursor->cols;
}

/* Sets *cell to the cell of the maze at `col` of the current row. Returns false between cells. */
static inline bool ms_get_cursor_cell(const struct ms_grid_cursor *cursor, int32_t col,
                                      struct ms_pos *cell) {
    const int32_t shift = cursor->grid->form == MS_GRID_TILES && cursor->maze->has_thin_walls;
    *cell = (struct ms_pos){cursor->row >> shift, col >> shift};
    return !shift || cursor->row & col & 1;
}
