/* Aggregates a study's rows, one maze at a time, into totals for each group and series. A group is
 * a set of mazes. A series is one run number of a solver, or all its runs if the metric spans them.
 * The functions that return bool return false if memory runs out. */
#pragma once

#include "study/sample.h"
#include "util/error.h"
#include <mazesolve/study.h>

/* Bounds the stack and merge buffers that hold the rows of one maze. */
constexpr int MS_MAX_ROWS_PER_MAZE = 512;

/* A solver, and the run numbers that it may have on a maze. Its rows are consecutive, by run. */
struct ms_solver_entry {
    char algo[MS_NAME_SIZE];
    unsigned first_run, last_run;
    size_t first_series_index;
    char label[MS_NAME_SIZE]; /* set by ms_accumulator_summarize() */
};

struct ms_series_key {
    size_t solver_index;
    unsigned run; /* 0 for all runs */
};

struct ms_series_totals {
    struct ms_sample values; /* the metric's values in solved runs */
    uint64_t solved_count, gave_up_count, stored_count;
    ms_uint128 stored_sum;
    ms_uint128 shortest_sum;  /* the sum of the metric's values for the shortest routes */
    bool is_shortest_unknown; /* true if a maze in `values` has no known shortest route */
};

struct ms_group_totals {
    char *name;
    bool is_class;
    bool is_pool;       /* the group aggregates all single-maze files */
    int32_t rows, cols; /* 0 if the mazes differ in size */
    uint64_t maze_count, solvable_count, shortest_count;
    ms_uint128 shortest_sum; /* the sum of the lengths, times MS_LENGTH_SCALE */
    struct ms_series_totals *series;
    /* A lower triangular matrix, for paired comparisons: for two series with the same run number,
     * the sum of the products of their values on the mazes that both solved. */
    ms_uint128 *product_sums;
};

/* Zero-initialize it. Set `metric` and add the solvers before the first maze. */
struct ms_accumulator {
    const struct ms_metric *metric;
    MS_ARRAY(struct ms_solver_entry) solvers;
    MS_ARRAY(struct ms_series_key) series_keys;
    size_t max_rows_per_maze;
    MS_ARRAY(struct ms_group_totals) groups;
    size_t last_group_index; /* the search for a maze's group starts here */

    /* A file's first maze is deferred, since its group depends on whether the file has more. */
    struct ms_row *deferred_rows;
    size_t deferred_count;
    char *deferred_name; /* nullptr if no maze is deferred */

    /* The storage of the summary. */
    MS_ARRAY(struct ms_group) summary_groups;
    MS_ARRAY(struct ms_series) summary_series;
    MS_ARRAY(struct ms_paired_comparison) summary_comparisons;
};

enum ms_status ms_accumulator_add_solver(struct ms_accumulator *accumulator, const char *algo,
                                         unsigned first_run, unsigned last_run,
                                         struct ms_error *error);

/* Adds the `count` rows of one maze. Each row's `algo` must point to that of its solver entry. */
[[nodiscard]] bool ms_accumulator_add_maze(struct ms_accumulator *accumulator,
                                           const struct ms_row *rows, size_t count, bool is_class);

/* Adds the deferred maze, if there is one. */
[[nodiscard]] bool ms_accumulator_flush(struct ms_accumulator *accumulator);

/* Flushes, and computes `summary`, which points into the accumulator. */
[[nodiscard]] bool ms_accumulator_summarize(struct ms_accumulator *accumulator,
                                            struct ms_summary *summary);

void ms_accumulator_free(struct ms_accumulator *accumulator);
