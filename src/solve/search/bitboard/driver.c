/* The driver of Hadlock's algorithm, which hadlock.h describes: it sets the potentials, schedules
 * the two sides, and detects termination. */
#include "solve/search/bitboard/hadlock.h"
#include "solve/search/bitboard/stages.h"
#include "util/threads.h"
#include <stdatomic.h>
#include <stdlib.h>

/* The search switches sides only when the active side's visit count exceeds the other's by this
 * number. */
constexpr size_t VISITS_PER_SLICE = 64;
/* After both sides have left their partitions, the backward side runs at 1/4 of the forward rate:
 * one side suffices to prove that no route exists, but the backward side terminates first if its
 * connected component is small. */
constexpr size_t BACKWARD_VISIT_WEIGHT = 4;
/* A shorter search, or a smaller grid, does not amortize the cost of starting a thread. */
constexpr size_t MIN_VISITS_FOR_THREADS = 1 << 11;
constexpr size_t MIN_BOARDS_FOR_THREADS = 1 << 12;

struct board_pos {
    int64_t row, col;
};

static struct board_pos get_board_pos(const struct ms_bitboard_grid *grid, ms_bitboard_cell cell) {
    return (struct board_pos){(int64_t)(cell / 64 / grid->stride),
                              (int64_t)(cell / 64 % grid->stride)};
}

/* Returns whether moves toward higher coordinates are free in the board at `position`, on an axis
 * on which the endpoints are in boards `from` and `to`. */
static bool is_ascending_free(int64_t position, int64_t from, int64_t to, bool endpoints_ascend) {
    int64_t low = MS_MIN(from, to), high = MS_MAX(from, to);
    if (position < low) return endpoints_ascend ^ (low - position) % 2;
    return endpoints_ascend ^ (position > high && (position - high) % 2);
}

/* Sets the flags that define the potential, for endpoints in boards `from` and `to`. `south` and
 * `east` give the direction of the goal from the start. */
static void set_free_directions(const struct ms_hadlock_search *search, struct board_pos from,
                                struct board_pos to, bool south, bool east) {
    const size_t row_stride = search->grid.stride;
    uint8_t *first_row = search->flags; /* padding boards, which own no passage */
    for (size_t col = 0; col < row_stride; col++)
        first_row[col] =
            is_ascending_free((int64_t)col, from.col, to.col, east) ? MS_BOARD_FREE_EAST : 0;
    for (size_t row = 1; row <= search->grid.rows; row++) {
        uint8_t vertical =
            is_ascending_free((int64_t)row, from.row, to.row, south) ? MS_BOARD_FREE_SOUTH : 0;
        for (size_t col = 0; col < row_stride; col++)
            first_row[row * row_stride + col] = first_row[col] | vertical;
    }
}

/* Partitions the boards at the perpendicular bisector of `from` and `to`, with a gap that belongs
 * to neither side. While both sides stay in their partitions, they access no common board and
 * cannot have met. */
static void assign_partitions(const struct ms_hadlock_search *search, struct board_pos from,
                              struct board_pos to) {
    const int32_t row_stride = (int32_t)search->grid.stride;
    const int64_t rows = to.row - from.row, cols = to.col - from.col;
    /* About two boards on each side of the bisector, in the units of `projection`. */
    const int64_t gap = 4 * (llabs(rows) + llabs(cols));
    for (int64_t row = 1; row <= (int64_t)search->grid.rows; row++) {
        uint8_t *flags = search->flags + row * row_stride;
        int64_t projection = rows * (2 * row - from.row - to.row) - cols * (from.col + to.col);
        for (int32_t col = 0; col < row_stride; col++, projection += 2 * cols)
            flags[col] |= (uint8_t)((projection < -gap) * MS_BOARD_IN_PARTITION +
                                    (projection > gap) * 2 * MS_BOARD_IN_PARTITION);
    }
}

/* The state that the two threads of a bidirectional search share. */
struct flood_job {
    struct ms_hadlock_search *search;
    enum ms_level_status statuses[2];
    atomic_bool is_finished;
};

/* Floods levels until `side` would leave its partition. That point does not depend on the progress
 * of the other thread, so the result is deterministic. */
static void flood_partition(void *context, unsigned side) {
    struct flood_job *job = context;
    enum ms_level_status status = MS_LEVEL_DONE;
    while (status == MS_LEVEL_DONE &&
           !atomic_load_explicit(&job->is_finished, memory_order_relaxed))
        status = ms_hadlock_flood_level(job->search, side, true);
    job->statuses[side] = status;
    if (status != MS_LEVEL_PAUSED) atomic_store(&job->is_finished, true);
}

/* Floods both partitions in parallel. Sets *side to the side that flooded last. */
static enum ms_level_status flood_both_partitions(struct ms_hadlock_search *search,
                                                  unsigned *side) {
    struct flood_job job = {.search = search};
    if (ms_choose_thread_count(2, 1) > 1) {
        ms_run_parallel(2, flood_partition, &job);
    } else {
        flood_partition(&job, MS_SIDE_FORWARD);
        flood_partition(&job, MS_SIDE_BACKWARD);
    }
    for (unsigned i = 0; i < 2; i++)
        if (job.statuses[i] != MS_LEVEL_PAUSED && job.statuses[i] != MS_LEVEL_DONE)
            return job.statuses[i];
    /* Both sides must finish their current level before either starts the next. */
    enum ms_level_status status = ms_hadlock_flood_level(search, *side = MS_SIDE_FORWARD, false);
    return status == MS_LEVEL_DONE ? ms_hadlock_flood_level(search, *side = MS_SIDE_BACKWARD, false)
                                   : status;
}

/* Appends the moves from the start to `cell` (forward side) or from `cell` to the goal (backward
 * side). Returns false if out of memory. */
static bool append_half_route(const struct ms_hadlock_search *search, unsigned side,
                              ms_bitboard_cell cell, ms_route *route) {
    size_t first_move = route->count;
    if (!ms_hadlock_trace_back(search, side, cell, route)) return false;
    if (side == MS_SIDE_FORWARD)
        ms_route_reverse(route->items + first_move, route->count - first_move);
    return true;
}

/* Appends the route through the meeting point that `meeting_side` found. Returns false if out of
 * memory. */
static bool join_half_routes(struct ms_hadlock_search *search, unsigned meeting_side,
                             ms_route *route) {
    const struct ms_meeting_point *meeting = &search->sides[meeting_side].meeting;
    ms_bitboard_cell cell = 64 * meeting->board + ms_find_lowest_bit(meeting->cells);
    uint64_t *parity = &search->states[meeting->board].parity, current_parity = *parity;
    for (unsigned side = 0; side < 2; side++) {
        *parity = side == meeting_side ? current_parity : meeting->previous_parity;
        if (!append_half_route(search, side, cell, route)) return false;
    }
    return true;
}

/* Bidirectional search. The levels of the idle side are complete, so the active side can enter its
 * region only by a detour into its last level. The first meeting point is therefore on a shortest
 * route. */
static enum ms_search_status search_bidirectional(struct ms_hadlock_search *search,
                                                  ms_bitboard_cell start, ms_bitboard_cell goal,
                                                  size_t budget, ms_route *route) {
    struct board_pos from = get_board_pos(&search->grid, start);
    struct board_pos to = get_board_pos(&search->grid, goal);
    set_free_directions(search, from, to,
                        from.row != to.row ? from.row < to.row : start % 64 < goal % 64,
                        from.col != to.col ? from.col < to.col : start % 8 < goal % 8);
    bool can_run_parallel = budget == SIZE_MAX && search->grid.count >= MIN_BOARDS_FOR_THREADS;
    if (can_run_parallel) assign_partitions(search, from, to);
    can_run_parallel =
        can_run_parallel && ms_is_in_partition(search->flags[goal / 64], MS_SIDE_BACKWARD);
    if (!ms_hadlock_add_source(search, MS_SIDE_FORWARD, start) ||
        !ms_hadlock_add_source(search, MS_SIDE_BACKWARD, goal))
        return MS_SEARCH_NO_MEMORY;

    const struct ms_hadlock_side *sides = search->sides;
    enum ms_level_status status = MS_LEVEL_DONE;
    unsigned side = MS_SIDE_FORWARD;
    while (status == MS_LEVEL_DONE) {
        size_t visit_count = sides[0].visit_count + sides[1].visit_count;
        if (visit_count > budget) return MS_SEARCH_OVER_BUDGET;
        const bool are_in_partitions = !sides[0].has_left_partition && !sides[1].has_left_partition;
        if (can_run_parallel && visit_count > MIN_VISITS_FOR_THREADS && are_in_partitions) {
            status = flood_both_partitions(search, &side);
            continue;
        }
        const size_t weight =
            can_run_parallel && sides[0].has_left_partition && sides[1].has_left_partition
                ? BACKWARD_VISIT_WEIGHT
                : 1;
        const size_t weighted_visits[2] = {sides[0].visit_count, sides[1].visit_count * weight};
        if (weighted_visits[side] > weighted_visits[!side] + VISITS_PER_SLICE) side = !side;
        status = ms_hadlock_flood_level(search, side, false);
    }
    if (status == MS_LEVEL_EXHAUSTED) return MS_SEARCH_NOT_FOUND;
    return status == MS_LEVEL_MET && join_half_routes(search, side, route) ? MS_SEARCH_FOUND
                                                                           : MS_SEARCH_NO_MEMORY;
}

/* Returns the potential of `cell` below the maximum, if the gradient alternates at every board. */
static size_t compute_potential_drop(const struct ms_bitboard_grid *grid, ms_bitboard_cell cell) {
    struct board_pos board = get_board_pos(grid, cell);
    size_t row = cell % 64 / 8, col = cell % 8;
    return (board.row % 2 ? 8 - row : row) + (board.col % 2 ? 8 - col : col);
}

/* Forward search for the nearest of `count` goals. The goals have different potentials, so the
 * search continues until no later level can contain a nearer one. */
static enum ms_search_status search_nearest_goal(struct ms_hadlock_search *search,
                                                 ms_bitboard_cell start,
                                                 const ms_bitboard_cell *goals, size_t count,
                                                 size_t budget, ms_route *route) {
    set_free_directions(search, (struct board_pos){0, 0}, (struct board_pos){0, 0}, true, true);
    for (size_t i = 0; i < count; i++)
        search->states[goals[i] / 64].visited[MS_SIDE_BACKWARD] |= ms_get_cell_mask(goals[i]);
    if (!ms_hadlock_add_source(search, MS_SIDE_FORWARD, start)) return MS_SEARCH_NO_MEMORY;

    const struct ms_hadlock_side *side = &search->sides[MS_SIDE_FORWARD];
    size_t min_length = SIZE_MAX;
    ms_bitboard_cell nearest = 0;
    for (enum ms_level_status status = MS_LEVEL_DONE;
         status != MS_LEVEL_EXHAUSTED && 2 * side->level < min_length;) {
        if (side->visit_count > budget) return MS_SEARCH_OVER_BUDGET;
        status = ms_hadlock_flood_level(search, MS_SIDE_FORWARD, false);
        if (status == MS_LEVEL_NO_MEMORY) return MS_SEARCH_NO_MEMORY;
        for (uint64_t met_goals = status == MS_LEVEL_MET ? side->meeting.cells : 0; met_goals;
             met_goals &= met_goals - 1) {
            ms_bitboard_cell goal = 64 * side->meeting.board + ms_find_lowest_bit(met_goals);
            size_t length = 2 * side->level + compute_potential_drop(&search->grid, goal);
            if (length >= min_length) continue;
            min_length = length;
            nearest = goal;
        }
    }
    if (min_length == SIZE_MAX) return MS_SEARCH_NOT_FOUND;
    return append_half_route(search, MS_SIDE_FORWARD, nearest, route) ? MS_SEARCH_FOUND
                                                                      : MS_SEARCH_NO_MEMORY;
}

enum ms_search_status ms_search_hadlock(const struct ms_bitboard_grid *grid, ms_bitboard_cell start,
                                        const ms_bitboard_cell *goals, size_t goal_count,
                                        size_t budget, ms_route *route) {
    struct ms_hadlock_search search = {.grid = *grid};
    MS_AUTO_FREE struct ms_board_state *states = ms_alloc(grid->count * (sizeof *states + 1));
    if (!states) return MS_SEARCH_NO_MEMORY;
    search.states = states;
    search.flags = (uint8_t *)(search.states + grid->count);
    enum ms_search_status status =
        goal_count == 1 ? search_bidirectional(&search, start, goals[0], budget, route)
                        : search_nearest_goal(&search, start, goals, goal_count, budget, route);
    for (unsigned side = 0; side < 2; side++) {
        ms_free(search.sides[side].current.items);
        ms_free(search.sides[side].next.items);
    }
    return status;
}
