/* The MovingAI map format. It stores no endpoints, so they must be those that the parser infers. */
#include "bitmap/border.h"
#include "maze/maze.h"
#include "print/text/grid_text.h"

/* True if the endpoints are open, and lie `inset` bits inside the bitmap's top left and bottom
 * right corners. */
static bool has_corner_endpoints(const struct ms_maze *maze, int32_t inset) {
    const struct ms_pos first = {inset, inset},
                        last = {maze->open.rows - 1 - inset, maze->open.cols - 1 - inset};
    if (!ms_maze_is_open(maze, maze->start) || !ms_maze_is_open(maze, maze->goals[0])) return false;
    return ms_pos_equals(ms_maze_get_bitmap_pos(maze, maze->start), first) &&
           ms_pos_equals(ms_maze_get_bitmap_pos(maze, maze->goals[0]), last);
}

/* True if the parser would choose the maze's endpoints: the corners, the corners inside a closed
 * border, or the border's two gaps. */
static bool has_default_endpoints(const struct ms_maze *maze) {
    if (maze->goal_count > 1) return false;
    if (has_corner_endpoints(maze, 0)) return true;
    const struct ms_bitmap *open = &maze->open;
    const struct ms_border_info border =
        ms_analyze_border(open, (struct ms_box){0, 0, open->rows, open->cols});
    if (!border.is_wall) return false;
    if (border.gap_count == 0) return has_corner_endpoints(maze, 1);
    if (maze->has_thin_walls || border.gap_count != 2) return false;
    const bool are_corners_open =
        ms_bitmap_get(open, 0, 0) && ms_bitmap_get(open, maze->rows - 1, maze->cols - 1);
    return !are_corners_open && ms_pos_equals(maze->start, border.gaps[0]) &&
           ms_pos_equals(maze->goals[0], border.gaps[1]);
}

static enum ms_status print_maze(struct ms_printer *printer, const struct ms_maze *maze,
                                 struct ms_error *error) {
    const struct ms_bitmap *open = &maze->open;
    if (!has_default_endpoints(maze))
        return ms_reject_maze(
            printer, "its start and goal are neither the corners nor two gaps in the border",
            "text", error);
    ms_print_record_separator(printer);
    ms_write_formatted(&printer->out, "type octile\nheight %d\nwidth %d\nmap\n", open->rows,
                       open->cols);
    for (int32_t row = 0; row < open->rows && !printer->out.error_code; row++)
        ms_print_bit_row(&printer->out, ms_bitmap_get_row(open, row), (size_t)open->cols,
                         (struct ms_cell_chars){'@', '.', '.', 0});
    return MS_OK;
}

const struct ms_format ms_format_map = {
    .info = {"map", "a MovingAI map", "map"},
    .print_maze = print_maze,
};
