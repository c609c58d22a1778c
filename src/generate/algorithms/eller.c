/* Eller's algorithm. Each set of connected cells in the current row is a circular doubly linked
 * list in column order. Passages cannot cross, so two adjacent cells are in the same set exactly if
 * they are adjacent in a list. */
#include "generate/core/canvas.h"

struct list_node {
    uint32_t previous, next;
};

/* Merges the sets of columns `col` and `col` + 1. */
static void merge_sets(struct list_node *nodes, uint32_t col) {
    uint32_t after = nodes[col].next, before = nodes[col + 1].previous;
    nodes[after].previous = before;
    nodes[before].next = after;
    nodes[col].next = col + 1;
    nodes[col + 1].previous = col;
}

/* Moves column `col` to a set of its own. */
static void remove_from_set(struct list_node *nodes, uint32_t col) {
    struct list_node node = nodes[col];
    nodes[node.next].previous = node.previous;
    nodes[node.previous].next = node.next;
    nodes[col] = (struct list_node){col, col};
}

static bool carve_eller(struct ms_canvas *canvas) {
    const struct ms_pos size = ms_canvas_get_lattice_size(canvas);
    const uint32_t col_count = (uint32_t)size.col;
    MS_AUTO_FREE struct list_node *nodes = ms_alloc(col_count * sizeof *nodes);
    if (!nodes) return false;
    for (uint32_t col = 0; col < col_count; col++)
        nodes[col] = (struct list_node){col, col};
    ms_bitmap_set_lattice(&canvas->open);

    for (int32_t row = 0; row < size.row; row++) {
        uint64_t *cell_row = ms_bitmap_get_row(&canvas->open, 2 * row + 1), random_bits = 0;
        uint64_t *wall_row = cell_row + canvas->open.stride;
        const bool is_last_row = row == size.row - 1; /* the last row must merge all sets */
        for (uint32_t col = 0; col < col_count; col++, random_bits >>= 2) {
            if (col % 32 == 0)
                random_bits = ms_random_next(&canvas->random) | ms_bool_to_mask(is_last_row);
            if (random_bits & (col + 1 < col_count) & (nodes[col].next != col + 1)) {
                merge_sets(nodes, col);
                ms_set_bit(cell_row, 2 * (size_t)col + 2);
            }
            if (random_bits >> 1 & (nodes[col].next != col))
                remove_from_set(nodes, col);
            else if (!is_last_row)
                ms_set_bit(wall_row, 2 * (size_t)col + 1);
        }
    }
    return true;
}

const struct ms_class ms_class_eller = {
    .info = {"eller", "perfect, by Eller's algorithm, a row at a time"},
    .carve = carve_eller,
    .is_lattice = true,
};
