/* The result of parsing one maze, before it is interpreted: either a grid of symbols or a maze with
 * known walls, and its metadata. */
#pragma once

#include "bitmap/border.h"
#include "maze/maze.h"
#include "parse/core/metadata.h"
#include "parse/tokenize/grid_builder.h"
#include <mazesolve/read.h>

/* A format's rule for the endpoints of a maze that specifies none. */
enum ms_default_endpoints {
    MS_DEFAULT_CORNERS,          /* top left to bottom right */
    MS_DEFAULT_CORNERS_REVERSED, /* bottom right to top left */
    MS_DEFAULT_MICROMOUSE,       /* bottom left to the center */
    /* The corners, but only with an outer wall; without one they may be outside the maze. */
    MS_DEFAULT_CORNERS_IF_WALLED
};

/* A maze whose walls are known, with the markers that the input has. */
struct ms_parsed_maze {
    struct ms_maze *maze;
    bool has_start_marker, has_goal_marker; /* if true, `maze` has the marker's position */
    const char *start_marker_name,
        *goal_marker_name; /* for messages about an image; nullptr for text */
    /* Both endpoints are color markers on an exact lattice, as in the output of mazesolve. */
    bool has_exact_markers;
    struct ms_border_info border; /* its gaps are in cell coordinates, with the start's gap first */
    struct ms_bitmap route;       /* cells of a solution drawn in the input; unallocated if none */
};

/* Zero-initialize it. A format fills in either the grid or the parsed maze. */
struct ms_parse_result {
    uint64_t line; /* of the first row; 0 for binary input */
    struct ms_metadata metadata;
    bool has_plain_rows; /* the rows are plain text, in no specific format */
    bool is_delimited;   /* the format's syntax delimits the rows, so none is missing */
    enum ms_default_endpoints default_endpoints;
    ms_pos_array goals; /* an explicit list, if the input has several goals */

    struct ms_grid_builder *grid;
    /* Symbols that the format defines, or nullptr; --wall and --open override them.
     * `other_terrain_symbols` lists the terrain that is passable but never connected to the floor,
     * such as water. */
    const char *wall_symbols, *open_symbols, *other_terrain_symbols;

    struct ms_parsed_maze parsed;
};

/* Frees everything that `result` owns. It may be called again. */
void ms_parse_result_release(struct ms_parse_result *result);

/* The location for errors about the whole maze. */
static inline struct ms_source_location
ms_parse_result_get_location(const struct ms_parse_result *result) {
    return (struct ms_source_location){result->line, result->line != 0};
}

/* Records the outer wall of `parsed->maze` and its gaps, in bitmap coordinates. */
void ms_parsed_maze_analyze_border(struct ms_parsed_maze *parsed);

/* Swaps the start's gap and the goal's gap. */
static inline void ms_parsed_maze_swap_gaps(struct ms_parsed_maze *parsed) {
    const struct ms_pos first = parsed->border.gaps[0];
    parsed->border.gaps[0] = parsed->border.gaps[1];
    parsed->border.gaps[1] = first;
}

/* Records a start marker at `cell`. A second one is an error at `location`, unless `options`
 * specify the start. */
enum ms_status ms_parsed_maze_set_start(struct ms_parsed_maze *parsed, struct ms_pos cell,
                                        struct ms_source_location location,
                                        const struct ms_read_options *options,
                                        struct ms_error *error);

/* Records all goal markers. `goals` may be empty. */
enum ms_status ms_parsed_maze_set_goals(struct ms_parsed_maze *parsed, const ms_pos_array *goals,
                                        struct ms_error *error);

/* Records that `cell` is on a solution drawn in the input. */
enum ms_status ms_parsed_maze_add_route_cell(struct ms_parsed_maze *parsed, struct ms_pos cell,
                                             struct ms_error *error);

/* True if `options` put the start or a goal on `cell` of a maze with dimensions `size`. */
bool ms_is_requested_endpoint(const struct ms_read_options *options, struct ms_pos size,
                              struct ms_pos cell);
