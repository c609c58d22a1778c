/* The validators for each notation of a route.
 *
 * Each validator writes the length and the cost of the route, or its first error, to the walk. It
 * returns MS_OK whether or not the route is valid, and MS_BAD_INPUT or MS_OVER_LIMIT if it cannot
 * decide. */
#pragma once

#include "analyze/answer/parser.h"
#include "solve/core/cost_model.h"
#include <mazesolve/judge.h>

/* The state of following a route from the start. Free it with ms_walk_free(). */
struct ms_walk {
    const struct ms_maze *maze;
    const struct ms_solve_options *options;
    bool keeps_moves, is_out_of_memory;
    struct ms_route_validation result; /* the status, cost and moves fields are unset */
    struct ms_pos position;
    struct ms_cost_accumulator accumulator;
    ms_route moves; /* recorded only if `keeps_moves` is true */
};

/* Moves the walk back to the start, and clears its error. */
void ms_walk_reset(struct ms_walk *walk);
void ms_walk_free(struct ms_walk *walk);

/* Moves one cell along `heading`. If that is invalid, reports the error and returns false. */
bool ms_walk_move(struct ms_walk *walk, unsigned heading);

/* Reports an error unless the walk is at a goal. */
void ms_walk_finish(struct ms_walk *walk);

/* Sets the error of `walk`, unless it already has one. `position` may be nullptr. */
MS_PRINTF(4)
void ms_report_route_error(struct ms_walk *walk, enum ms_answer_error kind,
                           const struct ms_pos *position, const char *format, ...);

static inline bool ms_has_route_error(const struct ms_walk *walk) {
    return walk->result.error_kind != MS_ANSWER_ERROR_NONE;
}

/* Validates the `count` moves in `items`. Like a position sequence, they may revisit a cell. */
enum ms_status ms_validate_moves(struct ms_walk *walk, const struct ms_move_item *items,
                                 size_t count, struct ms_error *error);

/* Validates `count` > 0 `positions`, which may be 0-based or 1-based, and in either direction. */
void ms_validate_positions(struct ms_walk *walk, const struct ms_pos *positions, size_t count,
                           enum ms_axis_order axis_order);

/* Validates the unordered set of cells that `grid` marks with 1 or with a route symbol. */
enum ms_status ms_validate_marked_cells(struct ms_walk *walk, const struct ms_grid *grid,
                                        struct ms_error *error);

/* Reports a route error unless one route from the start to a goal visits each of `cells` exactly
 * once. `cells` must be open and connected, and contain the start and a goal. Returns MS_OVER_LIMIT
 * if the search exceeds its budget. */
enum ms_status ms_validate_hamiltonian_path(struct ms_walk *walk, const struct ms_bitmap *cells,
                                            struct ms_error *error);

/* Returns the exits of the cell at `position` that lead to a member of `cells`. */
static inline ms_sides ms_get_marked_exits(const struct ms_maze *maze,
                                           const struct ms_bitmap *cells, struct ms_pos position) {
    return ms_maze_get_exits(maze, position) &
           ms_bitmap_get_neighbor_mask(cells,
                                       ms_bitmap_get_index(cells, position.row, position.col), 1);
}

/* Whether the diagonal move from the open cell `from` to `to` passes no wall that `options` forbid.
 */
static inline bool ms_is_diagonal_open(const struct ms_maze *maze,
                                       const struct ms_solve_options *options, struct ms_pos from,
                                       struct ms_pos to) {
    return ms_maze_is_open(maze, to) &&
           (options->cuts_corners || (ms_maze_is_open(maze, (struct ms_pos){from.row, to.col}) &&
                                      ms_maze_is_open(maze, (struct ms_pos){to.row, from.col})));
}
