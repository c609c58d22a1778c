#include "vision/core/detection.h"
#include "maze/pixel_coordinates.h"

void ms_detection_clear(struct ms_detection *detection) {
    ms_maze_free(detection->maze);
    ms_bitmap_free(&detection->route);
    *detection = (struct ms_detection){};
}

void ms_detection_analyze_border(struct ms_detection *detection) {
    /* In bitmap cells from a cell's center. The outer wall is at 1, so the route extends beyond
     * it. */
    constexpr double EXIT_EXTENSION = 1.5;
    struct ms_maze *maze = detection->maze;
    struct ms_grid_transform *transform = &maze->source.transform;
    detection->border =
        ms_analyze_border(&maze->open, (struct ms_box){0, 0, maze->open.rows, maze->open.cols});
    if (!maze->has_thin_walls) return;
    transform->exit_count = MS_MIN(detection->border.gap_count, MS_COUNT(transform->exits));
    for (size_t i = 0; i < transform->exit_count; i++) {
        const struct ms_pos gap = detection->border.gaps[i];
        const struct ms_pos cell = {MS_MIN(gap.row / 2, maze->rows - 1),
                                    MS_MIN(gap.col / 2, maze->cols - 1)};
        transform->exits[i] = (struct ms_route_exit){
            cell, ms_interpolate_points(ms_get_cell_center(maze, cell),
                                        ms_transform_to_pixels(transform, gap.row, gap.col),
                                        EXIT_EXTENSION)};
    }
}
