/* Prints bitmaps as text, with one character for each bit. */
#pragma once

#include "print/core/format.h"
#include "simd/kernels.h"

/* Prints `count` bits and a newline. Where `marked_bits` is set, it prints `chars.marked`. */
void ms_print_marked_bit_row(struct ms_output *out, const uint64_t *bits,
                             const uint64_t *marked_bits, size_t count, struct ms_cell_chars chars);

/* Prints `count` bits and a newline. `chars.marked` must equal `chars.set`. */
static inline void ms_print_bit_row(struct ms_output *out, const uint64_t *bits, size_t count,
                                    struct ms_cell_chars chars) {
    ms_print_marked_bit_row(out, bits, bits, count, chars);
}

/* Prints the maze's bitmap, with `start_char` and `goal_char` at its endpoints. `route` may be
 * nullptr. Returns false if memory runs out. */
[[nodiscard]] bool ms_print_maze_grid(struct ms_output *out, const struct ms_maze *maze,
                                      const struct ms_bitmap *route, struct ms_cell_chars chars,
                                      char start_char, char goal_char);

struct ms_numeric_style {
    char separator;
    bool has_size_line;
    bool has_brackets; /* around each row, and around the list of rows */
};

/* Prints `maze` with 1 for wall, 0 for floor, 2 for the start and 3 for the goal, or rejects it. */
enum ms_status ms_print_numeric_maze(struct ms_printer *printer, const struct ms_maze *maze,
                                     struct ms_numeric_style style, struct ms_error *error);
