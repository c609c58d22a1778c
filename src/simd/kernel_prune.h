/* The kernel that removes dead ends. Each lane handles one bitboard. */
#pragma once

#include "simd/vector.h"

/* Returns the cells that remain after repeatedly removing those with fewer than two edges (the
 * 2-core), except `pinned`. Edges to other bitboards are assumed to remain. */
MS_INLINE u64_vector compute_remaining_cells(u64_vector east, u64_vector south, u64_vector to_left,
                                             u64_vector to_above, u64_vector pinned) {
    const u64_vector inner_east = east & ~MS_LAST_COL;
    const u64_vector to_right = east & MS_LAST_COL, to_below = south & MS_LAST_ROW;
    u64_vector remaining = ~(u64_vector){0}, previous;
    do {
        previous = remaining;
        u64_vector e = (inner_east & remaining >> 1) | to_right,
                   w = (inner_east & remaining) << 1 | to_left;
        u64_vector s = (south & remaining >> 8) | to_below, n = (south & remaining) << 8 | to_above;
        remaining = ((e & w) | pinned) | (n & s) | ((e | w) & (n | s));
    } while (has_any_bit(remaining ^ previous));
    return remaining;
}

/* If `changed` and `board` is stable, marks it unstable and appends it at `requeued`, without
 * branching. Returns the new end of the list. */
MS_INLINE uint32_t *requeue_board_if_changed(bool changed, uint32_t board, uint8_t *flags,
                                             uint32_t *requeued) {
    unsigned should_requeue = flags[board] & changed;
    static_assert(MS_BITBOARD_STABLE == 1, "the flag doubles as a count");
    flags[board] ^= (uint8_t)should_requeue;
    *requeued = board;
    return requeued + should_requeue;
}

static size_t prune_dead_ends(const struct ms_prune_state *state, const uint32_t *board_indexes,
                              size_t count, uint32_t *requeued) {
    struct ms_bitboard *const boards = state->grid.boards;
    uint8_t *const flags = state->flags;
    const uint32_t stride = (uint32_t)state->grid.stride;
    uint32_t *next = requeued;

    for (size_t first = 0; first < count; first += LANE_COUNT) {
        uint32_t indexes[LANE_COUNT];
        u64_vector east = {}, south = {}, to_left = {}, to_above = {}, pinned = {};
        for (size_t lane = 0; lane < LANE_COUNT; lane++) {
            uint32_t board = indexes[lane] = board_indexes[MS_MIN(first + lane, count - 1)];
            east[lane] = boards[board].east;
            south[lane] = boards[board].south;
            to_left[lane] = boards[board - 1].east;
            to_above[lane] = boards[board - stride].south;
            if (MS_UNLIKELY(flags[board] & MS_BITBOARD_HAS_PINNED_CELL))
                pinned[lane] = state->pinned_cells[board];
            flags[board] |= MS_BITBOARD_STABLE;
        }
        to_left = to_left >> 7 & MS_FIRST_COL;
        to_above >>= 56;

        u64_vector removed = ~compute_remaining_cells(east, south, to_left, to_above, pinned);
        u64_vector removed_east = east & (removed | (removed >> 1 & ~MS_LAST_COL));
        u64_vector removed_south = south & (removed | removed >> 8);
        if (!has_any_bit(removed_east | removed_south | ((to_left | to_above) & removed))) continue;
        u64_vector removed_left = (to_left & removed) << 7, removed_above = (to_above & removed)
                                                                            << 56;

        for (size_t lane = 0; lane < LANE_COUNT; lane++) {
            uint32_t board = indexes[lane];
            boards[board].east &= ~removed_east[lane];
            boards[board].south &= ~removed_south[lane];
            boards[board - 1].east &= ~removed_left[lane];
            boards[board - stride].south &= ~removed_above[lane];
            next = requeue_board_if_changed(removed_above[lane], board - stride, flags, next);
            next = requeue_board_if_changed(removed_left[lane], board - 1, flags, next);
            next =
                requeue_board_if_changed(removed_east[lane] & MS_LAST_COL, board + 1, flags, next);
            next = requeue_board_if_changed(removed_south[lane] & MS_LAST_ROW, board + stride,
                                            flags, next);
        }
    }
    return (size_t)(next - requeued);
}
