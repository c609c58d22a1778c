#include "print/plot/axis.h"

#include "util/compiler.h"
#include <math.h>
#include <stdio.h>

int64_t ms_log_axis_map_value(const struct ms_log_axis *axis, double value) {
    const double fraction = log(MS_MAX(value, axis->min) / axis->min) / log(axis->max / axis->min);
    return axis->start + llround(fraction * (double)(axis->end - axis->start));
}

double ms_log_axis_get_next_tick(const struct ms_log_axis *axis, double previous) {
    /* Over a wider range, the labels of three ticks per decade would overlap. */
    constexpr double MAX_SUBDIVIDED_RATIO = 500;
    static const double multipliers[] = {1, 2, 5};
    const size_t ticks_per_decade =
        axis->max / axis->min > MAX_SUBDIVIDED_RATIO ? 1 : MS_COUNT(multipliers);
    for (uint64_t decade = 1; (double)decade <= axis->max; decade *= 10) {
        for (size_t i = 0; i < ticks_per_decade; i++) {
            const double value = (double)decade * multipliers[i];
            if (value > previous && value >= axis->min && value <= axis->max) return value;
        }
    }
    return 0;
}

const char *ms_format_tick_label(double value, char label[MS_TICK_LABEL_SIZE]) {
    const char *prefix = " kMGTP";
    for (; value >= 1000 && prefix[1]; prefix++)
        value /= 1000;
    snprintf(label, MS_TICK_LABEL_SIZE, "%.0f%.*s", value, *prefix != ' ', prefix);
    return label;
}
