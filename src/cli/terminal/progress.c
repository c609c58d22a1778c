#include "terminal/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

constexpr int BAR_WIDTH = 30;
constexpr double REDRAW_SECONDS = 0.2;

double get_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

struct progress begin_progress(uint64_t total_count, bool is_enabled) {
    double now = get_time();
    return (struct progress){is_enabled && isatty(STDERR_FILENO), false, total_count, now, now};
}

void show_progress(struct progress *progress, uint64_t done_count) {
    double now = get_time();
    if (!progress->is_enabled || now - progress->last_draw_time < REDRAW_SECONDS || !done_count)
        return;
    progress->last_draw_time = now;
    progress->is_visible = true;
    if (!progress->total_count) {
        fprintf(stderr, "\r%" PRIu64 " mazes", done_count);
        return;
    }
    double fraction = (double)done_count / (double)progress->total_count;
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < fraction * BAR_WIDTH ? '#' : '.';
    fprintf(stderr, "\r[%s] %3.0f%% of %" PRIu64 " mazes, %.0f s left\033[K", bar, 100 * fraction,
            progress->total_count, (now - progress->start_time) * (1 - fraction) / fraction);
}

void show_progress_message(struct progress *progress, const char *message) {
    if (progress->is_visible) fprintf(stderr, "\r%s\033[K", message);
}

void clear_progress(struct progress *progress) {
    if (progress->is_visible) fputs("\r\033[K", stderr);
    progress->is_visible = false;
}
