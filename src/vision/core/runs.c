#include "vision/core/runs.h"

/* Reads pixel `offset` of row or column `line`, both relative to `box`. */
static bool is_wall_at(const struct ms_bitmap *wall, struct ms_box box, bool is_row, int32_t line,
                       int32_t offset) {
    return ms_bitmap_get(wall, box.top + (is_row ? line : offset),
                         box.left + (is_row ? offset : line));
}

bool ms_has_outer_wall(const struct ms_bitmap *wall, struct ms_box box) {
    constexpr int32_t MIN_SIDE = 3; /* two walls and the floor between them */
    /* A blurred edge is ragged, so larger boxes are searched to a greater depth. */
    constexpr int32_t SIDE_PER_DEPTH = 40;
    constexpr int32_t MAX_DEPTH = 3;
    if (box.rows < MIN_SIDE || box.cols < MIN_SIDE) return false;
    const int32_t depth = MS_MIN(MS_MIN(box.rows, box.cols) / SIDE_PER_DEPTH + 1, MAX_DEPTH);
    for (int32_t side = 0; side < 4; side++) {
        const bool is_row = side < 2;
        const int32_t length = is_row ? box.cols : box.rows,
                      last_line = (is_row ? box.rows : box.cols) - 1;
        int32_t wall_count = 0;
        for (int32_t offset = 0; offset < length; offset++) {
            bool has_wall = false;
            for (int32_t inset = 0; inset < depth; inset++)
                has_wall |=
                    is_wall_at(wall, box, is_row, side % 2 ? last_line - inset : inset, offset);
            wall_count += has_wall;
        }
        if (2 * wall_count < length) return false;
    }
    return true;
}

size_t ms_find_modal_run_length(const struct ms_bitmap *wall, struct ms_box box, bool value) {
    constexpr int32_t MAX_SAMPLED_ROWS = 512; /* bounds the time on a large image */
    uint64_t histogram[256] = {};
    const size_t right = (size_t)box.left + (size_t)box.cols;
    size_t mode = 0;
    for (int32_t row = box.top; row < box.top + box.rows; row += box.rows / MAX_SAMPLED_ROWS + 1) {
        const uint64_t *bits = ms_bitmap_get_row(wall, row);
        for (size_t col = (size_t)box.left, end;
             (col = ms_bits_find(bits, col, right, value)) < right; col = end) {
            end = ms_bits_find(bits, col, right, !value);
            const size_t length = end - col;
            if (length < MS_COUNT(histogram) && ++histogram[length] > histogram[mode])
                mode = length;
        }
    }
    return mode;
}

/* Counts the rows, or the columns, of the walls' bounding box that contain no wall pixel. */
static int32_t count_empty_lines(const struct ms_bitmap *wall, bool is_row) {
    const struct ms_box box = ms_bitmap_compute_bounds(wall);
    const int32_t length = is_row ? box.cols : box.rows;
    int32_t count = 0;
    for (int32_t line = 0; line < (is_row ? box.rows : box.cols); line++) {
        int32_t offset = 0;
        while (offset < length && !is_wall_at(wall, box, is_row, line, offset))
            offset++;
        count += offset == length;
    }
    return count;
}

/* Sets each run of at most `max_length` clear pixels that has wall at both ends. */
static void fill_short_runs(const struct ms_bitmap *wall, bool is_row, int32_t max_length) {
    const struct ms_box bounds = {0, 0, wall->rows, wall->cols};
    for (int32_t line = 0; line < (is_row ? wall->rows : wall->cols); line++) {
        int32_t last_wall = -max_length - 2;
        for (int32_t offset = 0; offset < (is_row ? wall->cols : wall->rows); offset++) {
            if (!is_wall_at(wall, bounds, is_row, line, offset)) continue;
            for (int32_t i = last_wall + 1; i < offset && offset - last_wall <= max_length + 1; i++)
                ms_bitmap_set(wall, is_row ? line : i, is_row ? i : line, true);
            last_wall = offset;
        }
    }
}

bool ms_fill_grid_lines(const struct ms_bitmap *wall) {
    /* Grid lines are hairlines, and much thinner than the cells that they separate. */
    constexpr int32_t MAX_LINE_WIDTH = 3;
    constexpr size_t MIN_WALL_TO_LINE_RATIO = 4;
    /* Narrow corridors in thick walls have the same run lengths, but only grid lines cross the
     * whole maze repeatedly in both directions. */
    constexpr int32_t MIN_LINE_COUNT = 3;
    const struct ms_box bounds = {0, 0, wall->rows, wall->cols};
    const int32_t line_width = (int32_t)ms_find_modal_run_length(wall, bounds, false);
    if (!line_width || line_width > MAX_LINE_WIDTH ||
        ms_find_modal_run_length(wall, bounds, true) <
            MIN_WALL_TO_LINE_RATIO * ((size_t)line_width + 1))
        return false;
    if (count_empty_lines(wall, true) < MIN_LINE_COUNT ||
        count_empty_lines(wall, false) < MIN_LINE_COUNT)
        return false;
    fill_short_runs(wall, false, line_width + 1);
    fill_short_runs(wall, true, line_width + 1);
    return true;
}
