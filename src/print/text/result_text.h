/* Results and trace events as human-readable text. */
#pragma once

#include "print/core/format.h"

/* Prints a line such as "stack: length 8, steps 12, ...". It can serve as a format's callback, and
 * always returns MS_OK. */
enum ms_status ms_print_counts_line(struct ms_printer *printer, const struct ms_result_set *record,
                                    struct ms_error *error);

/* Prints one line of a trace. */
void ms_print_event_line(struct ms_printer *printer, const struct ms_event *event);

/* Prints "Reason: ...", and the last lines of a terminated program's standard error. */
void ms_print_reason(struct ms_output *out, const struct ms_result *result);

/* How a format draws a maze with a route. */
struct ms_route_style {
    /* Prints `maze` with the cells in `route` marked. Returns false if memory runs out. */
    bool (*print_grid)(struct ms_output *out, const struct ms_maze *maze,
                       const struct ms_bitmap *route);
    char route_char;       /* the character that marks the route, which color highlights */
    bool can_show_visited; /* `route` may also be the cells visited by a solver that gave up */
};

/* Prints the verdict, the maze in the given `style`, and the counts line. */
enum ms_status ms_print_result_with_grid(struct ms_printer *printer,
                                         const struct ms_result_set *record,
                                         struct ms_route_style style, struct ms_error *error);
