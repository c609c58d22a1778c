/* Follows a non-branching path through the bitboards and records its moves. */
#pragma once

#include "maze/route.h"
#include "solve/search/bitboard/grid.h"
#include <string.h>

/* The moves that a path may make in one board. Each cell that is not in `stop` has one exit besides
 * the one by which the path enters it. */
struct ms_step_masks {
    struct ms_bitboard_exits exits;
    uint64_t stop;
};

typedef struct ms_step_masks ms_step_mask_callback(const void *context, size_t board);

/* Follows the path from *cell to the first stop cell, appends its moves to `route`, and updates
 * *cell. Returns false if out of memory. It is always inlined, so that each caller's loop is
 * specialized for its `get_step_masks`. */
MS_INLINE bool ms_follow_step_masks(const struct ms_bitboard_grid *grid,
                                    ms_step_mask_callback *get_step_masks, const void *context,
                                    ms_bitboard_cell *cell, ms_route *route) {
    /* Indexed by the change of the bit index, plus 8. */
    static const char letters[17] = {[0] = 'U', [7] = 'L', [9] = 'R', [16] = 'D'};
    /* The change of the bit index for a move into the adjacent board, by direction. */
    static const unsigned bit_offsets[4] = {56, -56U, 7, -7U};
    const size_t letters_per_move = 1 + (size_t)grid->move_shift;
    size_t board = *cell / 64;
    unsigned bit = *cell % 64;
    ms_sides entry_side = 0;

    for (;;) {
        /* Two letters for each cell of the board, and for the move that leaves it. */
        if (!MS_RESERVE(route, 2 * 64 + 2)) return false;
        char *output = route->items + route->count;
        const struct ms_step_masks masks = get_step_masks(context, board);
        const uint64_t *exits = masks.exits.by_direction;

        /* Fast path: the path crosses the board in a straight line. */
        if (entry_side) {
            unsigned heading = ms_reverse(ms_get_first_side(entry_side));
            uint64_t line =
                heading < MS_LEFT ? MS_FIRST_COL << bit % 8 : MS_FIRST_ROW << (bit & 56);
            if ((exits[heading] & ~masks.stop & line) == line) {
                memset(output, ms_direction_to_letter(heading), 16);
                route->count += 8 * letters_per_move;
                board += ms_get_bitboard_index_delta(grid, heading);
                continue;
            }
        }

        const uint64_t up = exits[MS_UP] & ~masks.stop, down = exits[MS_DOWN] & ~masks.stop;
        const uint64_t left = exits[MS_LEFT] & ~masks.stop & ~MS_FIRST_COL;
        const uint64_t right = exits[MS_RIGHT] & ~masks.stop & ~MS_LAST_COL;
        uint64_t current = (uint64_t)1 << bit, previous = 0;
        for (;;) {
            uint64_t next = ((current & up) >> 8 | (current & down) << 8 | (current & left) >> 1 |
                             (current & right) << 1) &
                            ~previous;
            if (!next) break;
            unsigned next_bit = ms_find_lowest_bit(next);
            output[0] = output[1] = letters[next_bit + 8 - bit];
            output += letters_per_move;
            previous = current;
            current = next;
            bit = next_bit;
        }
        if (previous)
            entry_side = ms_direction_to_mask(ms_reverse(ms_letter_to_direction(output[-1])));
        route->count = (size_t)(output - route->items);
        if (current & masks.stop) break;

        enum ms_direction heading =
            ms_get_first_side(ms_extract_cell_exits(masks.exits, current) & ~entry_side);
        output[0] = output[1] = ms_direction_to_letter(heading);
        route->count += letters_per_move;
        board += ms_get_bitboard_index_delta(grid, heading);
        bit += bit_offsets[heading];
        entry_side = ms_direction_to_mask(ms_reverse(heading));
    }
    *cell = 64 * board + bit;
    return true;
}
