/** The maze: a grid of cells, a start, and one or more goals. */
#ifndef MAZESOLVE_MAZE_H
#define MAZESOLVE_MAZE_H

#include "base.h"

#define MS_MAX_SIDE (1 << 24)
#define MS_MAX_CELLS ((uint64_t)1 << 32)
#define MS_MAX_COST 1e15 /**< the maximum cost of one cell or turn */

/** A cell position, 0-based from the top left. */
struct ms_pos {
    int32_t row, col;
};

enum ms_direction { MS_UP, MS_DOWN, MS_LEFT, MS_RIGHT };

/** A set of directions: bit `1 << direction` for each member. */
typedef unsigned ms_sides;

static inline enum ms_direction ms_reverse(enum ms_direction direction) {
    return (enum ms_direction)((unsigned)direction ^ 1U);
}

/** Returns `direction` rotated 90 degrees counterclockwise. */
static inline enum ms_direction ms_rotate_left(enum ms_direction direction) {
    static const enum ms_direction left[] = {MS_LEFT, MS_RIGHT, MS_DOWN, MS_UP};
    return left[direction];
}

/** Returns `direction` rotated 90 degrees clockwise. */
static inline enum ms_direction ms_rotate_right(enum ms_direction direction) {
    return ms_reverse(ms_rotate_left(direction));
}

static inline ms_sides ms_direction_to_mask(enum ms_direction direction) {
    return 1U << (unsigned)direction;
}

static inline unsigned ms_count_sides(ms_sides sides) {
    return (unsigned)(0x4332322132212110U >> (4 * sides)) & 7U;
}

/** Returns the first of up, down, left and right that is in `sides`, which must not be empty. */
static inline enum ms_direction ms_get_first_side(ms_sides sides) {
    return (enum ms_direction)__builtin_ctz(sides);
}

static inline struct ms_pos ms_get_neighbor(struct ms_pos pos, enum ms_direction direction) {
    pos.row += (direction == MS_DOWN) - (direction == MS_UP);
    pos.col += (direction == MS_RIGHT) - (direction == MS_LEFT);
    return pos;
}

enum ms_wall_kind {
    MS_WALLS_TILES, /**< a wall fills a whole cell */
    MS_WALLS_THIN,  /**< every cell is floor, and walls lie between cells */
};

/** An opaque maze. Several threads may read one concurrently. */
struct ms_maze;

/** Creates a maze with all walls closed, the start at the top left and the goal at the bottom
 * right. Release it with ms_maze_free(). */
MS_API enum ms_status ms_maze_create(int64_t rows, int64_t cols, enum ms_wall_kind walls,
                                     struct ms_maze **maze, struct ms_error *error);
MS_API void ms_maze_free(struct ms_maze *maze);

/** Sets the tile at `pos` to floor or wall. Does nothing outside the maze or with thin walls. */
MS_API void ms_maze_set_open(struct ms_maze *maze, struct ms_pos pos, bool open);

/** Opens or closes one side of a cell of a thin-walled maze. The outer wall cannot be opened. */
MS_API void ms_maze_set_side(struct ms_maze *maze, struct ms_pos pos, enum ms_direction side,
                             bool open);

/** Sets the cost of entering the cell at `pos`. The default is 1, also for a wall that is opened
 * later. */
MS_API enum ms_status ms_maze_set_weight(struct ms_maze *maze, struct ms_pos pos, double weight,
                                         struct ms_error *error);

/** Returns the cost of entering the cell at `pos`, or infinity if `pos` is a wall or out of
 * bounds. */
MS_API double ms_maze_get_weight(const struct ms_maze *maze, struct ms_pos pos);

/** Sets the start cell to `start`. A negative row or column counts from the bottom or right edge.
 * On failure `maze` is unchanged. */
MS_API enum ms_status ms_maze_set_start(struct ms_maze *maze, struct ms_pos start,
                                        struct ms_error *error);
MS_API enum ms_status ms_maze_set_goals(struct ms_maze *maze, const struct ms_pos *goals,
                                        size_t count, struct ms_error *error);

MS_API int32_t ms_maze_get_row_count(const struct ms_maze *maze);
MS_API int32_t ms_maze_get_col_count(const struct ms_maze *maze);
MS_API enum ms_wall_kind ms_maze_get_wall_kind(const struct ms_maze *maze);
MS_API struct ms_pos ms_maze_get_start(const struct ms_maze *maze);

/** Returns the *count goals in row-major order, without duplicates. Valid until the goals change.
 */
MS_API const struct ms_pos *ms_maze_get_goals(const struct ms_maze *maze, size_t *count);
MS_API bool ms_maze_is_goal(const struct ms_maze *maze, struct ms_pos pos);

/** Returns true if `pos` is a floor cell inside `maze`. */
MS_API bool ms_maze_is_open(const struct ms_maze *maze, struct ms_pos pos);

/** Returns the open directions from `pos`, or the empty set if `pos` is a wall or out of bounds. */
MS_API ms_sides ms_maze_get_exits(const struct ms_maze *maze, struct ms_pos pos);

#endif
