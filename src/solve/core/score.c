#include "solve/core/score.h"

#include "util/compiler.h"
#include <string.h>

/* These constants have the same values as in mms. */
constexpr float RESET_PENALTY = 15;
constexpr double TOTAL_COST_WEIGHT = 0.1;

static void accumulate_stats(struct ms_run_stats *sum, struct ms_run_stats stats) {
    sum->distance += stats.distance;
    sum->turns += stats.turns;
    sum->effective_distance += stats.effective_distance;
}

static void add_stats(struct ms_score *score, struct ms_run_stats stats) {
    accumulate_stats(&score->total, stats);
    if (score->is_run_active) accumulate_stats(&score->current, stats);
}

static float compute_cost(struct ms_run_stats stats) {
    return stats.turns + stats.effective_distance;
}

void ms_score_add_turn(struct ms_score *score) {
    add_stats(score, (struct ms_run_stats){.turns = 1});
}

void ms_score_add_move(struct ms_score *score, float requested_distance, bool is_from_start) {
    if (is_from_start) {
        score->current = (struct ms_run_stats){};
        score->is_run_active = true;
        add_stats(score, (struct ms_run_stats){.effective_distance = score->penalty});
        score->penalty = 0;
    }
    add_stats(score, (struct ms_run_stats){requested_distance, 0,
                                           ms_compute_effective_distance(requested_distance)});
}

void ms_score_update_run(struct ms_score *score, bool is_at_goal, bool is_at_start) {
    if (is_at_goal &&
        (!score->has_best || compute_cost(score->current) < compute_cost(score->best))) {
        score->best = score->current;
        score->has_best = true;
    }
    if (is_at_goal || is_at_start) score->is_run_active = false;
}

void ms_score_add_reset(struct ms_score *score) {
    score->is_run_active = false;
    score->penalty = RESET_PENALTY;
}

static struct ms_run_stats make_walk_stats(struct ms_walk_counts walk) {
    return (struct ms_run_stats){2 * (float)walk.steps, (float)walk.turns, 2 * (float)walk.steps};
}

void ms_score_add_walk(struct ms_score *score, struct ms_walk_counts whole,
                       struct ms_walk_counts suffix, bool has_arrived) {
    score->current = make_walk_stats(suffix);
    if (whole.steps == suffix.steps) score->current.effective_distance += score->penalty;
    accumulate_stats(&score->total, make_walk_stats(whole));
    score->total.effective_distance += score->penalty;
    ms_score_update_run(score, has_arrived, false);
    if (whole.steps) ms_score_add_reset(score);
}

float ms_score_get_value(const struct ms_score *score) {
    if (!score->has_best) return MS_UNSOLVED_SCORE;
    return (float)(compute_cost(score->best) + TOTAL_COST_WEIGHT * compute_cost(score->total));
}

/* Returns -1 for a `value` of a million or more, as mms does: it formats 1000000 as 1e+06, which it
 * then fails to parse as an integer. */
static float convert_integer_stat(float value) {
    return value < 1e6F ? value : -1;
}

static bool get_run_stat(struct ms_run_stats stats, const char *name, float *value) {
    if (strcmp(name, "distance") == 0)
        *value = convert_integer_stat(stats.distance);
    else if (strcmp(name, "turns") == 0)
        *value = convert_integer_stat(stats.turns);
    else if (strcmp(name, "effective-distance") == 0)
        *value = stats.effective_distance;
    else
        return false;
    return true;
}

bool ms_score_get_stat(const struct ms_score *score, const char *name, float *value) {
    const struct {
        const char *prefix;
        struct ms_run_stats stats;
    } groups[] = {{"total-", score->total},
                  {"current-run-", score->current},
                  {"best-run-", score->has_best ? score->best : (struct ms_run_stats){-1, -1, -1}}};
    for (size_t i = 0; i < MS_COUNT(groups); i++) {
        const size_t length = strlen(groups[i].prefix);
        if (strncmp(name, groups[i].prefix, length) == 0)
            return get_run_stat(groups[i].stats, name + length, value);
    }
    *value = ms_score_get_value(score);
    return strcmp(name, "score") == 0;
}
