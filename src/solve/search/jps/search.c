/* The A* search over jump points, which jps.h describes. */

#include "solve/core/octile.h"
#include "solve/search/jps/jps.h"
#include <stdlib.h>
#include <string.h>

/* The `direction` of the start, which no move entered. */
constexpr unsigned NO_DIRECTION = 4;

struct jps_query {
    struct ms_jps *jps;
    const struct ms_bitmap *open;
    struct ms_pos goal;
    uint32_t current; /* the index of the point being expanded */
    bool out_of_memory;
};

MS_INLINE size_t get_stop_index(const struct ms_jps *jps, unsigned direction,
                                struct ms_pos position) {
    return direction < MS_LEFT
               ? ms_bitmap_get_index(&jps->stops[direction], position.col, position.row)
               : ms_bitmap_get_index(&jps->stops[direction], position.row, position.col);
}

/* Returns the distance from bit index `from` to the next set bit of `stops`. An unaligned 8-byte
 * load yields at least 57 usable bits, so the scan advances by 56. */
MS_INLINE size_t scan_to_stop(const uint64_t *stops, bool forward, size_t from) {
    for (size_t distance = 1;; distance += 56) {
        const size_t index = forward ? from + distance : from - distance;
        uint64_t bits;
        memcpy(&bits, (const char *)stops + index / 8 - (forward ? 0 : 7), sizeof bits);
        bits = forward ? bits >> index % 8 : bits << (7 - index % 8);
        if (!MS_UNLIKELY(!bits))
            return distance + (forward ? ms_find_lowest_bit(bits) : 63 - ms_find_highest_bit(bits));
    }
}

/* Adds the jump point at `position` to the frontier, unless it already has a distance of at most
 * `distance`. */
static void relax_jump_point(struct jps_query *query, struct ms_pos position, unsigned direction,
                             unsigned horizontal_direction, uint64_t distance) {
    struct ms_jps *jps = query->jps;
    uint32_t *point_index =
        &jps->point_indices[ms_bitmap_get_index(query->open, position.row, position.col)];
    if (*point_index < jps->points.count &&
        ms_pos_equals(jps->points.items[*point_index].position, position)) {
        if (jps->points.items[*point_index].distance <= distance) return;
    } else {
        if ((query->out_of_memory |= !MS_RESERVE(&jps->points, 1))) return;
        *point_index = (uint32_t)jps->points.count++;
    }
    jps->points.items[*point_index] = (struct ms_jump_point){
        distance, position, query->current, (uint8_t)direction, (uint8_t)horizontal_direction,
        false};
    const uint64_t heuristic =
        ms_compute_octile_distance((uint64_t)abs(position.row - query->goal.row),
                                   (uint64_t)abs(position.col - query->goal.col));
    query->out_of_memory |= !ms_heap_push(
        &jps->frontier, (struct ms_heap_entry){distance + heuristic, heuristic, *point_index});
}

/* The index of a cell in the maze's bitmap and in the transposed bitmaps. */
struct cursor {
    size_t index, transposed_index;
};

MS_INLINE struct cursor make_cursor(const struct jps_query *query, struct ms_pos position) {
    return (struct cursor){get_stop_index(query->jps, MS_LEFT, position),
                           get_stop_index(query->jps, MS_UP, position)};
}

/* Scans from `position` in `direction`, and relaxes the jump point if the scan stops at one.
 * Returns false if the adjacent cell is a wall. */
MS_INLINE bool jump_orthogonally(struct jps_query *query, const struct ms_bitmap *open,
                                 struct ms_pos position, struct cursor cursor, unsigned direction,
                                 uint64_t distance) {
    const size_t moves = scan_to_stop(query->jps->stops[direction].words, direction % 2,
                                      direction < MS_LEFT ? cursor.transposed_index : cursor.index);
    if (!MS_UNLIKELY(ms_get_bit(open->words,
                                cursor.index + moves * ms_bitmap_get_index_delta(open, direction))))
        return moves > 1;
    const struct ms_pos unit = ms_get_neighbor((struct ms_pos){}, direction);
    position.row += (int32_t)moves * unit.row;
    position.col += (int32_t)moves * unit.col;
    relax_jump_point(query, position, direction, 0, distance + moves * MS_ORTHOGONAL_COST);
    return true;
}

/* Whether a corner-cutting diagonal move into bit index `index` has a forced neighbor: the cell
 * behind it along `first` is a wall, and the cell from there along `second` is open. */
MS_INLINE bool has_forced_diagonal(const struct ms_bitmap *open, size_t index, unsigned first,
                                   unsigned second) {
    const size_t behind = index - ms_bitmap_get_index_delta(open, first);
    return !ms_get_bit(open->words, behind) &&
           ms_get_bit(open->words, behind + ms_bitmap_get_index_delta(open, second));
}

/* Moves diagonally from `position`, and scans in the directions `vertical` and `horizontal` from
 * each cell. Unless `cuts_corners`, both cells beside the first move must be open. A cell on the
 * diagonal is stored only if it has a forced neighbor, because the traceback can reconstruct the
 * others. */
MS_INLINE void jump_diagonally(struct jps_query *query, struct ms_pos position, unsigned vertical,
                               unsigned horizontal, uint64_t distance, bool cuts_corners) {
    const struct ms_bitmap open = *query->open;
    const struct ms_pos next = ms_get_neighbor(ms_get_neighbor(position, vertical), horizontal);
    const size_t goal = make_cursor(query, query->goal).index;
    struct cursor cursor = make_cursor(query, position);
    const struct cursor step = {make_cursor(query, next).index - cursor.index,
                                make_cursor(query, next).transposed_index -
                                    cursor.transposed_index};
    for (bool can_continue = true; can_continue || cuts_corners;) {
        position = ms_get_neighbor(ms_get_neighbor(position, vertical), horizontal);
        cursor = (struct cursor){cursor.index + step.index,
                                 cursor.transposed_index + step.transposed_index};
        distance += MS_DIAGONAL_COST;
        /* Only a move that cuts a corner can reach row -1, column -1, which precedes the bitmap. */
        if ((cuts_corners && position.row < 0) || !ms_get_bit(open.words, cursor.index)) return;
        if (MS_UNLIKELY(cursor.index == goal) ||
            (cuts_corners && (has_forced_diagonal(&open, cursor.index, vertical, horizontal) ||
                              has_forced_diagonal(&open, cursor.index, horizontal, vertical)))) {
            relax_jump_point(query, position, vertical, horizontal, distance);
            return;
        }
        can_continue = jump_orthogonally(query, &open, position, cursor, vertical, distance);
        can_continue &= jump_orthogonally(query, &open, position, cursor, horizontal, distance);
    }
}

/* Returns the orthogonal directions that neighbor pruning keeps: straight ahead, and each side that
 * has a wall one cell back. */
static ms_sides get_successor_directions(const struct ms_bitmap *open,
                                         const struct ms_jump_point *point) {
    const size_t index = ms_bitmap_get_index(open, point->position.row, point->position.col);
    const ms_sides exits = ms_bitmap_get_neighbor_mask(open, index, 1);
    if (point->direction == NO_DIRECTION) return exits;
    const ms_sides behind = ms_bitmap_get_neighbor_mask(
        open, index - ms_bitmap_get_index_delta(open, point->direction), 1);
    return exits & (~behind | ms_direction_to_mask(point->direction)) &
           ~ms_direction_to_mask(ms_reverse(point->direction));
}

static void expand_jump_point(struct jps_query *query, struct ms_jump_point point) {
    const ms_sides directions = get_successor_directions(query->open, &point);
    /* Unrolled, so that the scan loops are specialized for each direction. */
#pragma GCC unroll 4
    for (unsigned direction = 0; direction < 4; direction++) {
        const unsigned vertical = direction / 2, horizontal = MS_LEFT + direction % 2;
        if (directions >> direction & 1)
            jump_orthogonally(query, query->open, point.position,
                              make_cursor(query, point.position), direction, point.distance);
        if (directions >> vertical & directions >> horizontal & 1)
            jump_diagonally(query, point.position, vertical, horizontal, point.distance, false);
    }
}

/* Whether neighbor pruning keeps the corner-cutting move along `vertical` and `horizontal` from
 * `point`, whose open sides are `exits`. It keeps the last move, and those that pass a wall's
 * corner. */
static bool is_diagonal_successor(const struct ms_jump_point *point, ms_sides exits,
                                  unsigned vertical, unsigned horizontal) {
    const bool keeps_vertical = vertical == point->direction,
               keeps_horizontal =
                   horizontal == point->direction || horizontal == point->horizontal_direction;
    if (keeps_vertical == keeps_horizontal)
        return keeps_vertical || point->direction == NO_DIRECTION;
    return !(exits >> (keeps_vertical ? horizontal : vertical) & 1);
}

static void expand_cutting_corners(struct jps_query *query, struct ms_jump_point point) {
    const struct cursor cursor = make_cursor(query, point.position);
    const ms_sides exits = ms_bitmap_get_neighbor_mask(query->open, cursor.index, 1);
    ms_sides directions = point.direction == NO_DIRECTION ? exits : 1U << point.direction;
    if (point.horizontal_direction) directions |= 1U << point.horizontal_direction;
#pragma GCC unroll 4
    for (unsigned direction = 0; direction < 4; direction++) {
        const unsigned vertical = direction / 2, horizontal = MS_LEFT + direction % 2;
        if (directions >> direction & 1)
            jump_orthogonally(query, query->open, point.position, cursor, direction,
                              point.distance);
        if (is_diagonal_successor(&point, exits, vertical, horizontal))
            jump_diagonally(query, point.position, vertical, horizontal, point.distance, true);
    }
}

/* Sets `route` to the moves from the start to `points[last]`. Each segment between two jump points
 * is its diagonal moves followed by its orthogonal moves. Returns false if out of memory. */
static bool trace_route(const struct ms_jump_point *points, uint32_t last, ms_route *route) {
    for (const struct ms_jump_point *to = points + last; to != points; to = points + to->parent) {
        const int32_t row_delta = to->position.row - points[to->parent].position.row,
                      col_delta = to->position.col - points[to->parent].position.col;
        const size_t rows = (size_t)abs(row_delta), cols = (size_t)abs(col_delta),
                     diagonals = MS_MIN(rows, cols);
        const char letters[2] = {row_delta > 0 ? 'd' : 'u', col_delta > 0 ? 'r' : 'l'};
        if (!MS_RESERVE(route, rows + cols)) return false;
        memset(route->items + route->count, ms_direction_to_letter(to->direction),
               rows + cols - 2 * diagonals);
        route->count += rows + cols - 2 * diagonals;
        for (size_t i = 0; i < 2 * diagonals; i++)
            route->items[route->count++] = letters[1 - i % 2];
    }
    ms_route_reverse_move_order(route->items, route->count);
    return true;
}

static void run_astar(struct jps_query *query, struct ms_plan *plan) {
    struct ms_jps *jps = query->jps;
    jps->points.count = jps->frontier.count = 0;
    relax_jump_point(query, plan->maze->start, NO_DIRECTION, 0, 0);
    while (jps->frontier.count && !query->out_of_memory) {
        query->current = (uint32_t)ms_heap_pop(&jps->frontier).item;
        struct ms_jump_point *point = &jps->points.items[query->current];
        if (point->is_expanded) continue;
        point->is_expanded = true;
        plan->found = ms_pos_equals(point->position, query->goal);
        if (plan->found) break;
        if (plan->cuts_corners)
            expand_cutting_corners(query, *point);
        else
            expand_jump_point(query, *point);
    }
    if (plan->found)
        query->out_of_memory = !trace_route(jps->points.items, query->current, &plan->route);
}

enum ms_status ms_plan_with_jps(struct ms_plan *plan, struct ms_jps *jps) {
    struct jps_query query = {jps, &plan->maze->open, plan->maze->goals[0]};
    if (!jps->point_indices && !ms_jps_init(jps, query.open, plan->cuts_corners))
        return MS_NO_MEMORY;
    /* Set the goal's bit in each stop bitmap for the duration of this query. */
    uint64_t *words[4], saved_words[4];
    for (unsigned direction = 0; direction < 4; direction++) {
        const size_t index = get_stop_index(jps, direction, query.goal);
        saved_words[direction] = *(words[direction] = jps->stops[direction].words + index / 64);
        ms_set_bit(jps->stops[direction].words, index);
    }
    run_astar(&query, plan);
    for (unsigned direction = 0; direction < 4; direction++)
        *words[direction] = saved_words[direction];
    return query.out_of_memory ? MS_NO_MEMORY : MS_OK;
}
