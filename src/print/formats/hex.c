/* A hex digit for each cell, which is the mask of its walls, and then the endpoints as x,y. */
#include "print/core/format.h"
#include "sample/wall_masks.h"

static enum ms_status print_maze(struct ms_printer *printer, const struct ms_maze *maze,
                                 struct ms_error *error) {
    if (maze->goal_count > 1)
        return ms_reject_maze(printer, "it has several goals", "lines", error);
    if (maze->rows < 2 || maze->cols < 2)
        return ms_reject_maze(printer, "it has only one row or column", "lines", error);
    ms_print_record_separator(printer);
    ms_write_hex_rows(&printer->out, maze, false, ms_make_span("\n"));
    ms_write_formatted(&printer->out, "\n\n%d,%d\n%d,%d\n", maze->start.col, maze->start.row,
                       maze->goals[0].col, maze->goals[0].row);
    return MS_OK;
}

const struct ms_format ms_format_hex = {
    .info = {"hex", "a hex digit for the walls of each cell, then the endpoints as x,y", "hex",
             .needs_thin_walls = true},
    .print_maze = print_maze,
};
