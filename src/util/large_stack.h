/* Runs a recursive function on a stack that is large enough, regardless of RLIMIT_STACK. */
#pragma once

#include "util/compiler.h"

/* The number of stack frames that still fit after ms_stack_is_full() becomes true. */
constexpr int MS_RESERVED_STACK_FRAMES = 2048;

/* Calls `function` on a stack that holds about `frame_count` nested calls, or as many as memory
 * allows. `function` must stop recursing when ms_stack_is_full(stack_limit) is true. Returns false
 * if it could not be called. */
bool ms_call_on_large_stack(size_t frame_count,
                            void (*function)(void *context, uintptr_t stack_limit), void *context);

MS_INLINE bool ms_stack_is_full(uintptr_t stack_limit) {
    return (uintptr_t)__builtin_frame_address(0) < stack_limit;
}
