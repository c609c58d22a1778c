/* Dead-end pruning, which preserves every shortest route and removes all other cells of a perfect
 * maze. Each thread prunes a horizontal stripe of boards. The rows between the stripes are pruned
 * last, on one thread. */
#include "simd/kernels.h"
#include "solve/search/bitboard/stages.h"
#include "util/threads.h"

/* The number of boards that are sampled to estimate the density of cycles. */
constexpr size_t SAMPLE_COUNT = 256;
/* Coprime to SAMPLE_COUNT, so that the samples are spread over all columns. */
constexpr size_t SAMPLE_COL_STRIDE = 97;
/* A tree has two exits per cell on average, and each cycle adds two exits. With more than one extra
 * exit per this many cells, pruning takes more time than it saves. */
constexpr uint64_t CELLS_PER_EXTRA_EXIT = 12;
/* With fewer boards, starting a thread takes longer than pruning them. */
constexpr size_t MIN_BOARDS_PER_THREAD = 1 << 12;
/* Rows of boards between two stripes, so that no two threads access the same board. */
constexpr size_t BOUNDARY_ROWS = 2;
/* Keeps the boundary rows a small fraction of each stripe. */
constexpr size_t MIN_STRIPE_ROWS = 4 * BOUNDARY_ROWS;

bool ms_should_prune(const struct ms_bitboard_grid *grid) {
    size_t boards = grid->rows * grid->cols;
    if (boards <= SAMPLE_COUNT) return true;
    uint64_t cells = 0, exit_count = 0;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        size_t board =
            ms_get_bitboard_index(grid, i * grid->rows / SAMPLE_COUNT,
                                  i * SAMPLE_COL_STRIDE % SAMPLE_COUNT * grid->cols / SAMPLE_COUNT);
        const struct ms_bitboard_exits board_exits = ms_get_bitboard_exits(grid, board);
        const uint64_t *exits = board_exits.by_direction;
        cells += ms_count_bits(exits[0] | exits[1] | exits[2] | exits[3]);
        for (unsigned direction = 0; direction < 4; direction++)
            exit_count += ms_count_bits(exits[direction]);
    }
    return exit_count <= 2 * cells + cells / CELLS_PER_EXTRA_EXIT;
}

struct prune_job {
    struct ms_prune_state pruning;
    uint32_t *worklists[2];
    unsigned thread_count;
};

/* Prunes the `count` boards in `worklist`, then the neighbors that this affects, until no board
 * changes. `spare` is a second buffer of the same capacity. */
static void prune_until_stable(const struct ms_prune_state *pruning, uint32_t *worklist,
                               size_t count, uint32_t *spare) {
    const struct ms_kernels *kernels = ms_get_kernels();
    while (count) {
        count = kernels->prune_dead_ends(pruning, worklist, count, spare);
        uint32_t *processed = worklist;
        worklist = spare;
        spare = processed;
    }
}

/* Writes the indices of the boards in rows [`first`, `end`) to `worklist`, and returns their
 * number. */
static size_t collect_boards(const struct ms_bitboard_grid *grid, size_t first, size_t end,
                             uint32_t *worklist) {
    size_t count = 0;
    for (size_t row = first; row < end; row++)
        for (size_t col = 0; col < grid->cols; col++)
            worklist[count++] = (uint32_t)ms_get_bitboard_index(grid, row, col);
    return count;
}

static size_t get_stripe_start(const struct prune_job *job, unsigned thread_index) {
    return ms_get_partition_start(job->pruning.grid.rows, thread_index, job->thread_count);
}

static void prune_stripe(void *context, unsigned thread_index) {
    const struct prune_job *job = context;
    const struct ms_bitboard_grid *grid = &job->pruning.grid;
    size_t first = get_stripe_start(job, thread_index) + (thread_index ? BOUNDARY_ROWS : 0);
    uint32_t *worklist = job->worklists[0] + first * grid->stride;
    size_t count = collect_boards(grid, first, get_stripe_start(job, thread_index + 1), worklist);
    prune_until_stable(&job->pruning, worklist, count, job->worklists[1] + first * grid->stride);
}

bool ms_prune_dead_ends(const struct ms_bitboard_grid *grid, const ms_bitboard_cell *endpoints,
                        size_t count) {
    size_t boards = grid->count;
    /* One allocation holds the two worklists, the flags and the endpoint masks. The masks are last
     * because most of their pages are never accessed. */
    size_t endpoints_offset = (boards * (2 * sizeof(uint32_t) + 1) + 7) / 8;
    MS_AUTO_FREE uint64_t *block = ms_alloc((endpoints_offset + boards) * sizeof *block);
    if (!block) return false;
    uint32_t *worklists = (uint32_t *)block;
    struct prune_job job = {
        .pruning = {*grid, (uint8_t *)(worklists + 2 * boards), block + endpoints_offset},
        .worklists = {worklists, worklists + boards},
        .thread_count = ms_choose_thread_count(boards, MIN_BOARDS_PER_THREAD),
    };
    job.thread_count = (unsigned)MS_MIN(job.thread_count, grid->rows / MIN_STRIPE_ROWS + 1);
    for (size_t i = 0; i < count; i++) {
        job.pruning.flags[endpoints[i] / 64] = MS_BITBOARD_HAS_PINNED_CELL;
        ms_set_bit(block + endpoints_offset, endpoints[i]);
    }

    ms_run_parallel(job.thread_count, prune_stripe, &job);
    size_t boundary_count = 0;
    for (unsigned thread_index = 1; thread_index < job.thread_count; thread_index++) {
        size_t first = get_stripe_start(&job, thread_index);
        boundary_count +=
            collect_boards(grid, first, first + BOUNDARY_ROWS, job.worklists[0] + boundary_count);
    }
    prune_until_stable(&job.pruning, job.worklists[0], boundary_count, job.worklists[1]);

    return true;
}
