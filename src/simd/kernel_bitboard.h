/* The kernel that converts bitmap rows to bitboards. Each lane handles 64 columns of eight rows of
 * cells. */
#pragma once

#include "simd/vector.h"

/* Loads into each lane the 64 bits that start `shift` bits into the corresponding word of `row`. */
MS_INLINE u64_vector load_shifted(const uint64_t *row, unsigned shift) {
    return load_vector(row) >> shift | load_vector(row + 1) << 1 << (63 - shift);
}

/* Packs the even bits of each 16-bit group into its low byte. */
MS_INLINE u64_vector pack_even_bits(u64_vector x) {
    x &= 0x5555555555555555U;
    x = (x | x >> 1) & 0x3333333333333333U;
    x = (x | x >> 2) & 0x0F0F0F0F0F0F0F0FU;
    return (x | x >> 4) & 0x00FF00FF00FF00FFU;
}

MS_INLINE void swap_blocks(u64_vector rows[8], unsigned distance, uint64_t low_mask) {
    for (unsigned i = 0; i < 8; i++) {
        if (i & distance) continue;
        u64_vector swapped = (rows[i] >> 8 * distance ^ rows[i + distance]) & low_mask;
        rows[i] ^= swapped << 8 * distance;
        rows[i + distance] ^= swapped;
    }
}

/* Transposes an 8x8 byte matrix in each lane: byte j of row i becomes byte i of row j. */
MS_INLINE void transpose_bytes(u64_vector rows[8]) {
    swap_blocks(rows, 4, 0x00000000FFFFFFFFU);
    swap_blocks(rows, 2, 0x0000FFFF0000FFFFU);
    swap_blocks(rows, 1, 0x00FF00FF00FF00FFU);
}

/* `is_lattice` is a constant at each call, so that the compiler specializes the loops. */
MS_INLINE void build_bitboard_row_inline(unsigned is_lattice, const struct ms_bitmap *open,
                                         const struct ms_bitboard_grid *grid, size_t board_row) {
    const uint64_t *rows[17];
    for (size_t i = 0; i <= 8U << is_lattice; i++) {
        int64_t row = grid->origin.row + (int64_t)((8 * board_row << is_lattice) + i);
        rows[i] = ms_bitmap_get_row(open, MS_MIN(row, open->rows));
    }
    const unsigned shift = is_lattice ? (unsigned)grid->origin.col : 0;
    const size_t boards_per_lane = 8 >> is_lattice;
    struct ms_bitboard *out = grid->boards + ms_get_bitboard_index(grid, board_row, 0);

    for (size_t word = 0, remaining = grid->cols; remaining; word += LANE_COUNT) {
        u64_vector east[8], south[8];
        for (size_t i = 0; i < 8; i++) {
            const uint64_t *const *row = rows + (i << is_lattice);
            u64_vector cells = load_shifted(row[0] + word, shift);
            east[i] = cells & load_shifted(row[0] + word, shift + 1);
            south[i] = cells & load_shifted(row[1] + word, shift);
            if (!is_lattice) continue;
            east[i] &= load_shifted(row[0] + word, shift + 2);
            south[i] &= load_shifted(row[2] + word, shift);
            east[i] = pack_even_bits(east[i]) | pack_even_bits(south[i]) << 8;
        }
        transpose_bytes(east);
        if (!is_lattice) transpose_bytes(south);

        size_t count = MS_MIN(remaining, LANE_COUNT * boards_per_lane);
        for (size_t i = 0; i < count; i++) {
            size_t lane = i / boards_per_lane, board = i % boards_per_lane;
            out[i] = is_lattice
                         ? (struct ms_bitboard){east[2 * board][lane], east[2 * board + 1][lane]}
                         : (struct ms_bitboard){east[board][lane], south[board][lane]};
        }
        out += count;
        remaining -= count;
    }
}

static void build_bitboard_row(const struct ms_bitmap *open, const struct ms_bitboard_grid *grid,
                               size_t board_row) {
    if (grid->is_lattice)
        build_bitboard_row_inline(1, open, grid, board_row);
    else
        build_bitboard_row_inline(0, open, grid, board_row);
}
