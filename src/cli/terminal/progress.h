/* A progress bar on standard error, shown after a delay if that is a terminal. */
#pragma once

#include <stdint.h>

struct progress {
    bool is_enabled, is_visible;
    uint64_t total_count; /* 0 if the total is unknown */
    double start_time, last_draw_time;
};

struct progress begin_progress(uint64_t total_count, bool is_enabled);
void show_progress(struct progress *progress, uint64_t done_count);

/* Replaces a visible bar with `message`, for a phase of unknown length. */
void show_progress_message(struct progress *progress, const char *message);

/* Erases the bar. Call it before printing a message, and on completion. */
void clear_progress(struct progress *progress);

/* Seconds on the monotonic clock. */
double get_time(void);
