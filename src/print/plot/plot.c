#include "print/plot/plot.h"

#include "print/plot/box_plot.h"
#include "print/plot/scaling_plot.h"
#include "util/text.h"
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* In pixels. A heading has a title and two lines of notes; MIN_WIDTH fits the longest note. */
constexpr int64_t MARGIN = 16;
constexpr int64_t HEADING_HEIGHT = 62;
constexpr int64_t NOTE_HEIGHT = 14;
constexpr int64_t MIN_WIDTH = 640;
constexpr int64_t MAX_PANEL_COLS = 3;

/* An axis extends past its smallest and largest values by this factor. */
constexpr double AXIS_PADDING = 1.15;

struct figure_layout {
    int64_t panel_count, panel_cols, panel_rows;
    int64_t left; /* the x coordinate of the first panel, after the solver names */
    int64_t width;
    struct ms_log_axis box_axis, scaling_axis; /* the value ranges that all panels share */
};

/* True if `group` is the first of its class to have the class's largest maze size. */
static bool is_largest_in_class(const struct ms_summary *summary, const struct ms_group *group) {
    for (size_t i = 0; i < summary->group_count; i++) {
        const struct ms_group *other = &summary->groups[i];
        if (strcmp(other->name, group->name) != 0) continue;
        const double difference = ms_plot_get_maze_area(other) - ms_plot_get_maze_area(group);
        if (difference > 0 || (difference == 0 && other < group)) return false;
    }
    return true;
}

static void extend_range(struct ms_log_axis *axis, double value) {
    if (isnan(value)) return;
    axis->min = MS_MIN(axis->min, MS_MAX(value, 1) / AXIS_PADDING);
    axis->max = MS_MAX(axis->max, MS_MAX(value, 1) * AXIS_PADDING);
}

static struct figure_layout compute_layout(const struct ms_summary *summary) {
    struct figure_layout layout = {.box_axis = {INFINITY, 2}, .scaling_axis = {INFINITY, 2}};
    size_t max_label_length = strlen("run 10");
    for (size_t i = 0; i < summary->group_count; i++) {
        const struct ms_group *group = &summary->groups[i];
        const bool has_panel = is_largest_in_class(summary, group);
        layout.panel_count += has_panel;
        if (has_panel && group->metric->counts_moves)
            extend_range(&layout.box_axis, group->shortest);
        for (size_t j = 0; j < group->series_count; j++) {
            const struct ms_series *series = &group->series[j];
            max_label_length = MS_MAX(max_label_length, ms_get_display_width(series->label));
            extend_range(&layout.scaling_axis, series->mean);
            if (!has_panel) continue;
            extend_range(&layout.box_axis, series->p5);
            extend_range(&layout.box_axis, series->mean);
            extend_range(&layout.box_axis, series->p95);
        }
    }
    if (isinf(layout.box_axis.min)) layout.box_axis.min = 1;
    if (isinf(layout.scaling_axis.min)) layout.scaling_axis.min = 1;
    layout.panel_rows = MS_MAX((layout.panel_count + MAX_PANEL_COLS - 1) / MAX_PANEL_COLS, 1);
    layout.panel_cols = MS_MAX((layout.panel_count + layout.panel_rows - 1) / layout.panel_rows, 1);
    layout.left = MARGIN + 10 + MS_SVG_CHARACTER_WIDTH * (int64_t)max_label_length;
    layout.width = MS_MAX(layout.left + layout.panel_cols * MS_PLOT_PANEL_WIDTH, MIN_WIDTH);
    return layout;
}

static void draw_heading(struct ms_output *out, int64_t top, const char *title,
                         const char *first_note, const char *second_note) {
    ms_svg_draw_text(out, MARGIN, top + 24, MS_TEXT_STYLE(.size = 16, .is_bold = true), title);
    ms_svg_draw_text(out, MARGIN, top + 41, MS_TEXT_STYLE(.is_muted = true), first_note);
    ms_svg_draw_text(out, MARGIN, top + 41 + NOTE_HEIGHT, MS_TEXT_STYLE(.is_muted = true),
                     second_note);
}

static void draw_box_plot_heading(struct ms_output *out, const struct ms_summary *summary,
                                  bool has_several_classes) {
    const struct ms_group *first = summary->groups;
    char title[96], note[128];
    const int length = snprintf(title, sizeof title, "%s to reach the goal", first->metric->title);
    bool has_equal_counts = true;
    for (size_t i = 0; i < summary->group_count; i++)
        has_equal_counts &= summary->groups[i].maze_count == first->maze_count;
    if (has_equal_counts && first->maze_count > 1)
        snprintf(title + length, sizeof title - (size_t)length, ", on %" PRIu64 " mazes%s",
                 first->maze_count, has_several_classes ? " of each kind" : "");
    snprintf(note, sizeof note, "%s%s",
             first->metric->spans_runs ? ""
                                       : "Blue: first run. Orange: a later run on the same maze. ",
             first->metric->counts_moves ? "Dashed line: the shortest route's mean length." : "");
    draw_heading(
        out, 0, title,
        "Box: the middle half of the solved runs. Line: 5th to 95th percentile. Bar: median. Dot: mean.",
        note);
}

void ms_print_study_figure(struct ms_output *out, const struct ms_summary *summary) {
    if (!summary->group_count) return;
    const struct ms_group *first = summary->groups;
    const struct figure_layout layout = compute_layout(summary);
    const bool has_scaling_plots = layout.panel_count < (int64_t)summary->group_count;
    const int64_t box_plots_bottom =
        HEADING_HEIGHT + layout.panel_rows * ms_get_box_plot_height(first);
    const int64_t legend_top = box_plots_bottom + HEADING_HEIGHT - NOTE_HEIGHT;
    const int64_t legend_width = layout.width - 2 * MARGIN;
    const int64_t scaling_plots_top =
        legend_top + ms_draw_scaling_legend(nullptr, first, MARGIN, legend_top, legend_width);

    ms_svg_begin(out, layout.width,
                 has_scaling_plots ? scaling_plots_top + layout.panel_rows * MS_SCALING_PLOT_HEIGHT
                                   : box_plots_bottom);
    draw_box_plot_heading(out, summary, layout.panel_count > 1);
    if (has_scaling_plots) {
        char title[96];
        snprintf(title, sizeof title, "Mean %s as the maze grows", first->metric->name);
        draw_heading(
            out, box_plots_bottom, title,
            "On a log scale. A solver is left out where it gave up on a maze that has a route.",
            "");
        ms_draw_scaling_legend(out, first, MARGIN, legend_top, legend_width);
    }
    int64_t panel_index = 0;
    for (const struct ms_group *group = first; group < first + summary->group_count; group++) {
        if (!is_largest_in_class(summary, group)) continue;
        const int64_t row = panel_index / layout.panel_cols, col = panel_index % layout.panel_cols;
        const int64_t left = layout.left + col * MS_PLOT_PANEL_WIDTH;
        ms_draw_box_plot(out, group, layout.box_axis, left,
                         HEADING_HEIGHT + row * ms_get_box_plot_height(group), col == 0);
        if (has_scaling_plots)
            ms_draw_scaling_plot(out, summary, group, layout.scaling_axis, left,
                                 scaling_plots_top + row * MS_SCALING_PLOT_HEIGHT);
        panel_index++;
    }
    ms_svg_end(out);
}
