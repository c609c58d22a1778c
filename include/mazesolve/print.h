/** Printing mazes, results and statistics in the output formats. */
#ifndef MAZESOLVE_PRINT_H
#define MAZESOLVE_PRINT_H

#include "grade.h"
#include "judge.h"
#include "sample.h"
#include "study.h"

/** An output destination. `write` writes all `size` bytes and returns 0, or returns an errno value.
 */
struct ms_sink {
    int (*write)(void *context, const void *data, size_t size);
    void *context;
};

/** The kinds of record that a format can support. */
enum ms_record_kind {
    MS_PRINT_RESULTS,
    MS_PRINT_MAZES,
    MS_PRINT_STUDIES,
    MS_PRINT_MAZE_STATS,
    MS_PRINT_EVENTS,
    MS_PRINT_REPORTS,
    MS_PRINT_ANSWERS,
};

struct ms_format_info {
    const char *name, *summary;
    const char *extension; /**< the file extension without the dot; NULL if there is none */
    bool needs_source;     /**< the format reproduces the maze's source text or image */
    bool is_graphical;     /**< the output holds one maze; pass all its results in one call */
    bool is_binary;
    bool prints_reasons;   /**< the format prints the reason for MS_GAVE_UP */
    bool needs_recording;  /**< the format requires results with a recording */
    bool needs_thin_walls; /**< the format converts a maze to thin walls, or rejects it */
};

/** Returns the format at `index` among those that support `kind`, or NULL if `index` is out of
 *  range. The first is the default. */
MS_API const struct ms_format_info *ms_format_at(enum ms_record_kind kind, size_t index);

/** Finds a format that supports `kind` by name. The error lists the valid names. */
MS_API enum ms_status ms_format_find(enum ms_record_kind kind, const char *name,
                                     const struct ms_format_info **format, struct ms_error *error);

/** Printer options. A zero-initialized struct selects the defaults. */
struct ms_print_options {
    bool timed;                  /**< add `microseconds` to the counts */
    bool show_names;             /**< print the maze's name before each counts line */
    bool color;                  /**< use ANSI color codes */
    int32_t scale;               /**< the cell pitch in pixels; 0 derives it from the maze size */
    struct ms_pos terminal_size; /**< if set, the `auto` format omits a maze that would not fit */
    struct ms_run_config config; /**< the `seed` and `options` columns of results in CSV */
    bool heat_map;   /**< in an image, shade open cells by their distance from the start */
    bool show_costs; /**< add a `cost` column to a table of results */
    /** If set, ms_print_maze() writes in this format instead of the printer's own. */
    const struct ms_sample_format *like;
};

/** Prints records in one format, with buffering. After a write error, every later call fails with
 *  that error. */
struct ms_printer;

/** `format` comes from ms_format_at() or ms_format_find(). `options` may be NULL. */
MS_API enum ms_status ms_printer_open(const struct ms_format_info *format, struct ms_sink sink,
                                      const struct ms_print_options *options,
                                      struct ms_printer **printer, struct ms_error *error);

/** A graphical format draws the `count` results side by side. For other formats, this is the same
 *  as one call for each result. */
MS_API enum ms_status ms_print_results(struct ms_printer *printer, struct ms_maze_id maze_id,
                                       const struct ms_maze *maze, const struct ms_result *results,
                                       size_t count, struct ms_error *error);

/** Prints `event` as one line of a trace. The next call returns any error again, so an observer may
 * ignore the status. */
MS_API enum ms_status ms_print_event(struct ms_printer *printer, const struct ms_event *event,
                                     struct ms_error *error);

/** Prints `maze` so that it parses back to the same walls and endpoints. Fails with MS_BAD_ARGUMENT
 *  if the format cannot represent it. */
MS_API enum ms_status ms_print_maze(struct ms_printer *printer, const struct ms_maze *maze,
                                    struct ms_error *error);

MS_API enum ms_status ms_print_maze_stats(struct ms_printer *printer, struct ms_maze_id maze_id,
                                          const struct ms_maze *maze,
                                          const struct ms_maze_stats *stats,
                                          struct ms_error *error);

/** A format for studies prints either the rows or the summary, and ignores the other call. */
MS_API enum ms_status ms_print_row(struct ms_printer *printer, const struct ms_row *row,
                                   struct ms_error *error);
MS_API enum ms_status ms_print_summary(struct ms_printer *printer, const struct ms_summary *summary,
                                       struct ms_error *error);

MS_API enum ms_status ms_print_report(struct ms_printer *printer, const struct ms_report *report,
                                      struct ms_error *error);

/** Prints the result of validating the answer to the maze `maze_id`. With `show_names`, the record
 *  ends with the maze's name. */
MS_API enum ms_status ms_print_answer(struct ms_printer *printer, struct ms_maze_id maze_id,
                                      const struct ms_route_validation *validation,
                                      struct ms_error *error);

MS_API enum ms_status ms_printer_flush(struct ms_printer *printer, struct ms_error *error);

/** Flushes the printer, and frees it even if that fails. */
MS_API enum ms_status ms_printer_close(struct ms_printer *printer, struct ms_error *error);

#endif
