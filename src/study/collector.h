/* Receives a study's rows in order, and passes them to the accumulator and the row callback. */
#pragma once

#include "study/accumulator.h"

struct ms_collector {
    struct ms_study_options options;
    struct ms_accumulator accumulator;
    uint64_t maze_count;

    /* Each row is passed to the callback when the next row arrives, so that the final row can be
     * flagged. */
    struct ms_row pending_row; /* its `algo` is nullptr if there is none */
    MS_ARRAY(char) pending_name;
    char pending_options[MS_OPTIONS_SIZE];
};

/* Adds the `count` rows of one maze. `is_class` is true if it was generated, not read. */
enum ms_status ms_collector_add_maze(struct ms_collector *collector, const struct ms_row *rows,
                                     size_t count, bool is_class, struct ms_error *error);

/* Emits the last row, and computes `summary`, which points into the collector. */
enum ms_status ms_collector_finish(struct ms_collector *collector, struct ms_summary *summary,
                                   struct ms_error *error);

void ms_collector_free(struct ms_collector *collector);
