#include "solve/search/bitboard/grid.h"

#include "simd/kernels.h"
#include "util/memory.h"
#include "util/threads.h"

/* With fewer boards, starting a thread takes longer than converting them. */
constexpr size_t MIN_BOARDS_PER_THREAD = 1 << 14;

void ms_detect_lattice(struct ms_bitboard_grid *grid, const struct ms_bitmap *open) {
    const uint64_t even_cols = 0x5555555555555555U;
    *grid = (struct ms_bitboard_grid){};
    /* In a lattice, the rows of one parity are open only in the columns of one parity. */
    for (int32_t origin_row = 1; origin_row >= 0; origin_row--) {
        uint64_t open_cols = 0;
        for (int32_t row = !origin_row;
             row < open->rows && !(open_cols & even_cols && open_cols & ~even_cols); row += 2)
            for (size_t word = 0; word < open->stride; word++)
                open_cols |= ms_bitmap_get_row(open, row)[word];
        if (open_cols & even_cols && open_cols & ~even_cols) continue;
        grid->is_lattice = 1;
        grid->origin = (struct ms_pos){origin_row, !(open_cols & even_cols)};
        return;
    }
}

struct build_job {
    const struct ms_bitboard_grid *grid;
    const struct ms_bitmap *open;
    unsigned thread_count;
};

/* Fills the rows of boards that are assigned to `thread_index`. */
static void build_stripe(void *context, unsigned thread_index) {
    const struct build_job *job = context;
    const struct ms_kernels *kernels = ms_get_kernels();
    size_t end = ms_get_partition_start(job->grid->rows, thread_index + 1, job->thread_count);
    for (size_t row = ms_get_partition_start(job->grid->rows, thread_index, job->thread_count);
         row < end; row++)
        kernels->build_bitboard_row(job->open, job->grid, row);
}

bool ms_build_bitboards(struct ms_bitboard_grid *grid, const struct ms_bitmap *open) {
    size_t board_size = (size_t)8 << grid->is_lattice;
    grid->rows = ((size_t)open->rows + board_size - 1) / board_size;
    grid->cols = ((size_t)open->cols + board_size - 1) / board_size;
    grid->stride = grid->cols + 2;
    grid->count = (grid->rows + 2) * grid->stride;
    grid->boards = ms_alloc(grid->count * sizeof *grid->boards);
    if (!grid->boards) return false;
    struct build_job job = {grid, open, ms_choose_thread_count(grid->count, MIN_BOARDS_PER_THREAD)};
    ms_run_parallel(job.thread_count, build_stripe, &job);
    return true;
}
