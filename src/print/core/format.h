/* The interface that an output format implements, and checks of what a format can represent. */
#pragma once

#include "maze/route.h"
#include "print/core/table.h"

struct ms_printer {
    struct ms_output out;
    const struct ms_format *format;
    struct ms_print_options options;
    uint64_t record_count; /* results, mazes, rows or reports printed so far */
    struct ms_table table; /* results that a table format prints on closing */
    void *format_state;    /* private to the format; the printer frees it with ms_free() */
};

/* A maze with the results of solver runs on it. */
struct ms_result_set {
    struct ms_maze_id maze_id;
    const struct ms_maze *maze;
    const struct ms_result *results;
    size_t count; /* the number of results; more than 1 only for a graphical format */
};

/* A callback is nullptr if the format does not support that kind of record. Callbacks need not
 * check for write errors. One that rejects a maze does so before it writes any output. */
struct ms_format {
    struct ms_format_info info;
    enum ms_status (*print_result)(struct ms_printer *, const struct ms_result_set *,
                                   struct ms_error *);
    enum ms_status (*print_maze)(struct ms_printer *, const struct ms_maze *, struct ms_error *);
    enum ms_status (*print_maze_stats)(struct ms_printer *, struct ms_maze_id,
                                       const struct ms_maze *, const struct ms_maze_stats *,
                                       struct ms_error *);
    void (*print_event)(struct ms_printer *, const struct ms_event *);
    void (*print_row)(struct ms_printer *, const struct ms_row *);
    enum ms_status (*print_summary)(struct ms_printer *, const struct ms_summary *,
                                    struct ms_error *);
    enum ms_status (*print_report)(struct ms_printer *, const struct ms_report *,
                                   struct ms_error *);
    void (*print_answer)(struct ms_printer *, struct ms_maze_id,
                         const struct ms_route_validation *);
    void (*finish_output)(struct ms_printer *); /* prints deferred output, on closing */
};

#define FORMAT(name) extern const struct ms_format ms_format_##name;
#define INLINE_FORMAT(...)
#include "print/formats.def"
#undef FORMAT
#undef INLINE_FORMAT

/* Prints an empty line, unless this is the first record. */
static inline void ms_print_record_separator(struct ms_printer *printer) {
    if (printer->record_count) ms_write_char(&printer->out, '\n');
}

/* Fails with an error that the printer's format cannot represent a maze because of `reason`, and
 * suggests the format named `alternative`. */
enum ms_status ms_reject_maze(const struct ms_printer *printer, const char *reason,
                              const char *alternative, struct ms_error *error);

/* True if the border of the maze's bitmap is all wall, except for gaps at the endpoints. */
bool ms_is_enclosed(const struct ms_maze *maze);

/* Rejects endpoints that a marker character cannot represent: one on a wall, or a start that is
 * also a goal. */
enum ms_status ms_check_endpoint_markers(const struct ms_printer *printer,
                                         const struct ms_maze *maze, struct ms_error *error);

/* Rejects endpoints other than those of the micromouse rules, for formats that store none. */
enum ms_status ms_check_micromouse_endpoints(const struct ms_printer *printer,
                                             const struct ms_maze *maze, struct ms_error *error);
