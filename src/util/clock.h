/* A monotonic clock, for measuring elapsed time. */
#pragma once

#include <time.h>

static inline double ms_get_monotonic_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
