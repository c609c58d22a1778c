/* Checks of which mazes a format can represent. */
#include "bitmap/border.h"
#include "maze/maze.h"
#include "print/core/format.h"

enum ms_status ms_reject_maze(const struct ms_printer *printer, const char *reason,
                              const char *alternative, struct ms_error *error) {
    return ms_fail(error, MS_BAD_ARGUMENT,
                   "the %s format cannot hold this maze: %s; use --format=%s",
                   printer->format->info.name, reason, alternative);
}

enum ms_status ms_check_endpoint_markers(const struct ms_printer *printer,
                                         const struct ms_maze *maze, struct ms_error *error) {
    bool are_endpoints_open = ms_maze_is_open(maze, maze->start);
    for (size_t i = 0; i < maze->goal_count; i++)
        are_endpoints_open &= ms_maze_is_open(maze, maze->goals[i]);
    if (!are_endpoints_open)
        return ms_reject_maze(printer, "its start or a goal is on a wall", "json", error);
    return ms_maze_is_goal(maze, maze->start)
               ? ms_reject_maze(printer, "its start is also a goal", "json", error)
               : MS_OK;
}

bool ms_is_enclosed(const struct ms_maze *maze) {
    struct ms_border_info border =
        ms_analyze_border(&maze->open, (struct ms_box){0, 0, maze->open.rows, maze->open.cols});
    for (size_t i = 0; !maze->has_thin_walls && i < MS_MIN(border.gap_count, 2U); i++)
        border.is_wall &=
            ms_pos_equals(border.gaps[i], maze->start) || ms_maze_is_goal(maze, border.gaps[i]);
    return border.is_wall && border.gap_count <= 2 && border.max_gap_width <= 1;
}

enum ms_status ms_check_micromouse_endpoints(const struct ms_printer *printer,
                                             const struct ms_maze *maze, struct ms_error *error) {
    if (ms_has_micromouse_endpoints(maze)) return MS_OK;
    return ms_reject_maze(
        printer, "it does not run from the bottom left to the center, as the micromouse class does",
        "lines", error);
}
