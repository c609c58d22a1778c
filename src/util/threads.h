/* Fork-join parallelism and background threads. */
#pragma once

#include <stddef.h>

constexpr int MS_MAX_THREADS = 256;

/* Returns the number of threads to use for `work_size` units of work, such that each gets at least
 * `grain_size` units. Returns 1 inside a parallel call, so that parallelism does not nest. */
unsigned ms_choose_thread_count(size_t work_size, size_t grain_size);

/* Returns the thread count for the user's `job_count`, where 0 means one per core. */
unsigned ms_resolve_job_count(unsigned job_count);

/* Calls `function` once for each thread index below `thread_count`, concurrently, and waits for all
 * calls. If a thread cannot be created, its call runs later on the caller's thread, so a call must
 * never wait for one with a higher index. */
void ms_run_parallel(unsigned thread_count, void (*function)(void *context, unsigned thread_index),
                     void *context);

struct ms_thread;

/* Calls `function` on a new thread, which the caller must join. Returns nullptr on failure. */
struct ms_thread *ms_thread_start(void (*function)(void *context, unsigned thread_index),
                                  void *context);
void ms_thread_join(struct ms_thread *thread);

/* The index of the first item of `thread_index`, when `item_count` items are divided evenly. */
static inline size_t ms_get_partition_start(size_t item_count, unsigned thread_index,
                                            unsigned thread_count) {
    return item_count * thread_index / thread_count;
}
