/* The internal representation of a maze. Both kinds of wall use one bitmap, in which set bits are
 * open. With tiles, each bit is a cell. With thin walls, cell (r, c) is the bit at row 2r + 1 and
 * column 2c + 1, and the bits between cells are walls or passages. Public positions are cells; a
 * bit index refers to the bitmap. */
#pragma once

#include "maze/source.h"
#include "maze/weights.h"
#include "util/error.h"
#include "util/memory.h"

struct ms_maze {
    struct ms_bitmap open;
    /* A second terrain that is not connected to `open`, such as water beside land. The two are
     * swapped when the start moves onto it. Usually not allocated. */
    struct ms_bitmap other_terrain;
    struct ms_weights weights; /* indexed like `open`; usually not allocated */
    int32_t rows, cols;        /* in cells */
    unsigned has_thin_walls;   /* 0 or 1, so that it can serve as a shift count */
    struct ms_pos start;
    struct ms_pos *goals; /* points to `inline_goal`, or to a block from ms_alloc() */
    size_t goal_count;
    struct ms_pos inline_goal;
    /* The input specified no endpoints; `start` and `goals` are placeholders. */
    bool lacks_endpoints;
    bool has_gaps;         /* see maze/gaps.h */
    struct ms_pos gaps[2]; /* the bitmap positions of the entrance and the exit */
    struct ms_source source;
};

typedef MS_ARRAY(struct ms_pos) ms_pos_array;

/* Fails if `rows` or `cols` is out of range. Call it before allocating for that size. */
enum ms_status ms_validate_size(int64_t rows, int64_t cols, struct ms_error *error);

enum ms_status ms_validate_cost(double cost, struct ms_error *error);

/* Converts a negative row or column of *pos to an offset from the bottom or right edge. Returns
 * false if the result is outside the maze. */
bool ms_maze_resolve_pos(const struct ms_maze *maze, struct ms_pos *pos);

/* Writes the one, two or four center cells to `cells`, and returns their count. */
size_t ms_maze_get_center_cells(const struct ms_maze *maze, struct ms_pos cells[4]);

/* Whether the start is at the bottom left and the goals are the center cells, as in micromouse. */
bool ms_has_micromouse_endpoints(const struct ms_maze *maze);

/* The squared Euclidean distance from `pos` to the nearest of `goals`. */
int64_t ms_compute_squared_goal_distance(struct ms_pos pos, const struct ms_pos *goals,
                                         size_t count);

MS_INLINE bool ms_pos_equals(struct ms_pos a, struct ms_pos b) {
    return a.row == b.row && a.col == b.col;
}

/* The direction from the cell `from` to its neighbor `to`. */
MS_INLINE enum ms_direction ms_get_direction_to(struct ms_pos from, struct ms_pos to) {
    if (to.row != from.row) return to.row < from.row ? MS_UP : MS_DOWN;
    return to.col < from.col ? MS_LEFT : MS_RIGHT;
}

/* The distance in bits between adjacent cells: 1 with tiles, 2 with thin walls. */
MS_INLINE size_t ms_maze_get_cell_stride(const struct ms_maze *maze) {
    return 1 + (size_t)maze->has_thin_walls;
}

MS_INLINE struct ms_pos ms_maze_get_bitmap_pos(const struct ms_maze *maze, struct ms_pos cell) {
    int32_t thin = (int32_t)maze->has_thin_walls;
    return (struct ms_pos){(cell.row << thin) + thin, (cell.col << thin) + thin};
}

MS_INLINE size_t ms_maze_get_bit_index(const struct ms_maze *maze, struct ms_pos cell) {
    struct ms_pos bitmap_pos = ms_maze_get_bitmap_pos(maze, cell);
    return ms_bitmap_get_index(&maze->open, bitmap_pos.row, bitmap_pos.col);
}

/* The cell at the bit index `index`. */
MS_INLINE struct ms_pos ms_maze_get_cell_at(const struct ms_maze *maze, size_t index) {
    struct ms_pos bitmap_pos = ms_bitmap_get_pos(&maze->open, index);
    return (struct ms_pos){bitmap_pos.row >> maze->has_thin_walls,
                           bitmap_pos.col >> maze->has_thin_walls};
}

/* The index of `cell` among all cells in row-major order. */
MS_INLINE size_t ms_maze_get_cell_index(const struct ms_maze *maze, struct ms_pos cell) {
    return (size_t)cell.row * (size_t)maze->cols + (size_t)cell.col;
}

/* The value to add to a bit index to move one cell in `direction`. */
MS_INLINE size_t ms_maze_get_index_delta(const struct ms_maze *maze, unsigned direction) {
    return ms_bitmap_get_index_delta(&maze->open, direction) << maze->has_thin_walls;
}

MS_INLINE bool ms_maze_contains(const struct ms_maze *maze, struct ms_pos pos) {
    return pos.row >= 0 && pos.row < maze->rows && pos.col >= 0 && pos.col < maze->cols;
}

MS_INLINE double ms_maze_get_weight_at(const struct ms_maze *maze, size_t index) {
    return maze->weights.items ? ms_weights_get(&maze->weights, index) : 1;
}

/* Allocates weights of 1 for all cells, unless `maze` has weights. Returns false if allocation
 * fails. */
bool ms_maze_init_weights(struct ms_maze *maze);

/* Makes *view a shallow copy of `maze` with the given `start` and `goal`. It must not be freed. */
enum ms_status ms_maze_make_view(const struct ms_maze *maze, struct ms_pos start,
                                 struct ms_pos goal, struct ms_maze *view, struct ms_error *error);

/* True if `a` and `b` have the same size, kind of wall and open cells. Ignores the endpoints. */
bool ms_maze_has_same_walls(const struct ms_maze *a, const struct ms_maze *b);
