#include "print/plot/scaling_plot.h"

#include "util/text.h"
#include <stdio.h>

/* The x axis extends past the smallest and largest sizes by this factor. */
constexpr double X_AXIS_PADDING = 1.3;

constexpr int64_t LEGEND_ROW_HEIGHT = 20;
constexpr int64_t LEGEND_LINE_LENGTH = 28;

struct series_style {
    const char *marker_path; /* SVG path commands, relative to the data point */
    struct ms_line_style line;
};

/* Returns the color and marker of the series' solver. A later run has a dashed line. */
static struct series_style get_series_style(const struct ms_group *group, size_t series_index) {
    static const unsigned colors[] = {MS_BLUE,   MS_VERMILION, MS_GREEN,     MS_PURPLE,
                                      MS_ORANGE, MS_SKY_BLUE,  MS_NEAR_BLACK};
    static const char *const marker_paths[] = {"m-3 -3h6v6h-6z", "m0 -5l5 8h-10z",
                                               "m0 -5l5 5l-5 5l-5 -5z", "m0 5l5 -8h-10z"};
    size_t solver_index = 0;
    for (size_t i = 1; i <= series_index; i++)
        solver_index += group->series[i].run <= 1;
    struct series_style style = {marker_paths[solver_index % MS_COUNT(marker_paths)],
                                 {colors[solver_index % MS_COUNT(colors)], .width = 2}};
    if (group->series[series_index].run > 1) style.line.dash = 5, style.line.gap = 3;
    return style;
}

static void draw_marker(struct ms_output *out, struct series_style style, int64_t x, int64_t y) {
    ms_write_formatted(out, "<path d=\"M%ld %ld%s\" fill=\"#%06X\"/>\n", x, y, style.marker_path,
                       style.line.color);
}

/* Returns the group of `class_name` with the smallest mazes of more than `area` cells, or
 * nullptr. */
static const struct ms_group *find_next_size(const struct ms_summary *summary,
                                             const char *class_name, double area) {
    const struct ms_group *next = nullptr;
    for (size_t i = 0; i < summary->group_count; i++) {
        const struct ms_group *group = &summary->groups[i];
        if (strcmp(group->name, class_name) != 0 || ms_plot_get_maze_area(group) <= area) continue;
        if (!next || ms_plot_get_maze_area(group) < ms_plot_get_maze_area(next)) next = group;
    }
    return next;
}

static void draw_series(struct ms_output *out, const struct ms_summary *summary,
                        const struct ms_group *smallest, size_t series_index,
                        const struct ms_log_axis *x_axis, const struct ms_log_axis *y_axis) {
    const struct series_style style = get_series_style(smallest, series_index);
    int64_t previous_x = 0, previous_y = 0;
    for (const struct ms_group *group = smallest; group;
         group = find_next_size(summary, group->name, ms_plot_get_maze_area(group))) {
        const struct ms_series *series = &group->series[series_index];
        /* Skip a series with unsolved mazes: a mean that excludes them is biased. */
        if (!series->solved || series->solved < group->solvable_count) continue;
        const int64_t x = ms_log_axis_map_value(x_axis, ms_plot_get_maze_area(group));
        const int64_t y = ms_log_axis_map_value(y_axis, series->mean);
        if (previous_x) ms_svg_draw_line(out, previous_x, previous_y, x, y, style.line);
        draw_marker(out, style, x, y);
        previous_x = x, previous_y = y;
    }
}

/* Draws a tick for each maze size, and labels those whose labels do not overlap. */
static void draw_x_axis(struct ms_output *out, const struct ms_summary *summary,
                        const struct ms_group *smallest, const struct ms_log_axis *axis,
                        int64_t y) {
    int64_t previous_label_end = 0;
    for (const struct ms_group *group = smallest; group;
         group = find_next_size(summary, group->name, ms_plot_get_maze_area(group))) {
        char label[MS_TICK_LABEL_SIZE];
        const int length = snprintf(label, sizeof label, "%dx%d", group->rows, group->cols);
        const int64_t half_width = length * MS_SVG_CHARACTER_WIDTH / 2;
        const int64_t x = ms_log_axis_map_value(axis, ms_plot_get_maze_area(group));
        ms_svg_draw_line(out, x, y, x, y + 4, MS_LINE_STYLE(MS_GRAY));
        if (x - half_width < previous_label_end) continue;
        ms_svg_draw_text(out, x, y + 16, MS_CENTERED_LABEL_STYLE, label);
        previous_label_end = x + half_width;
    }
    ms_svg_draw_line(out, axis->start, y, axis->end, y, MS_LINE_STYLE(MS_GRAY));
    ms_svg_draw_text(out, (axis->start + axis->end) / 2, y + 30, MS_CENTERED_LABEL_STYLE,
                     "size (log scale)");
}

void ms_draw_scaling_plot(struct ms_output *out, const struct ms_summary *summary,
                          const struct ms_group *largest, struct ms_log_axis y_axis, int64_t left,
                          int64_t top) {
    const struct ms_group *smallest = find_next_size(summary, largest->name, 0);
    if (!smallest) return;
    const struct ms_log_axis x_axis = {ms_plot_get_maze_area(smallest) / X_AXIS_PADDING,
                                       ms_plot_get_maze_area(largest) * X_AXIS_PADDING, left,
                                       left + MS_PLOT_PANEL_WIDTH - MS_PLOT_RIGHT_MARGIN};
    y_axis.start = top + MS_SCALING_PLOT_HEIGHT - MS_PLOT_AXIS_HEIGHT;
    y_axis.end = top + MS_PLOT_TITLE_HEIGHT;
    ms_svg_draw_text(out, left, y_axis.end - 8, MS_PLOT_TITLE_STYLE, largest->name);
    for (double tick = 0; (tick = ms_log_axis_get_next_tick(&y_axis, tick)) > 0;) {
        char label[MS_TICK_LABEL_SIZE];
        const int64_t y = ms_log_axis_map_value(&y_axis, tick);
        ms_svg_draw_line(out, x_axis.start, y, x_axis.end, y, MS_LINE_STYLE(MS_LIGHT_GRAY));
        ms_svg_draw_text(out, left - 6, y + 4, MS_RIGHT_ALIGNED_LABEL_STYLE,
                         ms_format_tick_label(tick, label));
    }
    draw_x_axis(out, summary, smallest, &x_axis, y_axis.start);
    for (size_t i = 0; i < largest->series_count; i++)
        if (ms_is_series_plotted(largest, i))
            draw_series(out, summary, smallest, i, &x_axis, &y_axis);
}

int64_t ms_draw_scaling_legend(struct ms_output *out, const struct ms_group *group, int64_t left,
                               int64_t top, int64_t width) {
    constexpr size_t RUN_SUFFIX_SIZE = 32;
    constexpr int64_t LABEL_OFFSET = LEGEND_LINE_LENGTH + 6;
    constexpr int64_t ENTRY_SPACING = 10;
    int64_t x = left, y = top + LEGEND_ROW_HEIGHT / 2;
    for (size_t i = 0; i < group->series_count; i++) {
        if (!ms_is_series_plotted(group, i)) continue;
        const struct ms_series *series = &group->series[i];
        char label[MS_TABLE_CELL_SIZE];
        ms_sanitize_text(label, sizeof label - RUN_SUFFIX_SIZE, series->label);
        if (series->run > 1)
            snprintf(strchr(label, '\0'), RUN_SUFFIX_SIZE, ", run %u", series->run);
        const int64_t entry_width = LABEL_OFFSET +
                                    MS_SVG_CHARACTER_WIDTH * (int64_t)ms_get_display_width(label) +
                                    ENTRY_SPACING;
        if (x > left && x + entry_width > left + width) {
            x = left;
            y += LEGEND_ROW_HEIGHT;
        }
        if (out) {
            const struct series_style style = get_series_style(group, i);
            ms_svg_draw_line(out, x, y, x + LEGEND_LINE_LENGTH, y, style.line);
            draw_marker(out, style, x + LEGEND_LINE_LENGTH / 2, y);
            ms_svg_draw_text(out, x + LABEL_OFFSET, y + 4, MS_TEXT_STYLE(), label);
        }
        x += entry_width;
    }
    return y + LEGEND_ROW_HEIGHT / 2 - top;
}
