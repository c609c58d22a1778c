/* Operations on routes. A route is a string of the letters U, D, L and R. A diagonal move is two
 * lowercase letters, the vertical one first. */
#pragma once

#include "maze/maze.h"

typedef MS_ARRAY(char) ms_route;

MS_INLINE char ms_direction_to_letter(unsigned direction) {
    return "UDLR"[direction];
}

/* The low four bits of `letter` identify the direction, in either case. */
MS_INLINE enum ms_direction ms_letter_to_direction(char letter) {
    static const uint8_t directions[16] = {
        ['U' & 15] = MS_UP, ['D' & 15] = MS_DOWN, ['L' & 15] = MS_LEFT, ['R' & 15] = MS_RIGHT};
    return (enum ms_direction)directions[letter & 15];
}

/* Advances *moves past one move, and returns the cell that it leads to from `pos`. */
MS_INLINE struct ms_pos ms_route_consume_move(const char **moves, struct ms_pos pos) {
    if (**moves >= 'a') pos = ms_get_neighbor(pos, ms_letter_to_direction(*(*moves)++));
    return ms_get_neighbor(pos, ms_letter_to_direction(*(*moves)++));
}

/* Reverses the order of the `count` letters, without changing them. */
void ms_route_reverse_move_order(char *moves, size_t count);

/* Converts `count` orthogonal moves, in place, to the route in the opposite direction. */
void ms_route_reverse(char *moves, size_t count);

/* Counts the quarter turns of a route that has no U-turn. */
int64_t ms_route_count_turns(const char *moves, size_t count);

/* Loop erasure: removes every cycle from the walk `moves`, which begins at the start of `maze`, and
 * updates *count. Returns false if allocation fails. */
bool ms_route_erase_loops(const struct ms_maze *maze, char *moves, size_t *count);

/* Allocates *bitmap and sets the bits on the route `moves`, which begins at the start of `maze`.
 * Returns false if allocation fails. */
bool ms_route_to_bitmap(const struct ms_maze *maze, const char *moves, struct ms_bitmap *bitmap);
