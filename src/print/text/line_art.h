/* Prints thin-walled mazes as line art, such as +---+ or box-drawing characters. */
#pragma once

#include "print/core/format.h"

struct ms_line_art_style {
    const char *horizontal_wall, *vertical_wall;
    /* Indexed by the ms_sides on which walls meet the corner. nullptr selects the last entry. */
    const char *corners[16];
};

/* Prints `maze` in ASCII, with four columns and two lines for each cell and '*' on `route`. */
void ms_print_ascii_line_art(struct ms_output *out, const struct ms_maze *maze,
                             const struct ms_bitmap *route);

/* Prints the line art that `maze` was parsed from, with `route` marked in it. */
void ms_print_source_line_art(struct ms_output *out, const struct ms_maze *maze,
                              const struct ms_bitmap *route);

/* Prints a thin-walled `maze` in `style`. Rejects it if it would not parse back the same. */
enum ms_status ms_print_line_art_maze(struct ms_printer *printer, const struct ms_maze *maze,
                                      const struct ms_line_art_style *style,
                                      struct ms_error *error);

/* As ms_print_line_art_maze(), in the ASCII style. */
enum ms_status ms_print_ascii_line_art_maze(struct ms_printer *printer, const struct ms_maze *maze,
                                            struct ms_error *error);
