/* A list of rows in brackets, as in Python. */
#include "print/text/grid_text.h"

static enum ms_status print_maze(struct ms_printer *printer, const struct ms_maze *maze,
                                 struct ms_error *error) {
    return ms_print_numeric_maze(printer, maze,
                                 (struct ms_numeric_style){',', .has_brackets = true}, error);
}

const struct ms_format ms_format_array = {
    .info = {"array", "a list of rows in brackets, with the values of numbers", nullptr},
    .print_maze = print_maze,
};
