/* The statistics and score of the mms simulator, v1.2.0. They use 32-bit floats, as mms does, and
 * measure distances in half-steps. A run begins when the mouse leaves the start. */
#pragma once

#include <stdint.h>

/* The score that mms reports until a run has reached a goal. */
constexpr float MS_UNSOLVED_SCORE = 2000;

struct ms_run_stats {
    float distance, turns, effective_distance;
};

/* The score state of one mouse. Must be zero-initialized. */
struct ms_score {
    struct ms_run_stats total, current, best;
    bool is_run_active, has_best;
    float penalty; /* added when the next run starts */
};

/* Returns the scored distance of one straight move: half-steps after the second count half. */
static inline float ms_compute_effective_distance(float distance) {
    return distance <= 2 ? distance : distance / 2 + 1;
}

void ms_score_add_turn(struct ms_score *score);

/* Adds a move whose first half-step is not blocked. mms counts the full `requested_distance` even
 * after a crash. */
void ms_score_add_move(struct ms_score *score, float requested_distance, bool is_from_start);

/* Ends the current run if the mouse is at a goal or the start. Call it after each move and turn. */
void ms_score_update_run(struct ms_score *score, bool is_at_goal, bool is_at_start);

/* Ends the current run, and sets the reset penalty for the next. */
void ms_score_add_reset(struct ms_score *score);

/* The counts of a walk that moves one cell at a time. */
struct ms_walk_counts {
    uint64_t steps, turns;
};

/* Adds an explorer's `whole` walk, followed by a reset. `suffix` is the part after the robot last
 * left the start. */
void ms_score_add_walk(struct ms_score *score, struct ms_walk_counts whole,
                       struct ms_walk_counts suffix, bool has_arrived);

float ms_score_get_value(const struct ms_score *score);

/* Stores the reply to `getStat name` in `value`. Returns false if `name` is unknown. */
[[nodiscard]] bool ms_score_get_stat(const struct ms_score *score, const char *name, float *value);
