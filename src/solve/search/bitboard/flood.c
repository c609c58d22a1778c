/* Flood fill of one level of Hadlock's algorithm. A visit to a board reads the state of its four
 * neighbors, so the work stacks hold only board indices, and a board is in each stack at most once.
 */
#include "solve/search/bitboard/hadlock.h"

/* Board visits between two checks of the stacks' capacity. */
constexpr size_t BATCH_SIZE = 32;
/* A visit pushes at most the board itself and its four neighbors. */
constexpr size_t MAX_PUSHES_PER_VISIT = 5;

MS_INLINE uint64_t rotate_left(uint64_t word, unsigned count) {
    return word << count | word >> (-count & 63);
}

/* Returns the cells of the same board that are one move from `cells`, given the board's `east` and
 * `south` passages. */
MS_INLINE uint64_t get_neighbors(uint64_t cells, uint64_t east, uint64_t south) {
    return (cells & east) << 1 | (cells >> 1 & east) | (cells & south) << 8 | (cells >> 8 & south);
}

/* Returns `cells` and every cell of the same board that is reachable from them by free moves.
 * `eastward` and `southward` give the free direction on each axis. */
MS_INLINE uint64_t fill_free_moves(uint64_t cells, uint64_t east, uint64_t south, bool eastward,
                                   bool southward) {
    const unsigned col_shift = eastward ? 1 : 63, row_shift = southward ? 8 : 56;
    const uint64_t col_moves = east << !eastward, row_moves = south << 8 * !southward;
    const uint64_t double_col_moves = col_moves & rotate_left(col_moves, 64 - col_shift);
    const uint64_t double_row_moves = row_moves & rotate_left(row_moves, 64 - row_shift);
    for (uint64_t previous = 0; cells != previous;) {
        cells |= rotate_left(cells & col_moves, col_shift);
        cells |= rotate_left(cells & row_moves, row_shift);
        cells |= rotate_left(cells & double_col_moves, 2 * col_shift & 63);
        cells |= rotate_left(cells & double_row_moves, 2 * row_shift & 63);
        previous = cells;
        cells |=
            rotate_left(cells & col_moves, col_shift) | rotate_left(cells & row_moves, row_shift);
    }
    return cells;
}

/* Local copies of the top pointers of a side's two stacks, and the flag bit of each stack. */
struct stack_cursors {
    uint32_t *current, *next;
    unsigned current_flag, next_flag;
};

/* If `condition` holds, pushes `board` on the stack of the current level (`is_current` is nonzero)
 * or of the next level, unless it is already there. It is branchless, and always writes one entry
 * above both stacks. */
MS_INLINE void push_board_if(bool condition, uint64_t is_current, size_t board, uint8_t *flags,
                             struct stack_cursors *stacks) {
    unsigned flag = is_current ? stacks->current_flag : stacks->next_flag;
    flag &= (unsigned)ms_bool_to_mask(condition) & ~(unsigned)flags[board];
    flags[board] |= (uint8_t)flag;
    *stacks->current = *stacks->next = (uint32_t)board;
    stacks->current += (flag & stacks->current_flag) != 0;
    stacks->next += (flag & stacks->next_flag) != 0;
}

/* Adds to the current level every cell of `board` that belongs to it, pushes the boards that need a
 * visit as a result, and returns the added cells. */
MS_INLINE uint64_t visit_board(const struct ms_bitboard_grid *grid, struct ms_board_state *states,
                               uint8_t *flags, unsigned side, uint64_t level_parity, size_t board,
                               struct stack_cursors *stacks) {
    const struct ms_bitboard_exits exits = ms_get_bitboard_exits(grid, board);
    const uint64_t east = exits.by_direction[MS_RIGHT] & ~MS_LAST_COL;
    const uint64_t south = exits.by_direction[MS_DOWN] & ~MS_LAST_ROW;
    const uint64_t visited = states[board].visited[side], parity = states[board].parity;
    const unsigned own_flags = flags[board];

    uint64_t reached = visited | get_neighbors(visited & (parity ^ level_parity), east, south);
    uint64_t is_free_move[4], unvisited_neighbors[4];
    for (unsigned direction = 0; direction < 4; direction++) {
        size_t neighbor = board + ms_get_bitboard_index_delta(grid, direction);
        is_free_move[direction] =
            ms_get_free_move_mask(side, direction, own_flags, flags[neighbor]);
        uint64_t neighbor_visited = states[neighbor].visited[side];
        uint64_t sources = neighbor_visited &
                           ((states[neighbor].parity ^ level_parity) | ~is_free_move[direction]);
        reached |= ms_shift_bitboard(0, sources, direction) & exits.by_direction[direction];
        unvisited_neighbors[direction] =
            ms_shift_bitboard(0, ~neighbor_visited, direction) & exits.by_direction[direction];
    }
    reached = fill_free_moves(reached, east, south, is_free_move[MS_RIGHT], is_free_move[MS_DOWN]);

    const uint64_t added = reached & ~visited;
    states[board].visited[side] = reached;
    states[board].parity = (parity & ~added) | (added & level_parity);
    push_board_if(get_neighbors(added, east, south) & ~reached, 0, board, flags, stacks);
    for (unsigned direction = 0; direction < 4; direction++)
        push_board_if(added & unvisited_neighbors[direction], is_free_move[direction],
                      board + ms_get_bitboard_index_delta(grid, direction), flags, stacks);
    return added;
}

static unsigned get_queued_flag(unsigned side, size_t level) {
    return (unsigned)MS_BOARD_QUEUED << (2 * side + level % 2);
}

/* Reserves `capacity` more entries in both stacks and initializes `stacks`. Returns false if out of
 * memory. */
static bool load_stacks(struct ms_hadlock_side *frontier, unsigned side, size_t capacity,
                        struct stack_cursors *stacks) {
    if (!MS_RESERVE(&frontier->current, capacity) || !MS_RESERVE(&frontier->next, capacity))
        return false;
    *stacks = (struct stack_cursors){frontier->current.items + frontier->current.count,
                                     frontier->next.items + frontier->next.count,
                                     get_queued_flag(side, frontier->level),
                                     get_queued_flag(side, frontier->level + 1)};
    return true;
}

static void store_stacks(struct ms_hadlock_side *frontier, const struct stack_cursors *stacks) {
    frontier->current.count = (size_t)(stacks->current - frontier->current.items);
    frontier->next.count = (size_t)(stacks->next - frontier->next.items);
}

bool ms_hadlock_add_source(struct ms_hadlock_search *search, unsigned side, ms_bitboard_cell cell) {
    struct stack_cursors stacks;
    if (!load_stacks(&search->sides[side], side, MAX_PUSHES_PER_VISIT + 1, &stacks)) return false;
    size_t board = cell / 64;
    search->states[board].visited[side] |= ms_get_cell_mask(cell);
    ms_sides exits = ms_get_cell_exits(&search->grid, cell);
    for (uint64_t is_current = 0; is_current < 2; is_current++) {
        for (unsigned direction = 0; direction < 4; direction++) {
            bool at_edge = ms_shift_bitboard(0, ~(uint64_t)0, direction) & ms_get_cell_mask(cell);
            push_board_if(at_edge && exits >> direction & 1, is_current,
                          board + ms_get_bitboard_index_delta(&search->grid, direction),
                          search->flags, &stacks);
        }
        push_board_if(true, is_current, board, search->flags, &stacks);
    }
    store_stacks(&search->sides[side], &stacks);
    return true;
}

MS_INLINE enum ms_level_status flood_level(struct ms_hadlock_search *search, unsigned side,
                                           bool stay_in_partition) {

    struct ms_hadlock_side *frontier = &search->sides[side];
    const struct ms_bitboard_grid grid = search->grid;
    struct ms_board_state *const states = search->states;
    uint8_t *const flags = search->flags;
    const uint64_t level_parity = ms_bool_to_mask(frontier->level % 2);
    enum ms_level_status status = MS_LEVEL_DONE;

    while (frontier->current.count && status == MS_LEVEL_DONE) {
        struct stack_cursors stacks;
        if (!load_stacks(frontier, side, BATCH_SIZE * MAX_PUSHES_PER_VISIT + 1, &stacks))
            return MS_LEVEL_NO_MEMORY;
        const uint32_t *const bottom = frontier->current.items;
        size_t visit_count = 0;
        /* LIFO order is depth-first, so in an open area the fill goes directly to the goal. */
        for (; visit_count < BATCH_SIZE && stacks.current > bottom && status == MS_LEVEL_DONE;
             visit_count++) {
            size_t board = stacks.current[-1];
            if (MS_UNLIKELY(!ms_is_in_partition(flags[board], side))) {
                if (stay_in_partition) {
                    status = MS_LEVEL_PAUSED;
                    break;
                }
                frontier->has_left_partition = true;
            }
            stacks.current--;
            flags[board] &= (uint8_t)~stacks.current_flag;
            uint64_t previous_parity = states[board].parity;
            uint64_t added = visit_board(&grid, states, flags, side, level_parity, board, &stacks);
            if (MS_UNLIKELY(added & states[board].visited[!side])) {
                frontier->meeting = (struct ms_meeting_point){
                    board, added & states[board].visited[!side], previous_parity};
                status = MS_LEVEL_MET;
            }
        }
        store_stacks(frontier, &stacks);
        frontier->visit_count += visit_count;
    }
    return status;
}

enum ms_level_status ms_hadlock_flood_level(struct ms_hadlock_search *search, unsigned side,
                                            bool stay_in_partition) {
    enum ms_level_status status = side ? flood_level(search, MS_SIDE_BACKWARD, stay_in_partition)
                                       : flood_level(search, MS_SIDE_FORWARD, stay_in_partition);
    if (status != MS_LEVEL_DONE) return status;
    struct ms_hadlock_side *frontier = &search->sides[side];
    typeof(frontier->current) empty_stack = frontier->current;
    frontier->current = frontier->next;
    frontier->next = empty_stack;
    frontier->level++;
    return frontier->current.count ? MS_LEVEL_DONE : MS_LEVEL_EXHAUSTED;
}
