/* The size, and then 1 for wall, 0 for floor, 2 for the start and 3 for the goal. */
#include "print/text/grid_text.h"

static enum ms_status print_maze(struct ms_printer *printer, const struct ms_maze *maze,
                                 struct ms_error *error) {
    return ms_print_numeric_maze(printer, maze,
                                 (struct ms_numeric_style){' ', .has_size_line = true}, error);
}

const struct ms_format ms_format_numbers = {
    .info = {"numbers", "the size, then 1 for wall, 0 for floor, 2 and 3 for the ends", nullptr},
    .print_maze = print_maze,
};
