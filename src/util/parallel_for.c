#include "util/parallel_for.h"

#include "util/compiler.h"
#include "util/threads.h"
#include <pthread.h>
#include <stdatomic.h>

struct loop_state {
    struct ms_parallel_loop loop;
    atomic_size_t next_index;
    pthread_mutex_t lock; /* guards the fields below */
    size_t failed_index;  /* SIZE_MAX if no task has failed */
    struct ms_error *error;
};

/* Stops further chunks from starting, and keeps `error` if `index` is the lowest that failed. */
static void record_failure(struct loop_state *state, size_t index, const struct ms_error *error) {
    atomic_store(&state->next_index, state->loop.task_count);
    pthread_mutex_lock(&state->lock);
    if (index < state->failed_index) {
        state->failed_index = index;
        *state->error = *error;
    }
    pthread_mutex_unlock(&state->lock);
}

static void run_chunks(void *context, unsigned thread_index) {
    struct loop_state *state = context;
    const struct ms_parallel_loop *loop = &state->loop;
    struct ms_error error;
    for (size_t first;
         (first = atomic_fetch_add(&state->next_index, loop->chunk_size)) < loop->task_count;) {
        for (size_t i = first; i < MS_MIN(first + loop->chunk_size, loop->task_count); i++) {
            if (loop->run_task(loop->context, i, thread_index, &error) == MS_OK) continue;
            record_failure(state, i, &error);
            return;
        }
    }
}

enum ms_status ms_parallel_for(struct ms_parallel_loop loop, struct ms_error *error) {
    if (!loop.chunk_size) loop.chunk_size = 1;
    struct loop_state state = {loop, 0, PTHREAD_MUTEX_INITIALIZER, SIZE_MAX, error};
    ms_run_parallel((unsigned)MS_MIN(loop.thread_count, loop.task_count), run_chunks, &state);
    return state.failed_index == SIZE_MAX ? MS_OK : error->status;
}
