/* An observer that applies a trial's events to a display state, and stores each run's recording in
 * its result. It forwards every event to the caller's observer. */
#pragma once

#include "solve/core/solver_kind.h"
#include <mazesolve/stage.h>

/* Zero-initialize it. */
struct ms_recorder {
    struct ms_display_state
        *display; /* nullptr until the first run; annotations persist between runs */
    struct ms_observer next;
    bool records_history; /* if false, only the final state of a run is stored */
    bool has_events;      /* in the current run */
};

/* Prepares for a run, and replaces `*observer` with one that records and then forwards to it. */
enum ms_status ms_recorder_begin_run(struct ms_recorder *recorder,
                                     const struct ms_run_context *context,
                                     struct ms_observer *observer, struct ms_error *error);

/* Transfers the run's recording to `result`. Fails if it exceeds the limits. */
enum ms_status ms_recorder_end_run(struct ms_recorder *recorder, struct ms_result *result,
                                   struct ms_error *error);

/* Frees the display state. The recorder can then be reused. */
void ms_recorder_clear(struct ms_recorder *recorder);
