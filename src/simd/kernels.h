/* The SIMD kernels and their run-time dispatch. Each kernel is written once, in a kernel_*.h file,
 * and compiled for each instruction set by a source file that supplies the primitives of vector.h.
 */
#pragma once

#include "simd/bitboard.h"
#include "simd/relaxation_grid.h"
#include "util/memory.h"

/* A row of text in which every symbol is one of two bytes. */
struct ms_row_pattern {
    char symbols[2];
    char separator; /* follows each symbol except the last; 0 if there is none */
    size_t count;   /* symbols in a row */
    char ending[8]; /* the bytes after the last symbol, including the line ending */
    size_t ending_size;
};

/* The size in bytes of a row that matches `pattern`. */
static inline size_t ms_get_pattern_size(const struct ms_row_pattern *pattern) {
    return (pattern->separator ? 2 * pattern->count - 1 : pattern->count) + pattern->ending_size;
}

/* The output characters for a clear, a set and a marked bit. */
struct ms_cell_chars {
    char clear, set, marked;
    char separator; /* written after each character; 0 for none */
};

/* The state of dead-end removal on a bitboard grid. */
struct ms_prune_state {
    struct ms_bitboard_grid grid;
    uint8_t *flags;               /* for each bitboard, a combination of the flags below */
    const uint64_t *pinned_cells; /* for each bitboard, the cells that are never removed */
};

constexpr int MS_BITBOARD_STABLE = 1; /* the bitboard has no dead end until a neighbor changes */
constexpr int MS_BITBOARD_HAS_PINNED_CELL = 2;

/* The kernels for one instruction set. */
struct ms_kernels {
    const char *name;

    /* Matches 64 symbols of `text`. Returns a mask of those that match `pattern`, separator
     * included, and sets *bits to a mask of those that equal the second symbol. */
    uint64_t (*match_symbols)(const char *text, const struct ms_row_pattern *pattern,
                              uint64_t *bits);

    /* Parses up to `row_count` rows of `text` into rows of `stride` words in `bits`. Returns the
     * number of rows before the first mismatch. */
    size_t (*match_rows)(const char *text, size_t row_count, const struct ms_row_pattern *pattern,
                         uint64_t *bits, size_t stride);

    /* Converts 64 digits of `text` to `values`. Returns a mask of those from `min_value` to
     * `max_value`, and sets *zeros to a mask of those that are 0. */
    uint64_t (*parse_digits)(const char *text, uint8_t min_value, uint8_t max_value,
                             uint8_t *values, uint64_t *zeros);

    /* Writes `count` bits to `text` as characters. A bit of `marks` takes precedence over one of
     * `bits`. */
    void (*expand_bits)(const uint64_t *bits, const uint64_t *marks, size_t count,
                        struct ms_cell_chars chars, char *text);

    /* For each bit in the words from `first` up to `end` of `open`, writes to `exit_bytes` at its
     * bit index: the mask of its set neighbors in the high four bits, and 15 in the low four. */
    void (*compute_exit_bytes)(const struct ms_bitmap *open, size_t first, size_t end,
                               uint8_t *exit_bytes);

    /* Fills row `board_row` of `grid` from the bitmap `open`. */
    void (*build_bitboard_row)(const struct ms_bitmap *open, const struct ms_bitboard_grid *grid,
                               size_t board_row);

    /* Removes the dead ends within the `count` bitboards listed in `boards`. Writes to `requeued`
     * the stable neighbors that became unstable, and returns their count. `requeued` needs one
     * spare element. */
    size_t (*prune_dead_ends)(const struct ms_prune_state *state, const uint32_t *boards,
                              size_t count, uint32_t *requeued);

    /* Runs `round_count` relaxation rounds on `grid`. Each is one downward and one upward sweep. */
    void (*relax_grid)(struct ms_relaxation_grid *grid, unsigned round_count);
};

/* Returns the kernels of the selected instruction set, by default the fastest supported. */
const struct ms_kernels *ms_get_kernels(void);

extern const struct ms_kernels ms_kernels_avx2, ms_kernels_sse2, ms_kernels_portable;
