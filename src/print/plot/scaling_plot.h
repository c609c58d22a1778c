/* A log-log plot of each solver's mean against the maze size, for one class of a study. */
#pragma once

#include "print/plot/plot_panel.h"

constexpr int64_t MS_SCALING_PLOT_HEIGHT = 270;

/* Plots the groups of `summary` in the same class as `largest`, which has the class's largest
 * mazes. Only the value range of `y_axis` is used. */
void ms_draw_scaling_plot(struct ms_output *out, const struct ms_summary *summary,
                          const struct ms_group *largest, struct ms_log_axis y_axis, int64_t left,
                          int64_t top);

/* Draws the legend for the series of `group`, wrapped at `width`, and returns its height. If `out`
 * is nullptr, it only computes the height. */
int64_t ms_draw_scaling_legend(struct ms_output *out, const struct ms_group *group, int64_t left,
                               int64_t top, int64_t width);
