/* Follows corridors: sequences of cells with exactly two exits. A route cannot branch in a
 * corridor, so following it is much cheaper than searching it. */
#include "solve/search/bitboard/stages.h"
#include "solve/search/bitboard/step_masks.h"

struct corridor {
    const struct ms_bitboard_grid *grid;
    ms_bitboard_cell source;
    ms_bitboard_cell targets[2]; /* cells at which to stop even inside the corridor */
    ms_sides blocked_exits;      /* exits of `source` that must not be taken */
};

/* Stops at the targets and at every cell, except the source, that does not have two exits. */
MS_INLINE struct ms_step_masks compute_step_masks(const void *context, size_t board) {
    const struct corridor *corridor = context;
    struct ms_bitboard_exits exits = ms_get_bitboard_exits(corridor->grid, board);
    uint64_t north = exits.by_direction[MS_UP], south = exits.by_direction[MS_DOWN];
    uint64_t west = exits.by_direction[MS_LEFT], east = exits.by_direction[MS_RIGHT];
    uint64_t odd_exits = north ^ south ^ west ^ east,
             two_exits = ~odd_exits & (north | south | west) & ~(north & south & west);
    uint64_t stop = ~two_exits;
    if (MS_UNLIKELY(board == corridor->source / 64)) {
        stop &= ~ms_get_cell_mask(corridor->source);
        for (unsigned direction = 0; direction < 4; direction++)
            exits.by_direction[direction] &=
                ~(ms_get_cell_mask(corridor->source) &
                  ms_bool_to_mask(corridor->blocked_exits >> direction & 1));
    }
    for (size_t i = 0; i < 2; i++)
        if (MS_UNLIKELY(board == corridor->targets[i] / 64))
            stop |= ms_get_cell_mask(corridor->targets[i]);
    return (struct ms_step_masks){exits, stop};
}

static unsigned count_exits(const struct ms_bitboard_grid *grid, ms_bitboard_cell cell) {
    return ms_count_sides(ms_get_cell_exits(grid, cell));
}

/* Follows `corridor` from *cell and appends its moves to `route`. Returns false if out of memory.
 */
static bool follow_corridor(const struct ms_bitboard_grid *grid, struct corridor corridor,
                            ms_bitboard_cell *cell, ms_route *route) {
    const struct ms_bitboard_grid local_grid =
        *grid; /* a local copy, so that stores to `route` cannot alias it */
    corridor.grid = &local_grid;
    return ms_follow_step_masks(&local_grid, compute_step_masks, &corridor, cell, route);
}

enum ms_search_status ms_follow_corridor(const struct ms_bitboard_grid *grid,
                                         ms_bitboard_cell *cell, ms_bitboard_cell target,
                                         ms_route *route) {
    if (*cell == target) return MS_SEARCH_FOUND;
    if (count_exits(grid, *cell) == 1 &&
        !follow_corridor(grid, (struct corridor){nullptr, *cell, {target, target}}, cell, route))
        return MS_SEARCH_NO_MEMORY;
    return *cell == target || count_exits(grid, *cell) > 1 ? MS_SEARCH_FOUND : MS_SEARCH_NOT_FOUND;
}

bool ms_follow_junction_exit(const struct ms_bitboard_grid *grid, ms_bitboard_cell *cell,
                             enum ms_direction direction, ms_bitboard_cell target,
                             ms_route *route) {
    /* The first move is made here, so that the junction can be a target: a cycle may lead back to
     * it. */
    const ms_bitboard_cell junction = *cell;
    const uint64_t same_board =
        ms_shift_bitboard(ms_get_cell_mask(*cell), 0, ms_reverse(direction));
    const uint64_t next_board =
        ms_shift_bitboard(0, ms_get_cell_mask(*cell), ms_reverse(direction));
    *cell = 64 * (*cell / 64 + (same_board ? 0 : ms_get_bitboard_index_delta(grid, direction))) +
            ms_find_lowest_bit(same_board | next_board);
    for (unsigned i = 0; i <= grid->move_shift; i++)
        if (!MS_PUSH(route, ms_direction_to_letter(direction))) return false;
    return *cell == target || count_exits(grid, *cell) != 2 ||
           follow_corridor(
               grid,
               (struct corridor){
                   nullptr, *cell, {target, junction}, ms_direction_to_mask(ms_reverse(direction))},
               cell, route);
}
