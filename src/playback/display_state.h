/* The library's internal additions to <mazesolve/stage.h>: recording the display state. */
#pragma once

#include "playback/recording.h"

/* Records every run that starts after this call. */
void ms_display_state_enable_recording(struct ms_display_state *display);

/* Replaces the displayed route with `moves`, the result's route. The two can differ after a walk
 * with loops, which contains more than one route. */
void ms_display_state_set_route(struct ms_display_state *display, const char *moves);

/* Returns the recording of the run that just ended; if recording is not enabled, it contains only
 * the final snapshot. The caller releases `*recording` with ms_recording_free(). */
enum ms_status ms_display_state_finish_recording(struct ms_display_state *display,
                                                 struct ms_recording **recording,
                                                 struct ms_error *error);

/* Fills in `error` for a run that exceeds the recording limits, and returns MS_OVER_LIMIT. */
enum ms_status ms_report_recording_limit(struct ms_error *error);
