#include "vision/adaptive/arena.h"

/* A separate function, since the locals of the caller of setjmp() are indeterminate after a jump.
 */
static enum ms_status run_task(struct ms_arena *arena, ms_arena_task *task, void *context,
                               struct ms_error *error) {
    if (setjmp(arena->failure_handler)) return ms_fail_out_of_memory(error);
    return task(arena, context);
}

enum ms_status ms_run_with_arena(ms_arena_task *task, void *context, struct ms_error *error) {
    struct ms_arena arena = {};
    const enum ms_status status = run_task(&arena, task, context, error);
    ms_arena_rewind(&arena, 0);
    ms_free(arena.blocks.items);
    return status;
}

void ms_arena_abort(struct ms_arena *arena) {
    longjmp(arena->failure_handler, 1);
}

void *ms_arena_adopt(struct ms_arena *arena, void *block) {
    if (block && MS_PUSH(&arena->blocks, block)) return block;
    ms_free(block);
    ms_arena_abort(arena);
}

void *ms_arena_alloc(struct ms_arena *arena, size_t count, size_t size) {
    return ms_arena_adopt(arena, ms_alloc(count * size + MS_TEXT_PADDING));
}

void ms_arena_rewind(struct ms_arena *arena, size_t checkpoint) {
    while (arena->blocks.count > checkpoint)
        ms_free(arena->blocks.items[--arena->blocks.count]);
}
