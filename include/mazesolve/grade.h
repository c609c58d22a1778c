/** Grading solvers: runs them on test suites of mazes, and shrinks each failure. */
#ifndef MAZESOLVE_GRADE_H
#define MAZESOLVE_GRADE_H

#include "study.h"

/** The maximum number of mazes in one grading. */
#define MS_MAX_GRADED_MAZES 100000

/** A named category of test mazes. The command calls it a trial. */
struct ms_test_suite {
    const char *name, *summary;
};

/** Returns the built-in test suite at `index`, or NULL if `index` is out of range. */
MS_API const struct ms_test_suite *ms_get_test_suite(size_t index);

/** The options of a grading. All pointers must remain valid until the grading is closed. */
struct ms_grading_options {
    const struct ms_algo *algos;
    size_t algo_count;
    /** `seed` also seeds maze generation. If `max_steps` is 0, the step limit is 100 plus 20 per
     * floor cell. */
    struct ms_solve_options solve_options;
    unsigned jobs; /**< the thread count; 0 means one per core. It does not affect results */
    /** May be NULL. Called on the caller's thread. Shrinking begins once `done` equals `total`. */
    void (*on_progress)(void *context, uint64_t done, uint64_t total);
    void *context;
};

struct ms_failure {
    /** The shrunk maze. NULL if the program failed before its first command. */
    struct ms_maze *maze;
    struct ms_maze_id maze_id; /**< identifies the original maze, before shrinking */
    struct ms_result result;   /**< the result of the failed run */
    char *headings;      /**< the failed run's last move from each cell, or 0; in row-major order */
    int64_t floor_count; /**< the number of reachable cells */
    uint64_t max_steps;  /**< the step limit that reproduces the failure; 0 if any limit does */
    bool is_repeatable;  /**< true if a rerun failed with the same moves */
    bool is_budget_exhausted;
    const char *file; /**< the path of the saved `maze`, set by the caller; NULL by default */
};

/** Pass counts and step ratios. A ratio is the sum of the steps divided by the sum of the shortest
 *  lengths, over the mazes passed; NaN if there are none.
 */
struct ms_test_stats {
    uint64_t maze_count, tried_count, passed_count;
    double ratio, second_ratio; /**< the step ratios of the first and second runs */
    double gain;                /**< the fraction of the first run's steps that the second saved */
    double seconds;             /**< the total wall time of the tested mazes, excluding shrinking */
};

/** The result of one solver in one test suite. */
struct ms_suite_result {
    struct ms_test_stats stats;
    struct ms_failure *failure; /**< NULL if the solver passed every maze */
};

struct ms_grade {
    char name[MS_NAME_SIZE];
    char label[MS_NAME_SIZE]; /**< the name in tables; a long name omits the text common to all
                                 names */
    const struct ms_algo *algo;
    const struct ms_suite_result *suite_results; /**< one result for each test suite */
    size_t passed_suite_count;
    struct ms_test_stats stats; /**< the statistics aggregated over all test suites */
};

struct ms_report {
    const struct ms_test_suite *suites;
    size_t suite_count;
    const struct ms_grade *grades;
    size_t grade_count;
    struct ms_solve_options solve_options;
};

/** An opaque grading. After a call fails, the only valid operation is to close it. */
struct ms_grading;

MS_API enum ms_status ms_grading_open(const struct ms_grading_options *options,
                                      struct ms_grading **grading, struct ms_error *error);

/** Adds every built-in test suite, with `count` mazes each in order of increasing size. The suite
 * "no-route" applies only to programs that print a route. If the solvers include such programs,
 * every maze is adapted to the format of the first, and a suite that the format cannot represent is
 * omitted. */
MS_API enum ms_status ms_grading_add_builtin_suites(struct ms_grading *grading, uint64_t count,
                                                    struct ms_error *error);

/** Adds a test suite of the first `count` solvable mazes of `recipe`. If `scales_size` is true and
 * the class supports small sizes, the mazes are nearly square and their row count increases up to
 * `recipe->rows`. */
MS_API enum ms_status ms_grading_add_class(struct ms_grading *grading,
                                           const struct ms_recipe *recipe, uint64_t count,
                                           bool scales_size, struct ms_error *error);

/** Adds `maze` to the test suite "files", and takes ownership of it even on failure. `origin.name`
 * must outlive `grading`. Returns MS_BAD_INPUT if `maze` has no route and no solver prints routes;
 * `grading` then remains usable. */
MS_API enum ms_status ms_grading_add_maze(struct ms_grading *grading, struct ms_maze_id origin,
                                          struct ms_maze *maze, struct ms_error *error);

/** Runs the solvers, and shrinks their failures. A program that cannot start, or times out three
 * consecutive times, is not run again. Call this function once. `report` is valid until `grading`
 * is closed. */
MS_API enum ms_status ms_grading_finish(struct ms_grading *grading, struct ms_report *report,
                                        struct ms_error *error);

MS_API void ms_grading_close(struct ms_grading *grading);

#endif
