/* Random square, circular and hexagonal mazes as line segments: the ground truth for image tests.
 */
#pragma once

#include "maze/pixel_coordinates.h"
#include "support.h"

enum maze_shape { SHAPE_SQUARE, SHAPE_CIRCULAR, SHAPE_HEXAGONAL };

/* The cell index of the area around the maze. */
constexpr int EXTERIOR_CELL = -1;

/* An upper bound on the segment count of a maze from generate_vector_maze(). */
constexpr int MAX_SEGMENTS = 1200;
constexpr int MAX_CELLS = 400;

/* The boundary between two cells. A curved boundary consists of several segments. */
struct segment {
    struct ms_point from, to;
    int cells[2];
    bool is_wall;
};

/* The unit of length is one cell, and the origin is the center of the maze. */
struct vector_maze {
    struct segment segments[MAX_SEGMENTS];
    struct ms_point cell_centers[MAX_CELLS];
    struct ms_point endpoints[2]; /* the start and the goal */
    int endpoint_cells[2];
    enum maze_shape shape;
    int segment_count, cell_count;
    double radius;
    bool has_markers; /* the endpoints are colored markers, rather than gaps in the outer wall */
};

/* Generates a maze with exactly one route between its endpoints, or none if `is_disconnected`. */
void generate_vector_maze(struct vector_maze *maze, enum maze_shape shape, bool is_disconnected,
                          struct ms_random *random);

/* True if the line segment from `from` to `to` intersects a wall. */
bool crosses_wall(const struct vector_maze *maze, struct ms_point from, struct ms_point to);
