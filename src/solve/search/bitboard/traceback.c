/* The traceback of Hadlock's algorithm. A cell was reached from a neighbor either by a free move
 * within one level or by a detour from the previous level, so the parities of the two cells
 * identify the parent. */
#include "solve/search/bitboard/hadlock.h"
#include "solve/search/bitboard/step_masks.h"

struct traceback {
    struct ms_bitboard_grid grid;
    const struct ms_board_state *states;
    const uint8_t *flags;
    unsigned side;
};

/* Selects one exit per cell: the move to its first valid parent. The source has no parent and is
 * the stop cell. */
MS_INLINE struct ms_step_masks compute_step_masks(const void *context, size_t board) {
    const struct traceback *traceback = context;
    const struct ms_board_state *own = traceback->states + board;
    const unsigned side = traceback->side, flags = traceback->flags[board];
    struct ms_step_masks masks = {ms_get_bitboard_exits(&traceback->grid, board), ~(uint64_t)0};
    for (unsigned direction = 0; direction < 4; direction++) {
        size_t neighbor_board = board + ms_get_bitboard_index_delta(&traceback->grid, direction);
        const struct ms_board_state *neighbor = traceback->states + neighbor_board;
        uint64_t is_free_move = ms_shift_bitboard(
            ms_get_free_move_mask(side, direction, flags, flags),
            ms_get_free_move_mask(side, direction, flags, traceback->flags[neighbor_board]),
            direction);
        uint64_t same_parity =
            ~(own->parity ^ ms_shift_bitboard(own->parity, neighbor->parity, direction));
        uint64_t visited =
            ms_shift_bitboard(own->visited[side], neighbor->visited[side], direction);
        masks.exits.by_direction[direction] &= visited & (same_parity ^ is_free_move) & masks.stop;
        masks.stop &= ~masks.exits.by_direction[direction];
    }
    return masks;
}

bool ms_hadlock_trace_back(const struct ms_hadlock_search *search, unsigned side,
                           ms_bitboard_cell cell, ms_route *route) {
    const struct traceback traceback = {search->grid, search->states, search->flags, side};
    return ms_follow_step_masks(&traceback.grid, compute_step_masks, &traceback, &cell, route);
}
