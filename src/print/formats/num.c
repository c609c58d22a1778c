/* The "num" format of the mms simulator: a line "X Y N E S W" for each cell, with 1 for a wall. */
#include "print/core/format.h"
#include "sample/wall_masks.h"

static enum ms_status print_maze(struct ms_printer *printer, const struct ms_maze *maze,
                                 struct ms_error *error) {
    MS_TRY(ms_check_micromouse_endpoints(printer, maze, error));
    if (maze->rows <= 2 && maze->cols <= 2)
        return ms_reject_maze(printer, "so few lines would read as a grid of 0 and 1", "lines",
                              error);
    ms_print_record_separator(printer);
    ms_write_num_lines(&printer->out, maze, ms_make_span("\n"));
    ms_write_char(&printer->out, '\n');
    return MS_OK;
}

const struct ms_format ms_format_num = {
    .info = {"num", "the mms list of cells", "num", .needs_thin_walls = true},
    .print_maze = print_maze,
};
