#include "print/render/caption.h"

#include "util/abbreviate.h"
#include "util/number_format.h"
#include "util/text.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

static void format_status(const struct ms_result *result, char *status, size_t size) {
    const struct ms_counts *counts = &result->counts;
    char number[32];
    if (result->verdict != MS_SOLVED) {
        snprintf(status, size, "%s, steps %ld",
                 result->verdict == MS_GAVE_UP ? "gave up" : "no route", counts->steps);
        return;
    }
    if (!isnan(result->cost)) {
        snprintf(status, size, "cost %s, steps %ld",
                 ms_format_significant(number, sizeof number, result->cost, 8), counts->steps);
        return;
    }
    ms_format_fixed(number, sizeof number, ms_cost(counts), counts->diagonals ? 2 : 0);
    /* A planner's step count equals its route length, so show its visited count instead. */
    if (counts->shortest == MS_NO_COUNT)
        snprintf(status, size, "length %s, steps %ld, backtracks %ld", number, counts->steps,
                 counts->backtracks);
    else if (counts->visited != MS_NO_COUNT)
        snprintf(status, size, "length %s, visited %ld", number, counts->visited);
    else
        snprintf(status, size, "length %s", number);
}

struct ms_caption ms_make_caption(const struct ms_result *results, size_t result_count,
                                  size_t index) {
    constexpr size_t RUN_SUFFIX_SIZE = 32;
    const struct ms_result *result = &results[index];
    struct ms_affixes affixes = {};
    for (size_t i = 0; i < result_count; i++)
        ms_affixes_add(&affixes, results[i].algo);
    char label[MS_NAME_SIZE];
    ms_abbreviate(&affixes, result->algo, label);

    struct ms_caption caption;
    ms_sanitize_text(caption.name, sizeof caption.name - RUN_SUFFIX_SIZE, label);
    if (result->runs != 1)
        snprintf(strchr(caption.name, '\0'), RUN_SUFFIX_SIZE, ", run %u", result->run);
    format_status(result, caption.status, sizeof caption.status);
    return caption;
}

void ms_caption_set_progress(struct ms_caption *caption, const struct ms_player *player) {
    if (player->tick >= player->recording->tick_count) return;
    const uint32_t *counters = player->snapshot.layers[MS_LAYER_COUNTERS];
    if (player->recording->solver->plan && !counters[MS_COUNTER_STEPS])
        snprintf(caption->status, sizeof caption->status, "visited %u, frontier %u",
                 counters[MS_COUNTER_EXPANDED], counters[MS_COUNTER_STORED]);
    else
        snprintf(caption->status, sizeof caption->status, "steps %u, backtracks %u",
                 counters[MS_COUNTER_STEPS], counters[MS_COUNTER_BACKTRACKS]);
}
