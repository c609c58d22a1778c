#include "vision/exact/polarity.h"

#include "bitmap/border.h"
#include "maze/reachability.h"
#include "vision/core/runs.h"

/* True if the light pixels form an outer wall within a dark margin. */
static bool is_negative_image(const struct ms_bitmap *dark) {
    /* Thin walls cover at most a third of the image, and less than this of their bounding box. */
    constexpr uint64_t MAX_THIN_WALL_PERCENT = 40;
    /* Thick light walls resemble the floor of a maze with dark walls, whose "margin" is only one
     * wall wide. A true margin exceeds the width of a gap, or of a wall, by these amounts. */
    constexpr size_t MIN_EXCESS_PIXELS = 2;
    constexpr size_t MIN_MARGIN_PERCENT = 150;
    const uint64_t pixel_count = (uint64_t)dark->rows * (uint64_t)dark->cols,
                   light_count = pixel_count - ms_bitmap_count_set_bits(dark);
    /* Walls never cover more than two thirds of the image. */
    if (3 * light_count > 2 * pixel_count) return false;
    ms_bitmap_invert(dark);
    const struct ms_box box = ms_bitmap_compute_bounds(dark);
    ms_bitmap_invert(dark);
    const struct ms_border_info border = ms_analyze_border(dark, box);
    if (!border.is_wall) return false;
    if (3 * light_count <= pixel_count &&
        100 * light_count < MAX_THIN_WALL_PERCENT * (uint64_t)box.rows * (uint64_t)box.cols)
        return true;
    const size_t margin = (size_t)MS_MIN(box.top, box.left);
    if (border.gap_count)
        return border.gap_count == 2 && margin > border.max_gap_width + MIN_EXCESS_PIXELS;
    const size_t thickness = ms_find_modal_run_length(dark, box, false);
    return thickness && 100 * margin > MIN_MARGIN_PERCENT * thickness;
}

/* True if a light border, one tile wide, surrounds dark tiles that form no outer wall. */
static bool has_light_border(const struct ms_bitmap *dark) {
    constexpr size_t MAX_OUTER_WALL_GAPS = 4; /* one on each side */
    const struct ms_box box = ms_bitmap_compute_bounds(dark);
    const int32_t width = box.top;
    const bool is_uniform = box.left == width && box.rows == dark->rows - 2 * width &&
                            box.cols == dark->cols - 2 * width;
    if (!width || !is_uniform) return false;
    if (box.rows % width || box.cols % width) return false;
    ms_bitmap_invert(dark);
    const struct ms_border_info border = ms_analyze_border(dark, box);
    ms_bitmap_invert(dark);
    if (border.is_wall && border.gap_count <= MAX_OUTER_WALL_GAPS) return false;
    const size_t dark_run = ms_find_modal_run_length(dark, box, true),
                 light_run = ms_find_modal_run_length(dark, box, false);
    return MS_MIN(dark_run, light_run) % (size_t)width == 0;
}

bool ms_has_light_walls(const struct ms_bitmap *dark) {
    return is_negative_image(dark) || has_light_border(dark);
}

bool ms_has_light_outer_wall(const struct ms_bitmap *dark) {
    const struct ms_border_info border =
        ms_analyze_border(dark, (struct ms_box){0, 0, dark->rows, dark->cols});
    return border.is_wall && border.gap_count && border.gap_count <= 2 &&
           !ms_has_outer_wall(dark, ms_bitmap_compute_bounds(dark));
}

static bool is_corner(struct ms_box box, struct ms_pos cell) {
    return (cell.row == box.top || cell.row == box.top + box.rows - 1) &&
           (cell.col == box.left || cell.col == box.left + box.cols - 1);
}

static bool touches_no_edge(struct ms_box box, const struct ms_maze *maze) {
    return box.top && box.left && box.top + box.rows < maze->rows &&
           box.left + box.cols < maze->cols;
}

enum ms_status ms_check_polarity_ambiguity(const struct ms_detection *detection,
                                           struct ms_error *error) {
    const struct ms_maze *maze = detection->maze;
    if (maze->has_thin_walls || !detection->has_exact_markers) return MS_OK;
    MS_AUTO_BITMAP struct ms_bitmap dark = {};
    if (!ms_bitmap_copy(&dark, &maze->open)) return ms_fail_out_of_memory(error);
    ms_bitmap_invert(&dark);
    ms_set_bit(dark.words, ms_maze_get_bit_index(maze, maze->start));
    ms_set_bit(dark.words, ms_maze_get_bit_index(maze, maze->goals[0]));
    const struct ms_box box = ms_bitmap_compute_bounds(&dark);
    if (!detection->may_have_margin && !touches_no_edge(box, maze)) return MS_OK;
    if (ms_analyze_border(&maze->open, box).is_wall && !is_corner(box, maze->start) &&
        !is_corner(box, maze->goals[0]))
        return MS_OK;
    bool is_connected = false;
    if (!ms_check_goal_reachable(maze, &dark, &is_connected)) return ms_fail_out_of_memory(error);
    if (!is_connected) return MS_OK;
    return ms_fail(
        error, MS_BAD_INPUT,
        "this image can be read in two ways, since both the dark and the light pixels connect its endpoints: give --wall=dark or --wall=light");
}
