#include "util/large_stack.h"

#include <pthread.h>
#include <sys/mman.h>

/* Up to this many frames run on the caller's stack. They use tens of kilobytes, which is less than
 * printf() may use. */
constexpr size_t MAX_FRAMES_ON_CALLER_STACK = 1024;
/* An upper bound on the frame size in an unoptimized build. Untouched pages use no memory. */
constexpr size_t BYTES_PER_FRAME = 256;
/* Reserved for thread-local data, and for calls from the deepest frame. */
constexpr size_t HEADROOM = 2 << 20;

struct pending_call {
    void (*function)(void *context, uintptr_t stack_limit);
    void *context;
    uintptr_t stack_limit;
};

static void *run_call(void *argument) {
    const struct pending_call *call = argument;
    call->function(call->context, call->stack_limit);
    return nullptr;
}

static bool call_on_stack(void *stack, size_t size, struct pending_call *call) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    bool started = pthread_attr_setstack(&attributes, stack, size) == 0 &&
                   pthread_create(&thread, &attributes, run_call, call) == 0;
    pthread_attr_destroy(&attributes);
    if (started) pthread_join(thread, nullptr);
    return started;
}

bool ms_call_on_large_stack(size_t frame_count,
                            void (*function)(void *context, uintptr_t stack_limit), void *context) {
    if (frame_count <= MAX_FRAMES_ON_CALLER_STACK) {
        function(context, 0);
        return true;
    }
    for (; frame_count; frame_count /= 2) {
        size_t size = (frame_count * BYTES_PER_FRAME / HEADROOM + 3) * HEADROOM;
        char *stack = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (stack == MAP_FAILED) continue;
        /* A shallow recursion stays in the top pages, so those are not made huge pages. */
        madvise(stack, size - HEADROOM, MADV_HUGEPAGE);
        struct pending_call call = {function, context, (uintptr_t)stack + HEADROOM / 2};
        bool called = call_on_stack(stack, size, &call);
        munmap(stack, size);
        return called;
    }
    return false;
}
