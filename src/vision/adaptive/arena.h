/* An arena allocator for the analysis of one image. A failed allocation does not return: it calls
 * longjmp() back to ms_run_with_arena(). Callers therefore need no error checks, and must not use
 * scope-bound cleanup around a call that takes the arena. */
#pragma once

#include "util/error.h"
#include "util/memory.h"
#include <setjmp.h>

struct ms_arena {
    jmp_buf failure_handler;
    MS_ARRAY(void *) blocks;
};

typedef enum ms_status ms_arena_task(struct ms_arena *arena, void *context);

/* Calls `task` with a new arena, then frees the arena. Returns the status of `task`, or
 * MS_NO_MEMORY if an allocation failed. */
enum ms_status ms_run_with_arena(ms_arena_task *task, void *context, struct ms_error *error);

/* Aborts the task with MS_NO_MEMORY. */
[[noreturn]] void ms_arena_abort(struct ms_arena *arena);

/* Returns `count` zeroed elements of `size` bytes, followed by MS_TEXT_PADDING bytes of padding. */
void *ms_arena_alloc(struct ms_arena *arena, size_t count, size_t size);

/* Takes ownership of `block`, which is from ms_alloc(), and returns it. Aborts if it is nullptr. */
void *ms_arena_adopt(struct ms_arena *arena, void *block);

static inline size_t ms_arena_get_checkpoint(const struct ms_arena *arena) {
    return arena->blocks.count;
}

/* Frees every block that was allocated after `checkpoint`. */
void ms_arena_rewind(struct ms_arena *arena, size_t checkpoint);
