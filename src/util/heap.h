/* A binary min-heap, ordered by `cost` and then by `tie_breaker`. */
#pragma once

#include "util/compiler.h"
#include "util/memory.h"

struct ms_heap_entry {
    uint64_t cost, tie_breaker, item;
};

typedef MS_ARRAY(struct ms_heap_entry) ms_heap;

MS_INLINE bool ms_heap_entry_precedes(struct ms_heap_entry a, struct ms_heap_entry b) {
    __extension__ typedef unsigned __int128 uint128; /* allows a single branch-free comparison */
    return ((uint128)a.cost << 64 | a.tie_breaker) < ((uint128)b.cost << 64 | b.tie_breaker);
}

/* Inserts `entry` at the empty index `hole`, or at the ancestor where the heap order holds. */
MS_INLINE void ms_heap_sift_up(struct ms_heap_entry *entries, size_t hole,
                               struct ms_heap_entry entry) {
    for (; hole && ms_heap_entry_precedes(entry, entries[(hole - 1) / 2]); hole = (hole - 1) / 2)
        entries[hole] = entries[(hole - 1) / 2];
    entries[hole] = entry;
}

/* Returns false if allocation fails. */
MS_INLINE bool ms_heap_push(ms_heap *heap, struct ms_heap_entry entry) {
    if (!MS_RESERVE(heap, 1)) return false;
    ms_heap_sift_up(heap->items, heap->count++, entry);
    return true;
}

/* Removes and returns the minimum entry. `heap` must not be empty. */
MS_INLINE struct ms_heap_entry ms_heap_pop(ms_heap *heap) {
    struct ms_heap_entry *entries = heap->items, minimum = entries[0];
    size_t count = --heap->count, hole = 0;
    /* Bottom-up deletion: move the hole down to a leaf, then sift the last entry up from there.
     * That entry nearly always belongs near the bottom. */
    for (size_t child; (child = 2 * hole + 1) < count; hole = child) {
        child += (child + 1 < count) & ms_heap_entry_precedes(entries[child + 1], entries[child]);
        entries[hole] = entries[child];
    }
    ms_heap_sift_up(entries, hole, entries[count]);
    return minimum;
}
