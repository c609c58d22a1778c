/* The interface of a maze class, the canvas that it carves, and the operations that classes share.
 */
#pragma once

#include "maze/maze.h"
#include "util/random.h"
#include <mazesolve/generate.h>

struct ms_canvas {
    const struct ms_recipe *recipe;
    struct ms_random random;
    struct ms_bitmap open; /* initially all wall; reduced to odd dimensions for a lattice class */
    struct ms_pos start, goal; /* bitmap positions; by default the inner corners */
};

struct ms_class {
    struct ms_class_info info;
    bool (*carve)(struct ms_canvas *canvas); /* returns false if allocation fails */
    int32_t min_side;                        /* the minimum number of rows and columns; 0 means 3 */
    bool is_lattice; /* cells are at odd rows and columns; an even size is reached by stretching */
    bool allows_thin_walls; /* its passages connect the cells at odd rows and columns without the
                               posts between them; implied by `is_lattice` */
    bool is_micromouse;     /* thin walls, an even number of cells per side, and four goals in the
                               center */
    bool has_goal_in_void;  /* the goal is at the center of the last void */
    int64_t default_void_count;
};

/* The class that contains the public descriptor `info`, which is its first member. */
static inline const struct ms_class *ms_get_class(const struct ms_class_info *info) {
    return (const struct ms_class *)info;
}

static inline struct ms_pos ms_canvas_get_center(const struct ms_canvas *canvas) {
    return (struct ms_pos){canvas->open.rows / 2, canvas->open.cols / 2};
}

/* The size of the lattice in cells. */
static inline struct ms_pos ms_canvas_get_lattice_size(const struct ms_canvas *canvas) {
    return (struct ms_pos){canvas->open.rows / 2, canvas->open.cols / 2};
}

/* The bit index of the lattice cell at `row` and `col`. */
MS_INLINE size_t ms_canvas_get_cell_index(const struct ms_canvas *canvas, int64_t row,
                                          int64_t col) {
    return ms_bitmap_get_index(&canvas->open, 2 * row + 1, 2 * col + 1);
}

/* The area inside the outer wall. */
static inline struct ms_box ms_canvas_get_interior(const struct ms_canvas *canvas) {
    return (struct ms_box){1, 1, canvas->open.rows - 2, canvas->open.cols - 2};
}

/* The bits of the word at column `col` that lie inside the outer wall. */
MS_INLINE uint64_t ms_make_interior_mask(const struct ms_bitmap *open, size_t col) {
    return ms_make_low_mask((size_t)open->cols - 1 - col) & ~ms_make_low_mask(col == 0);
}

/* Returns a random integer from `min` to `max` inclusive. */
static inline int32_t ms_canvas_choose_int(struct ms_canvas *canvas, int32_t min, int32_t max) {
    return min + (int32_t)ms_random_next_below(&canvas->random, (uint64_t)(max - min) + 1);
}

/* Allocates *cells with a set bit for each lattice cell. Returns false if allocation fails. */
[[nodiscard]] bool ms_canvas_make_cell_bitmap(const struct ms_canvas *canvas,
                                              struct ms_bitmap *cells);

/* Opens the wall on a uniformly chosen one of the `sides` of the cell at the bit index `index`.
 * Does nothing if `sides` is empty. */
MS_INLINE void ms_canvas_open_random_side(struct ms_canvas *canvas, size_t index, ms_sides sides) {
    if (!sides) return;
    const unsigned direction = ms_random_choose_bit(&canvas->random, sides);
    ms_set_bit(canvas->open.words, index + ms_bitmap_get_index_delta(&canvas->open, direction));
}

void ms_canvas_open_box(struct ms_canvas *canvas, struct ms_box box);

/* Opens each wall that lies between two passages with the given `probability`. */
void ms_canvas_open_loops(struct ms_canvas *canvas, double probability);

/* Opens a random rectangle and returns its center, which touches no wall if the maze is large
 * enough. */
struct ms_pos ms_canvas_open_void(struct ms_canvas *canvas);

/* Opens each tile inside the outer wall with the given `probability`. */
void ms_canvas_open_random_tiles(struct ms_canvas *canvas, double probability);

/* Carves a self-avoiding random walk from the bit index *index through the cells of `unvisited`,
 * and clears them there, until no neighbor is unvisited. Writes each direction to `directions`
 * unless that is nullptr. Returns the number of moves, and sets *index to the last cell. */
size_t ms_canvas_carve_random_walk(struct ms_canvas *canvas, const struct ms_bitmap *unvisited,
                                   size_t *index, uint8_t *directions);
