/* Builds the events of one run, maintains their cumulative counts, and sends them to an observer.
 */
#pragma once

#include "maze/maze.h"
#include "solve/core/explored.h"
#include <mazesolve/solve.h>

/* For each run, initialize the first three fields and the event's `algo`, `run` and `heading`. */
struct ms_event_emitter {
    struct ms_observer observer;
    const struct ms_maze *maze;
    const struct ms_solver *solver;
    struct ms_event event;     /* the most recent event */
    bool has_explicit_heading; /* if false, each step sets the heading */
};

/* The kind of cell that a step enters. */
enum ms_step_outcome { MS_STEP_NORMAL, MS_STEP_DEAD_END, MS_STEP_GOAL };

/* Emits the events for a step to `position`, or the start event if `move` is empty.
 * `advance_count` is the number of steps onto unvisited cells so far. */
void ms_emit_step(struct ms_event_emitter *emitter, struct ms_pos position, const char *move,
                  uint64_t advance_count, enum ms_step_outcome outcome);
void ms_emit_reset(struct ms_event_emitter *emitter);
void ms_emit_crash(struct ms_event_emitter *emitter, const char *move);
void ms_emit_replay(struct ms_event_emitter *emitter, enum ms_direction direction);

/* Emits a push, pop or store event if `record_count` has changed. */
MS_COLD void ms_emit_record_count(struct ms_event_emitter *emitter, size_t record_count);

/* Emits a color, text or wall event. `direction` is a wall's route letter, or empty. */
void ms_emit_annotation(struct ms_event_emitter *emitter, enum ms_event_kind kind,
                        struct ms_pos cell, const char *direction, const char *text);

/* The out-of-line part of ms_emit_search_event(). */
MS_COLD void ms_emit_search_event_slow(struct ms_event_emitter *emitter, enum ms_event_kind kind,
                                       size_t index, size_t frontier_size);

/* Emits a planner's search event for the cell at bitmap `index`, unless `emitter` is nullptr. */
MS_INLINE void ms_emit_search_event(struct ms_event_emitter *emitter, enum ms_event_kind kind,
                                    size_t index, size_t frontier_size) {
    if (MS_UNLIKELY(emitter)) ms_emit_search_event_slow(emitter, kind, index, frontier_size);
}

/* Emits a step for each move of a planner's route, and then the goal event. */
void ms_emit_route(struct ms_event_emitter *emitter, const char *moves);

/* Sets the heading of later events, for a robot that turns independently of its steps. */
static inline void ms_event_emitter_set_heading(struct ms_event_emitter *emitter,
                                                unsigned heading) {
    emitter->event.heading = heading;
    emitter->has_explicit_heading = true;
}
