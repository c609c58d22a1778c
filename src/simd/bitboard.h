/* A grid graph as 8x8 bitboards, with one word for each edge direction. Moving all 64 cells takes a
 * shift and a mask, and a path stays in one cache line in either direction.
 *
 * In a lattice, as most drawn mazes are, only the bits of alternate rows and columns of the bitmap
 * are cells, and one move covers two bits. */
#pragma once

#include "bitmap/bitmap.h"

constexpr uint64_t MS_FIRST_COL = 0x0101010101010101U;
constexpr uint64_t MS_LAST_COL = 0x8080808080808080U;
constexpr uint64_t MS_FIRST_ROW = 0xFF;
constexpr uint64_t MS_LAST_ROW = 0xFF00000000000000U;

/* Bit 8 * row + col is set if that cell has an edge to its east or south neighbor. */
struct ms_bitboard {
    uint64_t east, south;
};

struct ms_bitboard_grid {
    struct ms_bitboard *boards; /* row-major, with a border of empty bitboards */
    size_t rows, cols;          /* in bitboards, excluding the border */
    size_t stride, count;       /* bitboards per row and in total, including the border */
    unsigned is_lattice;        /* 0 or 1, so that it can serve as a shift count */
    unsigned move_shift;        /* 1 if an edge is two moves in the maze, otherwise 0 */
    struct ms_pos origin;       /* the bitmap position of the first cell */
};

/* Identifies a cell as 64 * bitboard index + bit index. */
typedef size_t ms_bitboard_cell;

MS_INLINE size_t ms_get_bitboard_index(const struct ms_bitboard_grid *grid, size_t row,
                                       size_t col) {
    return (row + 1) * grid->stride + col + 1;
}

/* Whether the bitmap position `pos` is a cell, and not a bit between the cells of a lattice. */
MS_INLINE bool ms_is_bitboard_cell(const struct ms_bitboard_grid *grid, struct ms_pos pos) {
    unsigned parity = (unsigned)((pos.row ^ grid->origin.row) | (pos.col ^ grid->origin.col));
    return (parity & grid->is_lattice) == 0;
}

MS_INLINE ms_bitboard_cell ms_pos_to_bitboard_cell(const struct ms_bitboard_grid *grid,
                                                   struct ms_pos pos) {
    size_t row = (size_t)pos.row >> grid->is_lattice;
    size_t col = (size_t)pos.col >> grid->is_lattice;
    return 64 * ms_get_bitboard_index(grid, row / 8, col / 8) + 8 * (row % 8) + col % 8;
}

MS_INLINE uint64_t ms_get_cell_mask(ms_bitboard_cell cell) {
    return (uint64_t)1 << cell % 64;
}

/* Returns, for each cell, the bit of its neighbor on `side`. `own` is the word of this bitboard,
 * and `other` that of the adjacent bitboard on `side`. */
MS_INLINE uint64_t ms_shift_bitboard(uint64_t own, uint64_t other, enum ms_direction side) {
    switch (side) {
    case MS_UP: return own << 8 | other >> 56;
    case MS_DOWN: return own >> 8 | other << 56;
    case MS_LEFT: return (own << 1 & ~MS_FIRST_COL) | (other >> 7 & MS_FIRST_COL);
    default: return (own >> 1 & ~MS_LAST_COL) | (other << 7 & MS_LAST_COL);
    }
}

/* The value to add to a bitboard index to move by one bitboard in `direction`. */
MS_INLINE size_t ms_get_bitboard_index_delta(const struct ms_bitboard_grid *grid,
                                             unsigned direction) {
    size_t distance = direction < MS_LEFT ? grid->stride : 1;
    return direction & 1 ? distance : -distance;
}

/* For each direction, the cells of a bitboard that have an edge in that direction. */
struct ms_bitboard_exits {
    uint64_t by_direction[4];
};

MS_INLINE struct ms_bitboard_exits ms_get_bitboard_exits(const struct ms_bitboard_grid *grid,
                                                         size_t board_index) {
    const struct ms_bitboard *own = grid->boards + board_index;
    return (struct ms_bitboard_exits){{
        [MS_UP] = ms_shift_bitboard(own->south, (own - grid->stride)->south, MS_UP),
        [MS_DOWN] = own->south,
        [MS_LEFT] = ms_shift_bitboard(own->east, own[-1].east, MS_LEFT),
        [MS_RIGHT] = own->east,
    }};
}

/* The directions in which the cell selected by `cell_mask` has an edge. */
MS_INLINE ms_sides ms_extract_cell_exits(struct ms_bitboard_exits exits, uint64_t cell_mask) {
    ms_sides sides = 0;
    for (unsigned direction = 0; direction < 4; direction++)
        sides |= (unsigned)((exits.by_direction[direction] & cell_mask) != 0) << direction;
    return sides;
}

MS_INLINE ms_sides ms_get_cell_exits(const struct ms_bitboard_grid *grid, ms_bitboard_cell cell) {
    return ms_extract_cell_exits(ms_get_bitboard_exits(grid, cell / 64), ms_get_cell_mask(cell));
}
