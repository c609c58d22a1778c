/** Studies: statistics that compare several solvers over many mazes. */
#ifndef MAZESOLVE_STUDY_H
#define MAZESOLVE_STUDY_H

#include "generate.h"
#include "solve.h"

/** Identifies a maze by its source and its index in that source. */
struct ms_maze_id {
    const char *name; /**< a file name, "-" for standard input, or a class name; any bytes */
    uint64_t index;   /**< the 1-based index in the source */
};

/** The settings that determine a row, besides its maze, solver and run number. */
struct ms_run_config {
    uint64_t seed;
    const char *options; /**< such as "loops=0.1 max-steps=500"; NULL if both are unknown */
};

enum { MS_OPTIONS_SIZE = 1024 };

/** Appends each setting that is not the default to the string `options`, as its command-line option
 *  without the dashes. `recipe` or `solve_options` may be NULL. Size and seed are omitted. */
MS_API void ms_append_options(char options[MS_OPTIONS_SIZE], const struct ms_recipe *recipe,
                              const struct ms_solve_options *solve_options);

/** One run of one solver on one maze: a row of the CSV output. */
struct ms_row {
    struct ms_maze_id maze_id;
    int32_t rows, cols;
    const char *algo;
    unsigned run;
    enum ms_verdict verdict;
    struct ms_counts counts;
    int64_t microseconds;
    double score, cost; /**< as in ms_result */
    struct ms_run_config config;
    /** Whether more rows follow in the same study. */
    enum { MS_MORE_UNKNOWN, MS_MORE_YES, MS_MORE_NO } more;
    int64_t shortest_diagonals; /**< how many of the `counts.shortest` moves are diagonal */
};

/** A metric by which a study ranks solvers. Lower is better. */
struct ms_metric {
    const char *name;
    const char *title, *unit,
        *best_description; /**< display text, such as "Steps", "steps" and "the fewest steps" */
    bool spans_runs;       /**< a solver has one value for each maze, taken from its last run */
    bool counts_moves;     /**< the metric is comparable with the shortest route's length */
};

/** Returns the metric at `index`, or NULL if `index` is out of range. The first, "steps", is the
 *  default. */
MS_API const struct ms_metric *ms_metric_at(size_t index);

/** Finds a metric by name. The error lists the valid names. */
MS_API enum ms_status ms_metric_find(const char *name, const struct ms_metric **metric,
                                     struct ms_error *error);

/** The options of a study. All pointers must remain valid until the study is closed. The callbacks
 * may be NULL. They run on the caller's thread, while the solvers run on several threads. */
struct ms_study_options {
    const struct ms_algo *algos;
    size_t algo_count;
    struct ms_solve_options solve_options; /**< its `index` is set for each maze */
    unsigned jobs; /**< the number of threads; 0 means one per core. It does not affect results */

    /** Receives every row, in order. Any status but MS_OK ends the study with that status. */
    enum ms_status (*on_row)(void *context, const struct ms_row *row, struct ms_error *error);
    /** Is called for each run that gave up, before `on_row` gets its row. A program that cannot
     *  start makes the study fail instead. */
    void (*on_give_up)(void *context, const struct ms_row *row, const char *reason);
    void (*on_progress)(void *context, uint64_t mazes_done);
    void *context;

    /** NULL selects the default. MS_ALL_RUNS requires a metric with `spans_runs`. */
    const struct ms_metric *metric;
    /** The options that the mazes were parsed with, for the rows' `options`; may be NULL. */
    const char *read_options_text;
};

/** The statistics of one solver's run number `run`, or all its runs if that is 0, over a group of
 *  mazes. They cover the solved runs, and are NaN where there are too few. Percentiles are exact
 *  below 8192, and within 0.03% above. */
struct ms_series {
    const char *algo;
    unsigned run;
    uint64_t solved, gave_up;
    double mean,
        margin; /**< the metric's mean, and the half-width of its 95% confidence interval */
    double p5, p25, median, p75, p95, max;
    double ratio_to_shortest; /**< the metric's sum divided by its sum for the shortest routes */
    double stored;            /**< the mean of the count `stored` */
    const char *label; /**< `algo` for tables: a long name loses its common prefix and suffix */
};

/** A paired comparison of the two series with the lowest means for one run number, among the
 *  solvers that solved every solvable maze. */
struct ms_paired_comparison {
    const struct ms_series *winner, *runner_up; /**< either may be NULL */
    unsigned run;
    double mean_difference; /**< the mean paired difference */
    double margin;          /**< the half-width of its 95% confidence interval */
    bool is_significant;    /**< `mean_difference` exceeds `margin` */
};

/** A group of mazes: one class at one size, one multi-maze file, or all single-maze files. */
struct ms_group {
    const char *name;
    int32_t rows, cols; /**< the maze dimensions; 0 if they vary within the group */
    uint64_t maze_count, solvable_count;
    double shortest; /**< the mean length of the shortest routes */
    const struct ms_series *series;
    size_t series_count;
    const struct ms_paired_comparison
        *comparisons; /**< one comparison for each run number shared by several solvers */
    size_t comparison_count;
    const struct ms_metric *metric;
};

struct ms_summary {
    const struct ms_group *groups;
    size_t group_count;
};

/** An opaque study. Its memory use is independent of the maze count. After a call fails, the only
 * valid operation is to close it. */
struct ms_study;

/** For a study that only merges CSV files, set `algo_count` to 0. */
MS_API enum ms_status ms_study_open(const struct ms_study_options *options, struct ms_study **study,
                                    struct ms_error *error);

/** Adds the mazes of `recipe` with indexes `skip` + 1 to `skip` + `count`. */
MS_API enum ms_status ms_study_add_class(struct ms_study *study, const struct ms_recipe *recipe,
                                         uint64_t skip, uint64_t count, struct ms_error *error);

/** Takes ownership of `maze`, even on failure. It is solved later, so `maze_id.name` must outlive
 *  the study. */
MS_API enum ms_status ms_study_add_maze(struct ms_study *study, struct ms_maze_id maze_id,
                                        struct ms_maze *maze, struct ms_error *error);

/** Adds the CSV rows read from `fd`. The file's `name` must outlive the study, and an error's line
 *  and column refer to that file. Fails if rows with different seeds or options would be
 * aggregated.
 */
MS_API enum ms_status ms_study_merge(struct ms_study *study, const char *name, int fd,
                                     struct ms_error *error);

/** Fails, naming the file, if the merged files have a duplicate or missing maze index. Unless
 * `count` is 0, each class must have exactly the mazes `skip` + 1 to `skip` + `count`. */
MS_API enum ms_status ms_study_check_parts(struct ms_study *study, uint64_t skip, uint64_t count,
                                           struct ms_error *error);

/** Solves the queued mazes and computes `summary`, which is valid until the study is closed. Call
 *  it once. */
MS_API enum ms_status ms_study_finish(struct ms_study *study, struct ms_summary *summary,
                                      struct ms_error *error);

MS_API void ms_study_close(struct ms_study *study);

#endif
