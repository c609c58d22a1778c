#include "util/threads.h"

#include "util/compiler.h"
#include "util/cpu_quota.h"
#include <mazesolve/base.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

constexpr size_t STACK_SIZE = 1 << 20;

static atomic_uint thread_limit;
static thread_local bool is_in_parallel_call;

void ms_set_max_threads(unsigned count) {
    atomic_store(&thread_limit, count);
}

static unsigned count_usable_cores(void) {
    cpu_set_t cores;
    static atomic_uint quota;
    if (!atomic_load(&quota))
        atomic_store(&quota, ms_read_cpu_quota("/proc/self/cgroup", "/sys/fs/cgroup"));
    return sched_getaffinity(0, sizeof cores, &cores) == 0
               ? MS_MIN((unsigned)CPU_COUNT(&cores), atomic_load(&quota))
               : 1;
}

unsigned ms_choose_thread_count(size_t work_size, size_t grain_size) {
    if (work_size / 2 < grain_size || is_in_parallel_call) return 1;
    size_t limit = atomic_load(&thread_limit);
    if (limit == 0) limit = count_usable_cores();
    return (unsigned)MS_MIN(MS_MIN(limit, work_size / grain_size), (size_t)MS_MAX_THREADS);
}

unsigned ms_resolve_job_count(unsigned job_count) {
    return job_count ? MS_MIN(job_count, (unsigned)MS_MAX_THREADS)
                     : ms_choose_thread_count(MS_MAX_THREADS, 1);
}

struct ms_thread {
    void (*function)(void *context, unsigned thread_index);
    void *context;
    unsigned thread_index;
    bool is_started;
    pthread_t id;
    cpu_set_t cores;
};

static void *run_thread(void *argument) {
    const struct ms_thread *thread = argument;
    if (CPU_COUNT(&thread->cores) > 1) sched_setaffinity(0, sizeof thread->cores, &thread->cores);
    is_in_parallel_call = true;
    thread->function(thread->context, thread->thread_index);
    return nullptr;
}

/* Linux may queue a new thread behind its creator for milliseconds while other cores are idle. So
 * the thread starts with an affinity mask that excludes the current core, and then restores it. */
static void start_thread(struct ms_thread *thread) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    const int current_core = sched_getcpu();
    if (current_core < 0 || sched_getaffinity(0, sizeof thread->cores, &thread->cores) != 0)
        CPU_ZERO(&thread->cores);
#ifdef __GLIBC__ /* musl lacks pthread_attr_setaffinity_np() */
    if (CPU_COUNT(&thread->cores) > 1) {
        cpu_set_t other_cores = thread->cores;
        CPU_CLR((size_t)current_core, &other_cores);
        pthread_attr_setaffinity_np(&attributes, sizeof other_cores, &other_cores);
    }
#endif
    thread->is_started = pthread_create(&thread->id, &attributes, run_thread, thread) == 0;
    pthread_attr_destroy(&attributes);
}

void ms_run_parallel(unsigned thread_count, void (*function)(void *context, unsigned thread_index),
                     void *context) {
    if (thread_count <= 1) {
        function(context, 0);
        return;
    }
    struct ms_thread threads[MS_MAX_THREADS];
    const bool was_in_parallel_call = is_in_parallel_call;
    for (unsigned thread_index = 0; thread_index < thread_count; thread_index++) {
        threads[thread_index] = (struct ms_thread){function, context, thread_index};
        if (thread_index) start_thread(&threads[thread_index]);
    }
    is_in_parallel_call = true;
    for (unsigned thread_index = 0; thread_index < thread_count; thread_index++) {
        if (threads[thread_index].is_started)
            pthread_join(threads[thread_index].id, nullptr);
        else
            function(context, thread_index);
    }
    is_in_parallel_call = was_in_parallel_call;
}

struct ms_thread *ms_thread_start(void (*function)(void *context, unsigned thread_index),
                                  void *context) {
    struct ms_thread *thread = malloc(sizeof *thread);
    if (!thread) return nullptr;
    *thread = (struct ms_thread){function, context};
    start_thread(thread);
    if (thread->is_started) return thread;
    free(thread);
    return nullptr;
}

void ms_thread_join(struct ms_thread *thread) {
    pthread_join(thread->id, nullptr);
    free(thread);
}
