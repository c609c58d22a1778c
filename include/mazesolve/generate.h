/** Maze generation. */
#ifndef MAZESOLVE_GENERATE_H
#define MAZESOLVE_GENERATE_H

#include "maze.h"

/** A maze class: a generation algorithm with its default parameters. */
struct ms_class_info {
    const char *name, *summary;
};

/** Returns the class at `index`, or NULL if `index` is out of range. Index 0 is the default
 * class. */
MS_API const struct ms_class_info *ms_class_at(size_t index);

/** Finds a class by name. The error lists the valid names. */
MS_API enum ms_status ms_class_find(const char *name, const struct ms_class_info **found,
                                    struct ms_error *error);

/** How the start or the goal is chosen. A position on a wall moves to the nearest open cell. */
struct ms_endpoint_spec {
    enum {
        MS_PLACE_DEFAULT,
        MS_PLACE_AT,
        MS_PLACE_CENTER,
        MS_PLACE_RANDOM,
        MS_PLACE_FARTHEST
    } kind;            /**< MS_PLACE_FARTHEST is by route length from the other endpoint */
    struct ms_pos pos; /**< for MS_PLACE_AT; negative values count from the bottom or right */
};

/** The parameters of maze generation. Initialize it with ms_recipe_for(). */
struct ms_recipe {
    const struct ms_class_info *maze_class;
    int64_t rows, cols; /**< in tiles, the outer wall included */
    uint64_t seed;
    double density; /**< the fraction of wall tiles in `scatter`; negative for the default */
    double loops;   /**< the probability of opening each wall between two passages */
    int64_t voids;  /**< the number of rectangles to clear; negative for the class default */
    struct ms_endpoint_spec start, goal;
    /** Makes a maze of `rows` / 2 by `cols` / 2 cells with thin walls, and positions count those
     * cells. `rows` and `cols` must be odd. The micromouse classes always have thin walls. */
    bool has_thin_walls;
    /** Opens an entrance and an exit, and restricts the endpoints to the cells beside the outer
     * wall. With tiles, the endpoints then move into the gaps. */
    bool has_gaps;
    /** With tiles, restricts the endpoints to odd rows and columns, so that a format with thin
     * walls can represent them. */
    bool has_cell_endpoints;
};

/** Returns the default parameters of `maze_class`, with seed 1. */
MS_API struct ms_recipe ms_recipe_for(const struct ms_class_info *maze_class);

/** Fails if the class does not support the size in `recipe`, or a parameter is out of range. */
MS_API enum ms_status ms_recipe_validate(const struct ms_recipe *recipe, struct ms_error *error);

/** Generates maze number `index` (1-based), which the caller frees. The result depends only on
 * `recipe` and `index`, on every platform. */
MS_API enum ms_status ms_generate(const struct ms_recipe *recipe, uint64_t index,
                                  struct ms_maze **maze, struct ms_error *error);

/** The conditions that a generated maze must meet. */
struct ms_filter {
    /** Bounds on the length of the shortest route. With 0 and -1, even unsolvable mazes pass. */
    int64_t min_length, max_length;
    bool unique; /**< skip duplicates of earlier mazes */
};

/** Iterates, in order of index, over the mazes of a recipe that pass a filter. */
struct ms_maze_iterator;

MS_API enum ms_status ms_maze_iterator_open(const struct ms_recipe *recipe, struct ms_filter filter,
                                            struct ms_maze_iterator **iterator,
                                            struct ms_error *error);

/** Generates the next maze, which the caller frees. Returns MS_OVER_LIMIT if too many consecutive
 * mazes fail the filter. */
MS_API enum ms_status ms_maze_iterator_next(struct ms_maze_iterator *iterator,
                                            struct ms_maze **maze, struct ms_error *error);

MS_API void ms_maze_iterator_close(struct ms_maze_iterator *iterator);

#endif
