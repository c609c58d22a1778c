/* A delta-encoded recording of the snapshots of a run, and a player that decodes it.
 *
 * The stream starts from a snapshot of all zeros. A change is one byte holding its layer plus 1,
 * then its index minus the previous index in that layer, then the delta to add to the value. Both
 * numbers are zigzag varints, as in Protocol Buffers. A zero byte starts the next tick. */
#pragma once

#include "playback/snapshot.h"

/* The limit for one run, and for all the runs in an HTML player, which decodes every change into
 * the browser's memory. */
constexpr size_t MS_MAX_RECORDED_CHANGES = 40'000'000;

struct ms_recording {
    const struct ms_solver *solver;
    MS_ARRAY(uint8_t) bytes;
    size_t tick_count, change_count;
    size_t record_capacity; /* the length that MS_LAYER_RECORDS needs */
    size_t previous_indices[MS_LAYER_COUNT];
    struct ms_annotation_text *texts;
    size_t text_count;
    bool has_annotations, out_of_memory;
};

/* Changes past MS_MAX_RECORDED_CHANGES are counted but not stored. */
void ms_recording_append_change(struct ms_recording *recording, enum ms_layer layer, size_t index,
                                int32_t delta);
void ms_recording_append_tick(struct ms_recording *recording);

/* `recording` may be nullptr. */
void ms_recording_free(struct ms_recording *recording);

/* Decodes a recording into `snapshot`, forward only. */
struct ms_player {
    struct ms_snapshot snapshot;
    const struct ms_recording *recording;
    size_t read_offset, tick;
    size_t previous_indices[MS_LAYER_COUNT];
};

/* Positions `player` at tick 0. Returns false if out of memory; close the player in either case. */
[[nodiscard]] bool ms_player_open(struct ms_player *player, const struct ms_maze *maze,
                                  const struct ms_recording *recording);

/* Applies all changes up to the end of `tick`. */
void ms_player_seek(struct ms_player *player, size_t tick);

/* Frees the resources of `player`, which may be zero-initialized. */
void ms_player_close(struct ms_player *player);
