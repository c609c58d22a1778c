/* Hadlock's algorithm (minimum-detour search) on bitboards, unidirectional or bidirectional.
 *
 * Each cell has a potential that differs by 1 from that of its neighbors. A move to a lower
 * potential is free, and the opposite move is a detour. The length of a route is the potential
 * difference of its endpoints plus twice its number of detours, so a route with the fewest detours
 * is a shortest route. Level n is the set of cells that need n detours, and is flood-filled one
 * board at a time.
 *
 * Between the endpoints the potential decreases toward the goal. Elsewhere its gradient alternates
 * from board to board, which bounds the distance that free moves can cover. */
#pragma once

#include "maze/route.h"
#include "solve/search/bitboard/grid.h"

/* The forward side searches from the start, and the backward side from the goal. */
enum ms_search_side { MS_SIDE_FORWARD, MS_SIDE_BACKWARD };

/* The search state of one board, with one bit per cell in each word. */
struct ms_board_state {
    uint64_t visited[2]; /* indexed by enum ms_search_side */
    uint64_t parity;     /* the parity of each cell's level, for the traceback */
};

/* Per-board flags. A board owns the passages that lead east and south from its cells. */
enum ms_board_flag {
    MS_BOARD_FREE_EAST = 1, /* the forward side's moves east are free; otherwise its moves west */
    /* The forward side's moves south are free; otherwise its moves north. */
    MS_BOARD_FREE_SOUTH = 2,
    MS_BOARD_QUEUED = 4,        /* shifted left by 2 * side + level % 2 */
    MS_BOARD_IN_PARTITION = 64, /* shifted left by side: the other side does not access the board */
};

/* The cells of one board that one side reached after the other side had visited them. */
struct ms_meeting_point {
    size_t board;
    uint64_t cells;
    uint64_t previous_parity; /* the board's parity word before that visit */
};

/* The frontier of one side. It is aligned so that the two threads share no cache line. */
struct ms_hadlock_side {
    /* Stacks of the boards to visit at `level` and at `level` + 1. */
    alignas(128) MS_ARRAY(uint32_t) current, next;
    size_t level, visit_count;
    bool has_left_partition;
    struct ms_meeting_point meeting;
};

struct ms_hadlock_search {
    struct ms_bitboard_grid grid;
    struct ms_board_state *states; /* one per board */
    uint8_t *flags;                /* enum ms_board_flag bits, one byte per board */
    struct ms_hadlock_side sides[2];
};

enum ms_level_status {
    MS_LEVEL_DONE,      /* the side has advanced to its next level */
    MS_LEVEL_MET,       /* the side's `meeting` is set */
    MS_LEVEL_EXHAUSTED, /* the side has visited every reachable cell */
    MS_LEVEL_PAUSED,    /* the next board is outside the side's partition */
    MS_LEVEL_NO_MEMORY,
};

/* Makes `cell` the source of `side`. Returns false if out of memory. */
[[nodiscard]] bool ms_hadlock_add_source(struct ms_hadlock_search *search, unsigned side,
                                         ms_bitboard_cell cell);

/* Flood-fills the rest of the current level of `side`. It can be called again to resume after
 * MS_LEVEL_PAUSED or MS_LEVEL_MET. */
enum ms_level_status ms_hadlock_flood_level(struct ms_hadlock_search *search, unsigned side,
                                            bool stay_in_partition);

/* Appends to `route` the moves from `cell` back to the source of `side`. Returns false if out of
 * memory. */
[[nodiscard]] bool ms_hadlock_trace_back(const struct ms_hadlock_search *search, unsigned side,
                                         ms_bitboard_cell cell, ms_route *route);

MS_INLINE bool ms_is_in_partition(unsigned board_flags, unsigned side) {
    return board_flags & (unsigned)MS_BOARD_IN_PARTITION << side;
}

/* Returns all ones if a move by `side` in `direction` is free, and 0 if it is a detour. The flags
 * are those of the boards that the move leaves and enters, which may be the same board. */
MS_INLINE uint64_t ms_get_free_move_mask(unsigned side, unsigned direction, unsigned own_flags,
                                         unsigned neighbor_flags) {
    unsigned owner_flags = direction & 1 ? own_flags : neighbor_flags;
    unsigned is_ascending_free = owner_flags >> (direction < MS_LEFT);
    return ms_bool_to_mask((is_ascending_free ^ direction ^ side ^ 1) & 1);
}
