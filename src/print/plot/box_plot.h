/* A box plot of one group of a study: a row for each solver's first run, and one for its last. */
#pragma once

#include "print/plot/plot_panel.h"

int64_t ms_get_box_plot_height(const struct ms_group *group);

/* Only the value range of `axis` is used. If `has_row_labels`, the solvers' names are drawn to the
 * left of `left`. */
void ms_draw_box_plot(struct ms_output *out, const struct ms_group *group, struct ms_log_axis axis,
                      int64_t left, int64_t top, bool has_row_labels);
