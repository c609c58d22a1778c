/* An allocator of zero-initialized blocks, and dynamic arrays that use it. */
#pragma once

#include <stddef.h>

/* SIMD kernels may read or write this many bytes past the end of a text buffer. */
constexpr int MS_TEXT_PADDING = 256;

/* Allocates `size` zeroed bytes, or returns nullptr. Large blocks are mapped on huge pages, since
 * page faults would otherwise take longer than a whole search. */
void *ms_alloc(size_t size);

/* Grows the block `memory`, which may be nullptr, to `size` bytes and zeroes the new part. On
 * failure it returns nullptr and leaves the block unchanged. */
void *ms_realloc(void *memory, size_t size);

void ms_free(void *memory);

/* Frees `*address`, where `address` points to a pointer from ms_alloc(). */
static inline void ms_free_indirect(const void *address) {
    void *memory;
    __builtin_memcpy(&memory, address, sizeof memory);
    ms_free(memory);
}

/* Marks a local pointer from ms_alloc(), or a local MS_ARRAY, to be freed at the end of its scope.
 * The variable must be initialized, and no longjmp() may leave the scope. */
#define MS_AUTO_FREE [[gnu::cleanup(ms_free_indirect)]]

/* A dynamic array of `type`. Initialize it to zero, and release `items` with ms_free(). */
#define MS_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Both macros evaluate to false if allocation fails, and leave the array unchanged. */
#define MS_RESERVE(array, extra)                                                                   \
    ((array)->capacity - (array)->count >= (size_t)(extra) ||                                      \
     ms_array_grow(&(array)->items, &(array)->capacity, (array)->count + (extra),                  \
                   sizeof((array)->items[0])))
#define MS_PUSH(array, ...)                                                                        \
    (MS_RESERVE(array, 1) && ((array)->items[(array)->count++] = (__VA_ARGS__), true))

/* Grows the array whose items pointer is at `items_pointer` to at least `min_capacity` items. */
bool ms_array_grow(void *items_pointer, size_t *capacity, size_t min_capacity, size_t item_size);
