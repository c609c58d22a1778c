/* The two lines of text below each panel of an image, animation or HTML player. */
#pragma once

#include "playback/recording.h"

struct ms_caption {
    char name[160];   /* such as "replay, run 2" */
    char status[160]; /* such as "length 8, steps 12, backtracks 2" */
};

/* The number of characters to reserve for the status of a run in progress. */
constexpr size_t MS_PROGRESS_CAPTION_LENGTH = sizeof "visited 100000, frontier 1000" - 1;

/* Returns the caption of `results[index]`. Its name omits the common prefix and suffix of the long
 * solver names. */
struct ms_caption ms_make_caption(const struct ms_result *results, size_t result_count,
                                  size_t index);

/* Replaces the status with the counters at the current tick of `player`, unless that is the
 * last. */
void ms_caption_set_progress(struct ms_caption *caption, const struct ms_player *player);
