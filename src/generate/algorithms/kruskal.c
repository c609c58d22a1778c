/* Randomized Kruskal's algorithm: visit the walls in random order, and open each one that separates
 * two sets of a union-find structure. */
#include "generate/core/canvas.h"
#include <string.h>

constexpr size_t PREFETCH_DISTANCE = 32; /* in walls; enough to hide the latency of a cache miss */

/* Find with path halving. A root's entry in `parents` is the negated size of its set. */
static uint32_t find_root(int32_t *parents, uint32_t cell) {
    for (int32_t parent; (parent = parents[cell]) >= 0; cell = (uint32_t)parent)
        if (parents[parent] >= 0) parents[cell] = parent = parents[parent];
    return cell;
}

/* Union by size. Returns false if `a` and `b` are already in the same set. */
static bool unite_sets(int32_t *parents, uint32_t a, uint32_t b) {
    a = find_root(parents, a);
    b = find_root(parents, b);
    if (a == b) return false;
    uint32_t larger = parents[a] < parents[b] ? a : b, smaller = a ^ b ^ larger;
    parents[larger] += parents[smaller];
    parents[smaller] = (int32_t)larger;
    return true;
}

/* Lists the inner walls in random order (inside-out Fisher-Yates), and returns their count. A wall
 * is encoded as twice its cell's index, plus 1 if it is below the cell and not to its right. */
static size_t shuffle_walls(struct ms_canvas *canvas, uint32_t *walls) {
    const struct ms_pos size = ms_canvas_get_lattice_size(canvas);
    struct ms_random random = canvas->random;
    size_t count = 0;
    uint32_t wall = 0;
    for (int32_t row = 0; row < size.row; row++) {
        for (int32_t side = 0; side < 2 * size.col; side++, wall++) {
            if (side % 2 ? row == size.row - 1 : side == 2 * size.col - 2) continue;
            size_t slot = ms_random_next_below(&random, count + 1);
            walls[count++] = walls[slot];
            walls[slot] = wall;
        }
    }
    canvas->random = random;
    return count;
}

/* The cell above or left of `wall` if `side` is 0, or the cell below or right of it if `side` is 1.
 */
static uint32_t get_adjacent_cell(uint32_t wall, uint32_t side, uint32_t col_count) {
    return wall / 2 + side * (wall % 2 ? col_count : 1);
}

static bool carve_kruskal(struct ms_canvas *canvas) {
    const uint32_t col_count = (uint32_t)ms_canvas_get_lattice_size(canvas).col;
    const size_t cell_count = col_count * (size_t)ms_canvas_get_lattice_size(canvas).row;
    MS_AUTO_FREE int32_t *parents =
        ms_alloc((3 * cell_count + PREFETCH_DISTANCE) * sizeof *parents);
    if (!parents) return false;
    uint32_t *walls = (uint32_t *)parents + cell_count;
    memset(parents, -1, cell_count * sizeof *parents);
    ms_bitmap_set_lattice(&canvas->open);

    for (size_t i = 0, count = shuffle_walls(canvas, walls); i < count; i++) {
        const uint32_t cell = walls[i] / 2, is_below = walls[i] % 2;
        /* Prefetch in two stages, since a cell and its parent are each a cache miss. */
        for (uint32_t side = 0; side < 2; side++) {
            __builtin_prefetch(
                &parents[get_adjacent_cell(walls[i + PREFETCH_DISTANCE], side, col_count)]);
            __builtin_prefetch(&parents[MS_MAX(
                parents[get_adjacent_cell(walls[i + PREFETCH_DISTANCE / 2], side, col_count)], 0)]);
        }
        if (unite_sets(parents, cell, get_adjacent_cell(walls[i], 1, col_count)))
            ms_set_bit(canvas->open.words,
                       ms_canvas_get_cell_index(canvas, cell / col_count, cell % col_count) +
                           ms_bitmap_get_index_delta(&canvas->open, is_below ? MS_DOWN : MS_RIGHT));
    }
    return true;
}

const struct ms_class ms_class_kruskal = {
    .info = {"kruskal", "perfect, by Kruskal's algorithm"},
    .carve = carve_kruskal,
    .is_lattice = true,
};
