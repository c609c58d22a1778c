/* A logarithmic axis of a plot. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Maps the values from `min` to `max` onto the pixel coordinates from `start` to `end`. */
struct ms_log_axis {
    double min, max;
    int64_t start, end;
};

/* Returns the pixel coordinate of `value`, which is clamped to at least `axis->min`. */
int64_t ms_log_axis_map_value(const struct ms_log_axis *axis, double value);

/* Returns the first tick value greater than `previous`, or 0 if there is none. Start with 0. */
double ms_log_axis_get_next_tick(const struct ms_log_axis *axis, double previous);

constexpr size_t MS_TICK_LABEL_SIZE = 32;

/* Formats `value` with an SI prefix, such as 500, 20k or 1M. Returns `label`. */
const char *ms_format_tick_label(double value, char label[MS_TICK_LABEL_SIZE]);
