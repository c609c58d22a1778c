#include "solve/core/event_emitter.h"

#include "maze/heading.h"
#include <string.h>

const char *ms_get_event_name(enum ms_event_kind kind) {
    static const char *const names[] = {
        "start", "advance", "backtrack", "dead-end", "push",     "pop",   "store", "replay", "goal",
        "reset", "crash",   "expand",    "fill",     "frontier", "color", "text",  "wall"};
    return names[kind];
}

static void emit_cell_event(struct ms_event_emitter *emitter, enum ms_event_kind kind,
                            struct ms_pos cell, const char *move) {
    emitter->event.kind = kind;
    emitter->event.cell = cell;
    stpcpy(emitter->event.move, move);
    emitter->observer.notify(emitter->observer.context, &emitter->event);
}

static void emit_robot_event(struct ms_event_emitter *emitter, enum ms_event_kind kind,
                             const char *move) {
    emit_cell_event(emitter, kind, emitter->event.position, move);
}

void ms_emit_step(struct ms_event_emitter *emitter, struct ms_pos position, const char *move,
                  uint64_t advance_count, enum ms_step_outcome outcome) {
    struct ms_event *event = &emitter->event;
    const bool has_moved = *move, is_new = (int64_t)advance_count == event->visited;
    if (has_moved && !emitter->has_explicit_heading)
        event->heading = ms_get_heading_to(event->position, position);
    event->position = position;
    event->steps += has_moved;
    event->backtracks += !is_new;
    event->visited += is_new;
    emit_robot_event(emitter,
                     !has_moved ? MS_EVENT_START
                     : is_new   ? MS_EVENT_ADVANCE
                                : MS_EVENT_BACKTRACK,
                     move);
    if (outcome == MS_STEP_GOAL) emit_robot_event(emitter, MS_EVENT_GOAL, "");
    if (outcome == MS_STEP_DEAD_END && is_new) emit_robot_event(emitter, MS_EVENT_DEAD_END, "");
}

void ms_emit_reset(struct ms_event_emitter *emitter) {
    emitter->event.position = emitter->maze->start;
    emit_robot_event(emitter, MS_EVENT_RESET, "");
}

void ms_emit_crash(struct ms_event_emitter *emitter, const char *move) {
    emitter->event.crashes++;
    emit_robot_event(emitter, MS_EVENT_CRASH, move);
}

void ms_emit_replay(struct ms_event_emitter *emitter, enum ms_direction direction) {
    emit_robot_event(emitter, MS_EVENT_REPLAY, (char[]){ms_direction_to_letter(direction), '\0'});
}

void ms_emit_record_count(struct ms_event_emitter *emitter, size_t record_count) {
    const int64_t change = (int64_t)record_count - emitter->event.stored;
    if (!change || emitter->event.kind == MS_EVENT_GOAL) return;
    emitter->event.stored = (int64_t)record_count;
    const bool is_push = emitter->solver->has_stack && change == 1;
    emit_robot_event(emitter,
                     change < 0 ? MS_EVENT_POP
                     : is_push  ? MS_EVENT_PUSH
                                : MS_EVENT_STORE,
                     "");
}

void ms_emit_annotation(struct ms_event_emitter *emitter, enum ms_event_kind kind,
                        struct ms_pos cell, const char *direction, const char *text) {
    emitter->event.text = text;
    emit_cell_event(emitter, kind, cell, direction);
    emitter->event.text = nullptr;
}

void ms_emit_search_event_slow(struct ms_event_emitter *emitter, enum ms_event_kind kind,
                               size_t index, size_t frontier_size) {
    emitter->event.examined += kind != MS_EVENT_FRONTIER;
    emitter->event.stored = (int64_t)frontier_size;
    emit_cell_event(emitter, kind, ms_maze_get_cell_at(emitter->maze, index), "");
}

void ms_emit_route(struct ms_event_emitter *emitter, const char *moves) {
    struct ms_pos position = emitter->maze->start;
    for (uint64_t advance_count = 1; *moves; advance_count++) {
        const struct ms_pos previous = position;
        position = ms_route_consume_move(&moves, position);
        ms_emit_step(emitter, position, ms_headings[ms_get_heading_to(previous, position)].letters,
                     advance_count, MS_STEP_NORMAL);
    }
    emit_robot_event(emitter, MS_EVENT_GOAL, "");
}
