/* The format of a sample file, as data. A file is a header, a grid and a trailer. The header and
 * the trailer are copied from the sample, except for the numbers that describe the maze.
 *
 *   infer.c      fills in a format from the parser's result for the sample
 *   adapt.c      changes a maze into one that the format can express
 *   write.c      writes it, and checks that it reads back
 *   syntax.h     infers and writes the grid of each dialect
 *
 * Every span points into `text` or to a string literal. */
#pragma once

#include "io/span.h"
#include "maze/line_art.h"
#include "maze/maze.h"
#include <mazesolve/sample.h>

/* The limit on numbers in the header and the trailer. A sample with more contains other data, which
 * would be invalid for a new maze. */
constexpr size_t MS_MAX_SAMPLE_NUMBERS = 256;

enum ms_endpoint_index { MS_START_INDEX, MS_GOAL_INDEX };

/* A number in the header or the trailer that depends on the maze. */
struct ms_number_field {
    struct ms_span text;
    enum { MS_DECLARES_START, MS_DECLARES_GOAL, MS_DECLARES_SIZE } kind;
    bool is_col; /* a column or a column count, rather than a row or a row count */
};

/* The unit of a size field. */
enum ms_size_unit { MS_UNIT_BITMAP, MS_UNIT_LATTICE, MS_UNIT_INTERIOR, MS_UNIT_COUNT };

/* Converts a `length` in bits of a maze's bitmap to `unit`. */
static inline int32_t ms_convert_length(int32_t length, enum ms_size_unit unit) {
    return unit == MS_UNIT_LATTICE ? length / 2 : unit == MS_UNIT_INTERIOR ? length - 2 : length;
}

/* The constraint that the format places on the position of an endpoint. */
struct ms_endpoint_rule {
    enum ms_endpoint_source source;
    enum ms_placement {
        MS_PLACEMENT_ANYWHERE,
        MS_PLACEMENT_SIDE, /* in the outer wall on `side`; with thin walls, beside it */
        MS_PLACEMENT_TOP_LEFT,
        MS_PLACEMENT_BOTTOM_RIGHT,
        MS_PLACEMENT_BOTTOM_LEFT,
        MS_PLACEMENT_CENTER,
        MS_PLACEMENT_DIAGONAL, /* the row equals the column, so that their order is irrelevant */
    } placement;
    enum ms_direction side;
};

/* The text of a grid with one symbol for each cell. */
struct ms_tile_style {
    struct ms_span wall, floor, endpoints[2];
    struct ms_span separator;
    size_t field_width; /* in bytes; a shorter symbol is right-aligned */
};

/* The text of line art. */
struct ms_line_style {
    struct ms_line_art_layout layout;
    struct ms_span horizontal_wall, vertical_wall, cell, endpoints[2];
    struct ms_span posts[16]; /* indexed by the ms_sides on which walls meet the post */
};

struct ms_sample_format {
    struct ms_sample_info info;
    struct ms_read_options options;
    const struct ms_grid_syntax *syntax;

    struct ms_span header, trailer, line_ending;
    struct ms_span row_prefix, row_suffix, row_separator;
    struct ms_number_field fields[MS_MAX_SAMPLE_NUMBERS]; /* in the order of the text */
    size_t field_count;
    enum ms_size_unit size_unit;
    int32_t position_base; /* 0 or 1 */

    struct ms_endpoint_rule endpoints[2];
    bool allows_several_goals;
    bool requires_sample_size;

    union {
        struct ms_tile_style tiles;
        struct ms_line_style lines;
        bool has_lowercase_digits;
    };

    size_t size;
    char text[]; /* the sample, followed by MS_TEXT_PADDING bytes */
};

static inline struct ms_pos ms_get_endpoint(const struct ms_maze *maze, size_t endpoint_index) {
    return endpoint_index == MS_START_INDEX ? maze->start : maze->goals[0];
}

/* The sides of `maze` on which the cell `pos` is outermost. */
static inline ms_sides ms_get_border_sides(const struct ms_maze *maze, struct ms_pos pos) {
    return (ms_sides)((pos.row == 0) << MS_UP | (pos.row == maze->rows - 1) << MS_DOWN |
                      (pos.col == 0) << MS_LEFT | (pos.col == maze->cols - 1) << MS_RIGHT);
}

/* The bitmap position of the gap for an endpoint, which must be on the border of `maze`. */
static inline struct ms_pos ms_get_gap_pos(const struct ms_sample_format *format,
                                           const struct ms_maze *maze, size_t endpoint_index) {
    const struct ms_pos cell = ms_get_endpoint(maze, endpoint_index);
    const ms_sides sides = ms_get_border_sides(maze, cell);
    if (!maze->has_thin_walls || !sides) return cell;
    const enum ms_direction side = format->endpoints[endpoint_index].side;
    return ms_get_neighbor(ms_maze_get_bitmap_pos(maze, cell),
                           sides & ms_direction_to_mask(side) ? side : ms_get_first_side(sides));
}

/* Fails because a maze cannot be written in the sample's format, for the given `reason`. */
#define ms_fail_inexpressible(error, reason, ...)                                                  \
    ms_fail(error, MS_BAD_ARGUMENT,                                                                \
            "the sample's format cannot hold this maze: " reason __VA_OPT__(, ) __VA_ARGS__)
