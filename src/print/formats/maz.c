/* The binary micromouse format: one byte for each cell, in column-major order from the bottom left.
 * Bits 0 to 3 are the north, east, south and west walls. */
#include "print/core/format.h"
#include "sample/wall_masks.h"

static enum ms_status print_maze(struct ms_printer *printer, const struct ms_maze *maze,
                                 struct ms_error *error) {
    if (printer->record_count)
        return ms_fail(error, MS_BAD_ARGUMENT, "a maz file holds one maze, and this is a second");
    if (maze->rows != maze->cols || (maze->rows != 16 && maze->rows != 32))
        return ms_reject_maze(printer, "it is not 16x16 or 32x32 cells", "lines", error);
    MS_TRY(ms_check_micromouse_endpoints(printer, maze, error));
    ms_write_maz_bytes(&printer->out, maze);
    return MS_OK;
}

const struct ms_format ms_format_maz = {
    .info = {"maz", "the binary micromouse file", "maz", .is_binary = true,
             .needs_thin_walls = true},
    .print_maze = print_maze,
};
