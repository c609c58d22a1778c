#include "print/plot/box_plot.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

constexpr int64_t ROW_HEIGHT = 26;

/* The distance in pixels from the end of the axis to the right edge of the column of means. */
constexpr int64_t MEAN_COLUMN_OFFSET = MS_PLOT_RIGHT_MARGIN - 14;

/* A larger mean is too wide for its column, and is abbreviated. */
constexpr double MAX_EXACT_MEAN = 100'000;

int64_t ms_get_box_plot_height(const struct ms_group *group) {
    int64_t height = MS_PLOT_TITLE_HEIGHT + MS_PLOT_AXIS_HEIGHT;
    for (size_t i = 0; i < group->series_count; i++)
        height += ms_is_series_plotted(group, i) ? ROW_HEIGHT : 0;
    return height;
}

/* Draws whiskers from the 5th to the 95th percentile, the interquartile box, median and mean. */
static void draw_box(struct ms_output *out, const struct ms_series *series,
                     const struct ms_log_axis *axis, int64_t y) {
    const unsigned color = series->run <= 1 ? MS_BLUE : MS_ORANGE;
    const int64_t left = ms_log_axis_map_value(axis, series->p25);
    const int64_t right = ms_log_axis_map_value(axis, series->p75);
    const int64_t median = ms_log_axis_map_value(axis, series->median);
    ms_svg_draw_line(out, ms_log_axis_map_value(axis, series->p5), y,
                     ms_log_axis_map_value(axis, series->p95), y, MS_LINE_STYLE(color, .width = 2));
    ms_svg_fill_rect(out, left - 1, y - 6, right - left + 2, 12, color);
    ms_svg_draw_line(out, median, y - 8, median, y + 8, MS_LINE_STYLE(MS_NEAR_BLACK, .width = 2));
    ms_write_formatted(
        out, "<circle cx=\"%ld\" cy=\"%ld\" r=\"3\" fill=\"#FFFFFF\" stroke=\"#222222\"/>\n",
        ms_log_axis_map_value(axis, series->mean), y);
}

static void draw_row(struct ms_output *out, const struct ms_group *group,
                     const struct ms_series *series, const struct ms_log_axis *axis, int64_t y) {
    char text[64];
    if (!isnan(series->mean)) {
        draw_box(out, series, axis, y);
        snprintf(text, sizeof text, "%.0f", series->mean);
        ms_svg_draw_text(
            out, axis->end + MEAN_COLUMN_OFFSET, y + 4, MS_TEXT_STYLE(.anchor = MS_ANCHOR_END),
            series->mean < MAX_EXACT_MEAN ? text : ms_format_tick_label(series->mean, text));
    }
    if (!series->gave_up || series->solved >= group->solvable_count) return;
    snprintf(text, sizeof text, "gave up on %" PRIu64 " of %" PRIu64,
             group->solvable_count - series->solved, group->solvable_count);
    /* The note goes below the box, or replaces it if no maze was solved. */
    ms_svg_draw_text(out, axis->end - 4, y + (series->solved ? 16 : 4),
                     MS_TEXT_STYLE(.size = 9, .anchor = MS_ANCHOR_END, .is_muted = true), text);
}

/* Draws the grid lines from `top` to `bottom`, the labeled axis, and the shortest route's line. */
static void draw_axis(struct ms_output *out, const struct ms_group *group,
                      const struct ms_log_axis *axis, int64_t top, int64_t bottom) {
    char text[MS_SENTENCE_SIZE];
    for (double tick = 0; (tick = ms_log_axis_get_next_tick(axis, tick)) > 0;) {
        const int64_t x = ms_log_axis_map_value(axis, tick);
        ms_svg_draw_line(out, x, top, x, bottom, MS_LINE_STYLE(MS_LIGHT_GRAY));
        ms_svg_draw_text(out, x, bottom + 14, MS_CENTERED_LABEL_STYLE,
                         ms_format_tick_label(tick, text));
    }
    ms_svg_draw_line(out, axis->start, bottom, axis->end, bottom, MS_LINE_STYLE(MS_GRAY));
    snprintf(text, sizeof text, "%s (log scale)", group->metric->unit);
    ms_svg_draw_text(out, (axis->start + axis->end) / 2, bottom + 28, MS_CENTERED_LABEL_STYLE,
                     text);
    if (group->metric->counts_moves && !isnan(group->shortest)) {
        const int64_t x = ms_log_axis_map_value(axis, group->shortest);
        ms_svg_draw_line(out, x, top, x, bottom, MS_LINE_STYLE(MS_GRAY, .dash = 3, .gap = 3));
    }
}

void ms_draw_box_plot(struct ms_output *out, const struct ms_group *group, struct ms_log_axis axis,
                      int64_t left, int64_t top, bool has_row_labels) {
    char text[MS_SENTENCE_SIZE];
    const int64_t data_top = top + MS_PLOT_TITLE_HEIGHT;
    axis.start = left;
    axis.end = left + MS_PLOT_PANEL_WIDTH - MS_PLOT_RIGHT_MARGIN;
    ms_svg_draw_text(out, left, data_top - 8, MS_PLOT_TITLE_STYLE,
                     ms_format_group_title(group, text));
    ms_svg_draw_text(out, axis.end + MEAN_COLUMN_OFFSET, data_top - 8, MS_RIGHT_ALIGNED_LABEL_STYLE,
                     "mean");
    draw_axis(out, group, &axis, data_top,
              top + ms_get_box_plot_height(group) - MS_PLOT_AXIS_HEIGHT);

    int64_t y = data_top + ROW_HEIGHT / 2;
    for (size_t i = 0; i < group->series_count; i++) {
        const struct ms_series *series = &group->series[i];
        if (!ms_is_series_plotted(group, i)) continue;
        snprintf(text, sizeof text, "run %u", series->run);
        if (has_row_labels)
            ms_svg_draw_text(out, left - 10, y + 4,
                             MS_TEXT_STYLE(.anchor = MS_ANCHOR_END, .is_muted = series->run > 1),
                             series->run <= 1 ? series->label : text);
        draw_row(out, group, series, &axis, y);
        y += ROW_HEIGHT;
    }
}
