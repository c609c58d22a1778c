/* Converts the bitmap of a maze to a grid of 8x8 bitboards. */
#pragma once

#include "simd/bitboard.h"

/* Zeroes `grid`, then sets its `lattice` and `origin` if the bitmap `open` is a lattice: every
 * second cell of every second row is a wall. */
void ms_detect_lattice(struct ms_bitboard_grid *grid, const struct ms_bitmap *open);

/* Allocates and fills the boards of `grid`, whose `lattice` and `origin` must be set. The caller
 * frees the boards with ms_free(). Returns false if out of memory. */
[[nodiscard]] bool ms_build_bitboards(struct ms_bitboard_grid *grid, const struct ms_bitmap *open);
