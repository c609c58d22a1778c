/* The interface between a trial and each kind of solver: planner, explorer or external program. */
#pragma once

#include "solve/core/event_emitter.h"
#include "solve/core/order.h"
#include "solve/core/score.h"
#include "util/random.h"

/* The state that accumulates over the runs between one pair of endpoints. */
struct ms_run_history {
    struct ms_random random;
    struct ms_score score;
    int64_t total_steps;
    /* A rule violation in any run so far. It also fails later runs, because the solver may have
     * stored the forbidden information. */
    enum ms_stop_reason violation;
};

/* The input of a run. The start and at least one goal of the maze are open. */
struct ms_run_context {
    const struct ms_maze *maze;
    struct ms_algo algo;
    struct ms_solve_options options; /* with the defaults of `runs` and `max_steps` resolved */
    struct ms_order order;
    struct ms_event_emitter *emitter; /* nullptr if there is no observer */
    void *memory;                     /* the solver's `memory_size` bytes */
    struct ms_run_history history;
};

struct ms_solver_kind {
    /* Performs one run and updates `result`, which the trial initializes as MS_UNSOLVABLE and frees
     * on failure. If `result->runs` is 0, the function sets it in the last run. */
    enum ms_status (*run)(struct ms_run_context *context, struct ms_result *result,
                          struct ms_error *error);
    /* Optional. Sets *adapted to a new maze: the closest to `maze` that the input format of
     * `solver` can represent. Returns MS_BAD_ARGUMENT if there is none. */
    enum ms_status (*adapt_maze)(const struct ms_solver *solver, const struct ms_maze *maze,
                                 struct ms_maze **adapted, struct ms_error *error);
    double default_score;   /* the result's score if `run` is skipped or does not set it */
    bool reuses_memory;     /* `memory` stays valid when the endpoints change */
    bool emits_annotations; /* `keep_explored` requires a recorder for the annotations */
};

/* Sets the result's `stop_reason`, and its `reason` to a printable copy of `text`. */
static inline void ms_result_set_stop_reason(struct ms_result *result, enum ms_stop_reason reason,
                                             const char *text) {
    result->stop_reason = reason;
    ms_sanitize_text(result->reason, sizeof result->reason, text);
}
