#include "parse/prefetch.h"

#include "maze/maze.h"
#include "util/memory.h"
#include "util/threads.h"

/* A batch is large enough to amortize the start of a thread, and small enough to stay in cache. */
constexpr size_t MAX_BATCH_MAZES = 512;
constexpr int64_t MAX_BATCH_CELLS = 1 << 19;

struct batch {
    struct ms_maze *mazes[MAX_BATCH_MAZES];
    size_t count, next_index;
    enum ms_status final_status; /* of the call that ended the batch; reported after the mazes */
    struct ms_error error;
};

struct ms_prefetcher {
    ms_maze_producer *produce;
    void *context;
    struct batch batches[2], *current, *next;
    struct ms_thread *thread; /* fills `next`; or nullptr */
};

static void clear_slot(struct ms_maze **maze) {
    ms_maze_free(*maze);
    *maze = nullptr;
}

/* Fills the next batch. Each old maze is freed here, just before its replacement is allocated, to
 * avoid contention in the allocator. */
static void fill_batch(void *context, unsigned) {
    const struct ms_prefetcher *prefetcher = context;
    struct batch *batch = prefetcher->next;
    size_t count = 0;
    for (int64_t cells = 0; count < MAX_BATCH_MAZES && cells < MAX_BATCH_CELLS; count++) {
        struct ms_maze *maze;
        clear_slot(&batch->mazes[count]);
        if ((batch->final_status =
                 prefetcher->produce(prefetcher->context, &maze, &batch->error)) != MS_OK)
            break;
        batch->mazes[count] = maze;
        cells += (int64_t)maze->rows * maze->cols;
    }
    for (size_t i = count; i < batch->count; i++)
        clear_slot(&batch->mazes[i]);
    batch->count = count;
    batch->next_index = 0;
}

struct ms_prefetcher *ms_prefetcher_open(ms_maze_producer *produce, void *context) {
    struct ms_prefetcher *prefetcher = ms_alloc(sizeof *prefetcher);
    if (prefetcher)
        *prefetcher = (struct ms_prefetcher){produce, context, .current = prefetcher->batches,
                                             prefetcher->batches + 1};
    return prefetcher;
}

static void swap_batches(struct ms_prefetcher *prefetcher) {
    if (prefetcher->thread)
        ms_thread_join(prefetcher->thread);
    else
        fill_batch(prefetcher, 0);
    struct batch *consumed = prefetcher->current;
    prefetcher->current = prefetcher->next;
    prefetcher->next = consumed;
    /* A batch with one maze indicates a large maze, which is faster to parse with all threads. */
    const bool should_prefetch =
        prefetcher->current->final_status == MS_OK && prefetcher->current->count > 1;
    prefetcher->thread = should_prefetch ? ms_thread_start(fill_batch, prefetcher) : nullptr;
}

enum ms_status ms_prefetcher_next(struct ms_prefetcher *prefetcher, struct ms_maze **maze,
                                  struct ms_error *error) {
    if (prefetcher->current->next_index == prefetcher->current->count &&
        prefetcher->current->final_status == MS_OK)
        swap_batches(prefetcher);
    struct batch *batch = prefetcher->current;
    if (batch->next_index < batch->count) {
        *maze = batch->mazes[batch->next_index++];
        return MS_OK;
    }
    const enum ms_status status = batch->final_status;
    if (status != MS_END) *error = batch->error;
    batch->final_status = MS_OK;
    return status;
}

void ms_prefetcher_close(struct ms_prefetcher *prefetcher) {
    if (!prefetcher) return;
    if (prefetcher->thread) ms_thread_join(prefetcher->thread);
    for (struct batch *batch = prefetcher->batches; batch < prefetcher->batches + 2; batch++)
        for (size_t i = 0; i < batch->count; i++)
            ms_maze_free(batch->mazes[i]);
    ms_free(prefetcher);
}
