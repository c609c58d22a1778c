/* The options and the result of detecting a maze in an image. */
#pragma once

#include "bitmap/border.h"
#include "maze/maze.h"
#include <mazesolve/read.h>

/* Whether the walls are darker or lighter than the floor. */
enum ms_polarity { MS_POLARITY_AUTO, MS_DARK_WALLS, MS_LIGHT_WALLS };

/* An endpoint as the user specified it. Either pointer may be nullptr. */
struct ms_endpoint_option {
    const struct ms_pixel *pixel; /* --from or --to */
    const struct ms_pos *cell;    /* --start, or the first --goal */
};

struct ms_detection_options {
    enum ms_polarity polarity;
    struct ms_endpoint_option start, goal;
    bool has_multiple_goals;
    bool allows_missing_endpoints;
    bool makes_debug_image;
};

struct ms_detection {
    /* Its source has the transform to pixels. With thin walls, the gaps in the outer wall are still
     * open in its bitmap. */
    struct ms_maze *maze;
    /* MS_ENDPOINT_UNSET if the maze's start, or its goal, was not detected. */
    enum ms_endpoint_source start_source, goal_source;
    /* Both endpoints are markers on an exact grid, as in the output of mazesolve. */
    bool has_exact_markers;
    /* If true, the corner cells may lie outside the maze. */
    bool may_have_margin;
    struct ms_border_info
        border;             /* the outer wall and its gaps, in bitmap cells; zero without a grid */
    struct ms_bitmap route; /* the cells of a route drawn in the image; usually unallocated */
};

/* True if the image or the user determines an endpoint. */
static inline bool ms_is_endpoint_known(enum ms_endpoint_source source,
                                        struct ms_endpoint_option option) {
    return source != MS_ENDPOINT_UNSET || option.pixel || option.cell;
}

/* Returns how far an endpoint may lie from the point that the user gave for it, in pixels. */
static inline double ms_get_max_displacement(double corridor_width, double wall_thickness) {
    constexpr double MAX_CORRIDOR_WIDTHS = 1.5; /* the point may be just outside a gap */
    /* In pixels: the precision of a pointing device. */
    constexpr double TOLERANCE = 2;
    return MAX_CORRIDOR_WIDTHS * corridor_width + wall_thickness + TOLERANCE;
}

/* Frees the maze and the route, and zeroes *detection. */
void ms_detection_clear(struct ms_detection *detection);

/* Sets `border` from the maze's bitmap. With thin walls, also records the first two gaps as exits
 * in the maze's transform, which must already be set. */
void ms_detection_analyze_border(struct ms_detection *detection);
