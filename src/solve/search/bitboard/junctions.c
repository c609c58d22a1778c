/* Dijkstra's algorithm on the graph whose nodes are junctions and whose edges are corridors. If
 * pruning leaves only long corridors, Hadlock's algorithm would visit a board for each move, and
 * following the corridors is much cheaper. */
#include "solve/search/bitboard/stages.h"
#include "util/heap.h"
#include <stdlib.h>
#include <string.h>

/* With shorter corridors, the heap and the junction lookups cost more than the flood fill. */
constexpr uint64_t MIN_PASSAGES_PER_JUNCTION = 32;
/* The number of boards that are sampled to estimate the corridor length. */
constexpr size_t SAMPLE_COUNT = 1024;

struct junction {
    ms_bitboard_cell cell;
    uint64_t distance;      /* the distance from the start, plus 1; 0 if not yet reached */
    size_t parent;          /* index in `junctions` */
    size_t first_move;      /* index in `moves` of the corridor from the parent */
    uint8_t followed_exits; /* exits whose corridors have been followed, in either direction */
};

struct junction_search {
    const struct ms_bitboard_grid *grid;
    ms_bitboard_cell start, goal;
    MS_ARRAY(struct junction) junctions; /* sorted by cell */
    ms_heap frontier;
    ms_route moves; /* the concatenated moves of all followed corridors */
};

static uint64_t get_junction_mask(struct ms_bitboard_exits exits) {
    return ms_compute_majority_mask(exits.by_direction[MS_UP], exits.by_direction[MS_DOWN],
                                    exits.by_direction[MS_LEFT], exits.by_direction[MS_RIGHT]);
}

static bool has_long_corridors(const struct ms_bitboard_grid *grid) {
    uint64_t junctions = 0, passage_count = 0;
    for (size_t board = grid->stride; board + grid->stride < grid->count;
         board += grid->count / SAMPLE_COUNT | 1) {
        junctions += ms_count_bits(get_junction_mask(ms_get_bitboard_exits(grid, board)));
        passage_count +=
            ms_count_bits(grid->boards[board].east) + ms_count_bits(grid->boards[board].south);
    }
    return junctions * MIN_PASSAGES_PER_JUNCTION < passage_count;
}

/* Fills `search->junctions`, including the start and the goal. Returns false if out of memory. */
static bool collect_junctions(struct junction_search *search) {
    const struct ms_bitboard_grid *grid = search->grid;
    if (!MS_RESERVE(&search->junctions, 2)) return false;
    for (size_t board = grid->stride; board + grid->stride < grid->count; board++) {
        uint64_t found = get_junction_mask(ms_get_bitboard_exits(grid, board));
        if (board == search->start / 64) found |= ms_get_cell_mask(search->start);
        if (board == search->goal / 64) found |= ms_get_cell_mask(search->goal);
        for (; found; found &= found - 1)
            if (!MS_PUSH(&search->junctions,
                         (struct junction){64 * board + ms_find_lowest_bit(found)}))
                return false;
    }
    return true;
}

static int compare_junction_cell(const void *cell, const void *junction) {
    return MS_COMPARE(*(const ms_bitboard_cell *)cell, ((const struct junction *)junction)->cell);
}

/* Returns the junction at `cell`, or nullptr if `cell` is a dead end. */
static struct junction *find_junction(const struct junction_search *search, ms_bitboard_cell cell) {
    return bsearch(&cell, search->junctions.items, search->junctions.count, sizeof(struct junction),
                   compare_junction_cell);
}

/* Follows each remaining corridor of `from` and relaxes the junction at its other end. Returns
 * false if out of memory. */
static bool expand_junction(struct junction_search *search, struct junction *from) {
    struct junction *const junctions = search->junctions.items;
    for (ms_sides exits;
         (exits = ms_get_cell_exits(search->grid, from->cell) & ~(ms_sides)from->followed_exits);) {
        const enum ms_direction direction = ms_get_first_side(exits);
        ms_bitboard_cell cell = from->cell;
        const size_t first_move = search->moves.count;
        from->followed_exits |= (uint8_t)ms_direction_to_mask(direction);
        if (!ms_follow_junction_exit(search->grid, &cell, direction, search->goal, &search->moves))
            return false;
        struct junction *to = find_junction(search, cell);
        if (!to) continue;
        to->followed_exits |= (uint8_t)ms_direction_to_mask(
            ms_reverse(ms_letter_to_direction(search->moves.items[search->moves.count - 1])));
        const uint64_t distance = from->distance + search->moves.count - first_move;
        if (to->distance && to->distance <= distance) continue;
        *to = (struct junction){cell, distance, (size_t)(from - junctions), first_move,
                                to->followed_exits};
        if (!ms_heap_push(&search->frontier,
                          (struct ms_heap_entry){distance, 0, (size_t)(to - junctions)}))
            return false;
    }
    return true;
}

/* Appends the moves from the start to `to`. Returns false if out of memory. */
static bool trace_route(const struct junction_search *search, const struct junction *to,
                        ms_route *route) {
    const size_t length = to->distance - 1;
    if (!MS_RESERVE(route, length + 1)) return false;
    for (const struct junction *from; to->cell != search->start; to = from) {
        from = &search->junctions.items[to->parent];
        memcpy(route->items + route->count + from->distance - 1,
               search->moves.items + to->first_move, to->distance - from->distance);
    }
    route->count += length;
    return true;
}

static enum ms_search_status run_dijkstra(struct junction_search *search, ms_route *route) {
    struct junction *current = find_junction(search, search->start);
    for (current->distance = 1; current->cell != search->goal;
         current = &search->junctions.items[ms_heap_pop(&search->frontier).item]) {
        if (!expand_junction(search, current)) return MS_SEARCH_NO_MEMORY;
        if (!search->frontier.count) return MS_SEARCH_NOT_FOUND;
    }
    return trace_route(search, current, route) ? MS_SEARCH_FOUND : MS_SEARCH_NO_MEMORY;
}

enum ms_search_status ms_search_junctions(const struct ms_bitboard_grid *grid,
                                          ms_bitboard_cell start, ms_bitboard_cell goal,
                                          ms_route *route) {
    struct junction_search search = {grid, start, goal};
    if (!has_long_corridors(grid)) return MS_SEARCH_OVER_BUDGET;
    const enum ms_search_status status =
        collect_junctions(&search) ? run_dijkstra(&search, route) : MS_SEARCH_NO_MEMORY;
    ms_free(search.junctions.items);
    ms_free(search.frontier.items);
    ms_free(search.moves.items);
    return status;
}
