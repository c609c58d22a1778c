/* A loop over independent tasks, on several threads. */
#pragma once

#include <mazesolve/base.h>

struct ms_parallel_loop {
    size_t task_count;
    unsigned thread_count; /* the maximum; thread 0 is the caller's */
    size_t chunk_size;     /* consecutive tasks that a thread claims at once; 0 means 1 */
    enum ms_status (*run_task)(void *context, size_t task_index, unsigned thread_index,
                               struct ms_error *error);
    void *context;
};

/* Starts the tasks in order of index. After a failure no further chunk starts. Returns the error of
 * the lowest index that failed, so the outcome does not depend on the number of threads. */
[[nodiscard]] enum ms_status ms_parallel_for(struct ms_parallel_loop loop, struct ms_error *error);
