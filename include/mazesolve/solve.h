/** Solvers, and trials: the runs of one solver on one maze. */
#ifndef MAZESOLVE_SOLVE_H
#define MAZESOLVE_SOLVE_H

#include "explorer.h"

/** A planner's input and output. The start is open and is not a goal, and some goal is open. */
struct ms_plan;

/** Returns the maze to solve. */
MS_API const struct ms_maze *ms_plan_maze(const struct ms_plan *plan);

/** Returns the solver's `memory_size` bytes. They are preserved when only the endpoints change. */
MS_API void *ms_plan_get_memory(const struct ms_plan *plan);

/** Sets the route to `moves`, a string of U, D, L and R. If that is not a valid route to a goal,
 *  the run's verdict is MS_GAVE_UP. */
MS_API enum ms_status ms_plan_set_route(struct ms_plan *plan, const char *moves);

/** Sets the result's `visited` and `stored` counts. Either may be MS_NO_COUNT. */
MS_API void ms_plan_set_counts(struct ms_plan *plan, int64_t examined, int64_t stored);

/** How a planner treats cell weights and turn costs. */
enum ms_cost_policy {
    MS_COSTS_IGNORED,   /**< the search ignores them, but the route's cost includes them */
    MS_COSTS_MINIMIZED, /**< the search minimizes the total cost */
    MS_COSTS_MMS,       /**< the search uses the mms simulator's cost model, and rejects others */
};

/** The library's internal interface for running one kind of solver. */
struct ms_solver_kind;

/** A solver's description and callbacks. Set exactly one of `explore`, `navigate` and `plan`. */
struct ms_solver {
    const char *name, *summary;
    bool takes_order;          /**< accepts NAME:ORDER, which controls ms_robot_choose() */
    const char *default_order; /**< NULL means "udlr" */
    const char *const
        *variants;       /**< NULL-terminated values for NAME:VARIANT, if `takes_order` is false */
    bool may_give_up;    /**< can fail on a maze that has a route */
    bool may_not_finish; /**< gets a step limit even if `max_steps` is 0 */
    bool has_stack;      /**< pushes and pops its records */
    bool moves_diagonally; /**< supports the `diagonal` option */
    bool is_program;       /**< is an external program; see program.h */
    bool prints_route;     /**< was created by ms_route_program_create() */
    unsigned default_runs; /**< 0 means 1 */

    /** Runs an explorer that has no access to its position. */
    enum ms_ending (*explore)(struct ms_robot *robot, void *memory);
    /** Runs an explorer that can query its position and the goals through `locator`. */
    enum ms_ending (*navigate)(struct ms_robot *robot, const struct ms_locator *locator,
                               void *memory);
    /** Runs a planner, which reads the whole maze. Returns MS_OK, even if there is no route, or
     *  MS_NO_MEMORY. */
    enum ms_status (*plan)(struct ms_plan *plan);

    /** The size of `memory`, which is zeroed for each maze and preserved between runs. */
    size_t memory_size;
    /** Optional destructor for the contents of `memory`, called after the last run on a maze. */
    void (*forget)(void *memory);

    /** Gives an explorer a call stack large enough for one small frame per cell. */
    bool is_recursive;
    /** The solver determines the run count under MS_ALL_RUNS. Only ms_program_create() sets it. */
    bool chooses_runs;
    /** The default step limit per cell if `may_not_finish` is set; 0 means 1000. */
    unsigned steps_per_cell;
    enum ms_cost_policy costs;
    const char *records;    /**< a display label for its records, such as "Call stack"; or NULL */
    bool records_are_cells; /**< each record refers to the cell where it was created; implied by
                                 `has_stack` */
    /** Must be NULL in a user-defined solver. An external program sets it instead of a callback. */
    const struct ms_solver_kind *kind;
};

/** Returns the built-in solver at `index`, or NULL if `index` is out of range. */
MS_API const struct ms_solver *ms_solver_at(size_t index);

/** A solver with its order or variant. For a user-defined solver, set only `solver`. */
struct ms_algo {
    const struct ms_solver *solver;
    char variant[16];
};

/** Parses `text` as NAME[:ORDER] of a built-in solver. The error lists the valid names. */
MS_API enum ms_status ms_algo_parse(const char *text, struct ms_algo *algo, struct ms_error *error);

enum ms_event_kind {
    MS_EVENT_START,
    MS_EVENT_ADVANCE,   /**< a step onto an unvisited cell */
    MS_EVENT_BACKTRACK, /**< a step onto a visited cell */
    MS_EVENT_DEAD_END,  /**< the newly visited cell has no unvisited exit */
    MS_EVENT_PUSH,
    MS_EVENT_POP,
    MS_EVENT_STORE,  /**< a solver without a stack added records */
    MS_EVENT_REPLAY, /**< the next exit was read from the solver's memory */
    MS_EVENT_GOAL,
    MS_EVENT_RESET, /**< an external program's robot was reset to the start */
    MS_EVENT_CRASH, /**< a move hit a wall */

    /* A planner's search. These events occur between MS_EVENT_START and the first step. */
    MS_EVENT_EXPAND,   /**< `cell` is expanded */
    MS_EVENT_FILL,     /**< `cell` is filled as a dead end */
    MS_EVENT_FRONTIER, /**< `cell` is added to the frontier */

    /* An external program's annotations of `cell`. An empty `text` clears the annotation, and a
     * row of -1 selects every cell. */
    MS_EVENT_COLOR, /**< `text` is an mms color letter */
    MS_EVENT_TEXT,
    MS_EVENT_WALL, /**< `move` is the wall's direction; `text` is the same as n, e, s or w */
};

/** Returns the name of `kind` in a trace: "start", "advance", "dead-end" and so on. */
MS_API const char *ms_get_event_name(enum ms_event_kind kind);

/** One step or decision of a run. The counts are cumulative within the run. */
struct ms_event {
    enum ms_event_kind kind;
    const char *algo;
    unsigned run;
    struct ms_pos position; /**< the robot's position after the event */
    char move[3]; /**< the direction of a step, crash or replay, in route letters; else empty */
    int64_t steps, backtracks, visited, stored; /**< `stored` is the current record count */
    struct ms_pos cell;                         /**< the affected cell; by default the robot's */
    const char *text; /**< an annotation's value, in printable ASCII; otherwise NULL */
    unsigned heading; /**< the robot's heading, in eighths of a turn clockwise from up */
    int64_t examined, crashes;
};

/** A callback that receives each event as it occurs. A planner emits its search events, if it has
 *  any, and then the steps of its route. */
struct ms_observer {
    void (*notify)(void *context, const struct ms_event *event);
    void *context;
};

/** A value for `runs`: an external program runs until it exits or times out, at most
 *  MS_MAX_PROGRAM_RUNS times. Other solvers use their default run count. */
#define MS_ALL_RUNS (~0U)
#define MS_MAX_PROGRAM_RUNS 50

/** The actions that can be forbidden: four queries, and moving into a wall. */
enum ms_rule { MS_RULE_POSITION, MS_RULE_GOAL, MS_RULE_VISITED, MS_RULE_SIZE, MS_RULE_CRASHES };

/** A bit set of rules, with bit `1 << rule` for each member. */
typedef unsigned ms_rules;

/** Returns "position", "goal" and so on, or NULL if `rule` is out of range. */
MS_API const char *ms_get_rule_name(size_t rule);

/** Adds the rule called `name` to `forbidden`. The error lists the valid names. */
MS_API enum ms_status ms_add_forbidden_rule(const char *name, ms_rules *forbidden,
                                            struct ms_error *error);

/** The options of a trial. A zero-initialized struct selects the defaults. */
struct ms_solve_options {
    uint64_t seed, index; /**< the two values that determine every random choice */
    uint64_t max_steps; /**< the step limit per run; 0 means none, unless `may_not_finish` is set */
    unsigned runs;      /**< the run count; 0 selects the solver's default */
    bool timed;         /**< measure `microseconds` */
    bool diagonal;      /**< allow a diagonal move if both cells beside it are open */
    bool keep_explored; /**< store the explored cells in the result, for rendering */
    struct ms_observer observer;
    bool keep_explored_on_giving_up; /**< `keep_explored` for MS_GAVE_UP results only */
    ms_rules forbidden;              /**< a violation ends the run with MS_GAVE_UP */
    bool reset_at_goal;              /**< reset an external program to the start between runs */

    bool report_cost; /**< compute `cost` even without weights or a `turn_cost` */
    bool has_facing;  /**< if false, the first turn costs nothing, and a mouse starts facing up */
    enum ms_direction facing;
    double turn_cost;  /**< the cost of each quarter turn */
    bool record;       /**< store a recording in each result, for an HTML page or an animation */
    bool cuts_corners; /**< with `diagonal`, allow a diagonal move even between walls */
};

enum ms_verdict { MS_SOLVED, MS_UNSOLVABLE, MS_GAVE_UP };

/** Returns "solved", "unsolvable" or "gave-up". */
MS_API const char *ms_get_verdict_name(enum ms_verdict verdict);

/** The value of a count that does not apply. */
#define MS_NO_COUNT (-1)

/** The statistics of one run. */
struct ms_counts {
    int64_t length;     /**< moves in the route, which never visits a cell twice */
    int64_t steps;      /**< moves made, including those that are not in the route */
    int64_t backtracks; /**< steps onto a cell already visited in this run */
    int64_t visited;    /**< distinct cells visited; for a planner, cells examined */
    int64_t turns;      /**< quarter turns between steps */
    int64_t stored;     /**< the maximum number of records stored at once */
    int64_t shortest;   /**< the length of a shortest route, if it is known */
    int64_t diagonals;  /**< diagonal moves in the route */
    int64_t crashes;    /**< moves into a wall */
    int64_t total;      /**< steps in all runs so far, including a program's return trips */
};

/** Returns the route's Euclidean length: a diagonal move counts as the square root of 2. */
static inline double ms_cost(const struct ms_counts *counts) {
    return (double)counts->length + (double)counts->diagonals * 0.41421356237309505;
}

/** Why a run stopped without a solution, or why an external program stopped after one. */
enum ms_stop_reason {
    MS_STOP_NONE,
    MS_STOP_NO_ROUTE, /**< the verdict is MS_UNSOLVABLE */
    MS_STOP_GAVE_UP,  /**< the solver stopped by itself; `reason` is its own text, or empty */
    MS_STOP_STEP_LIMIT,
    MS_STOP_CRASH,         /**< an explorer moved into a wall */
    MS_STOP_INVALID_ROUTE, /**< ms_plan_set_route() rejected the route */

    /* Violations of the `forbidden` rules. */
    MS_STOP_FORBIDDEN_POSITION,
    MS_STOP_FORBIDDEN_GOAL,
    MS_STOP_FORBIDDEN_VISITED,
    MS_STOP_FORBIDDEN_SIZE,
    MS_STOP_FORBIDDEN_CRASH,
    MS_STOP_FORBIDDEN_PLANNER, /**< a planner reads the whole maze, and some query is forbidden */

    /* An external program terminated. `reason` ends with its last error line, if there is one. */
    MS_STOP_EXITED,
    MS_STOP_SIGNALED,
    MS_STOP_OUTPUT_CLOSED,

    /* An external program took no step within the timeout. */
    MS_STOP_NO_OUTPUT,       /**< the program sent no line */
    MS_STOP_OUTPUT_STALLED,  /**< the program stopped sending lines */
    MS_STOP_INCOMPLETE_LINE, /**< the output stopped before a newline */
    MS_STOP_STEP_TIMEOUT,    /**< the program sent commands, but took no step */
    MS_STOP_STEP_TIMEOUT_AFTER_CRASH,
    MS_STOP_STEP_TIMEOUT_AFTER_UNKNOWN_COMMAND,

    /* An external program sent the maximum number of lines without taking a step. */
    MS_STOP_LINE_LIMIT,
    MS_STOP_LINE_LIMIT_AFTER_CRASH,
    MS_STOP_LINE_LIMIT_AFTER_UNKNOWN_COMMAND,

    /* Other reasons to terminate an external program. */
    MS_STOP_LINE_TOO_LONG,
    MS_STOP_UNREAD_REPLIES,
    MS_STOP_RUN_TIMEOUT,
    MS_STOP_RETURN_STEP_LIMIT, /**< the return to the start exceeded the step limit */
    MS_STOP_RUN_LIMIT,         /**< the program completed MS_MAX_PROGRAM_RUNS runs */
    MS_STOP_EARLIER_RUN_FAILED,

    /* The failures of a program that prints a route. */
    MS_STOP_ANSWER_TIMEOUT,
    MS_STOP_OUTPUT_LIMIT,
    MS_STOP_UNPARSABLE_ANSWER,
    MS_STOP_WRONG_ANSWER,   /**< an invalid route, or a wrong length */
    MS_STOP_FALSE_NO_ROUTE, /**< the answer reports no route for a solvable maze */
    MS_STOP_NOT_SHORTEST,
};

/** The failures of an external program that are likely to recur on other mazes. */
enum ms_process_failure {
    MS_PROCESS_FAILURE_NONE,
    /** The program exited before its first command, or the shell could not execute it. */
    MS_PROCESS_FAILURE_STARTUP_EXIT,
    MS_PROCESS_FAILURE_STARTUP_TIMEOUT, /**< a timeout before the first command */
    MS_PROCESS_FAILURE_TIMEOUT, /**< a timeout after the first command, or before the answer */
};

/** The limits of the `record` option: cells in the maze, and steps in a run. */
#define MS_MAX_RECORDED_CELLS (1 << 22)
#define MS_MAX_RECORDED_STEPS 4000000

/** A recording of a run, for playback. */
struct ms_recording;

/** The maximum length of a solver name, and the buffer size for a name with its variant. */
enum { MS_MAX_NAME_LENGTH = 1000, MS_NAME_SIZE = 1024 };

/** The buffer size of a result's `reason`. */
enum { MS_REASON_SIZE = 200 };

/** The result of one run. */
struct ms_result {
    char algo[MS_NAME_SIZE]; /**< NAME[:ORDER] */
    unsigned run;            /**< the 1-based run number */
    unsigned runs;           /**< the trial's run count, or 0 while that is unknown */
    enum ms_verdict verdict;
    enum ms_direction facing; /**< a mouse's initial heading */
    enum ms_stop_reason stop_reason;
    char reason[MS_REASON_SIZE]; /**< a description of `stop_reason`; may be empty */
    /** The route in U, D, L and R, with pairs such as dr for diagonals; NULL unless solved. */
    char *moves;
    struct ms_counts counts;
    int64_t microseconds;
    double score;              /**< an explorer's mms v1.2.0 score over the runs so far; or NaN */
    uint64_t *explored;        /**< the explored cells, for the printer; NULL if not stored */
    struct ms_pos start, goal; /**< `goal` is the goal that was reached, or else the first */
    struct ms_pos end;         /**< the robot's final position */
    enum ms_process_failure process_failure;
    bool is_program; /**< the solver is an external program */
    /** The last lines of a terminated program's standard error, if there are several; or NULL. */
    char *log;
    double cost; /**< the cost of the steps, if there are weights or turn costs; otherwise NaN */
    /** For a diagonal run between thin walls, one digit per half-step: its heading in eighths of a
     *  turn, clockwise from up. Otherwise NULL. */
    char *half_steps;
    /** The recording, for the printer. With `keep_explored` but not `record`, it contains only an
     *  external program's final annotations. */
    struct ms_recording *recording;
    /** If a program that prints a route gave up: the content of its maze file, and its standard
     *  output with '?' for each NUL. Otherwise NULL. */
    char *program_input, *program_output;
    size_t program_input_size; /**< the size of `program_input` in bytes, which may include NULs */
};

/** Frees the memory that `result` owns, but not `result` itself. */
MS_API void ms_result_free(struct ms_result *result);

/** Fails if the solver is malformed or does not support `options`, which may be NULL. */
MS_API enum ms_status ms_algo_check(const struct ms_algo *algo,
                                    const struct ms_solve_options *options, struct ms_error *error);

/** One solver's runs on one maze. The maze must outlive the trial. */
struct ms_trial;

/** Creates a trial. `options` may be NULL. */
MS_API enum ms_status ms_trial_open(const struct ms_maze *maze, const struct ms_algo *algo,
                                    const struct ms_solve_options *options, struct ms_trial **trial,
                                    struct ms_error *error);

/** Performs the next run, or returns MS_END after the last. An unsolvable maze returns MS_OK with
 *  the verdict MS_UNSOLVABLE. After MS_OK the caller frees `result`; otherwise it owns nothing. */
MS_API enum ms_status ms_trial_run(struct ms_trial *trial, struct ms_result *result,
                                   struct ms_error *error);

/** Restarts the runs with the endpoints `start` and `goal`, and preserves a planner's preprocessed
 *  data. The maze is not modified. `index` replaces the options' index. On failure the trial is
 *  unchanged. */
MS_API enum ms_status ms_trial_aim(struct ms_trial *trial, struct ms_pos start, struct ms_pos goal,
                                   uint64_t index, struct ms_error *error);

/** Frees `trial`, which may be NULL. */
MS_API void ms_trial_close(struct ms_trial *trial);

/** Performs the first run of `algo`, NAME[:ORDER], with seed 1, index 1 and default options. */
MS_API enum ms_status ms_solve(const struct ms_maze *maze, const char *algo,
                               struct ms_result *result, struct ms_error *error);

#endif
