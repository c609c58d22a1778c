/* Definitions shared by the box plot and scaling plot panels. Lengths are in pixels. */
#pragma once

#include "print/plot/axis.h"
#include "print/render/svg_writer.h"
#include "print/text/study_text.h"

constexpr int64_t MS_PLOT_PANEL_WIDTH = 330;

/* The margins of the data area: top (title), bottom (axis) and right. */
constexpr int64_t MS_PLOT_TITLE_HEIGHT = 26;
constexpr int64_t MS_PLOT_AXIS_HEIGHT = 44;
constexpr int64_t MS_PLOT_RIGHT_MARGIN = 50;

#define MS_PLOT_TITLE_STYLE MS_TEXT_STYLE(.size = 13, .is_bold = true)
#define MS_CENTERED_LABEL_STYLE MS_TEXT_STYLE(.anchor = MS_ANCHOR_MIDDLE, .is_muted = true)
#define MS_RIGHT_ALIGNED_LABEL_STYLE MS_TEXT_STYLE(.anchor = MS_ANCHOR_END, .is_muted = true)

/* True if the series at `index` is a solver's first or last run; the others are not plotted. */
static inline bool ms_is_series_plotted(const struct ms_group *group, size_t index) {
    return group->series[index].run <= 1 || index + 1 == group->series_count ||
           group->series[index + 1].run <= 1;
}

/* Returns the number of cells in each maze of `group`. */
static inline double ms_plot_get_maze_area(const struct ms_group *group) {
    return (double)group->rows * group->cols;
}
