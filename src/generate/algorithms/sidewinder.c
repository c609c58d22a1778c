/* The sidewinder algorithm: split each row into random runs, and connect one random cell of each
 * run to the row above. */
#include "generate/core/canvas.h"

static bool carve_sidewinder(struct ms_canvas *canvas) {
    const struct ms_bitmap open = canvas->open;
    const size_t last_col = (size_t)open.cols - 1;
    struct ms_random random = canvas->random;
    ms_canvas_open_box(canvas, (struct ms_box){1, 1, 1, open.cols - 2});
    for (int32_t row = 3; row < open.rows; row += 2) {
        uint64_t *words = ms_bitmap_get_row(&open, row), *above = words - open.stride;
        size_t run_start = 0; /* the column of the wall before the current run */
        for (size_t col = 0; col <= last_col; col += 64) {
            uint64_t interior = ms_make_interior_mask(&open, col);
            uint64_t walls = ms_random_next(&random) & 0x5555555555555555U & interior;
            words[col / 64] = interior ^ walls;
            if (last_col - col < 64) walls |= (uint64_t)1 << (last_col - col);
            for (; walls; walls &= walls - 1) {
                size_t run_end = col + ms_find_lowest_bit(walls);
                ms_set_bit(above, run_start + 1 +
                                      2 * ms_random_next_below(&random, (run_end - run_start) / 2));
                run_start = run_end;
            }
        }
    }
    canvas->random = random;
    return true;
}

const struct ms_class ms_class_sidewinder = {
    .info = {"sidewinder", "perfect, with an open top row"},
    .carve = carve_sidewinder,
    .is_lattice = true,
};
