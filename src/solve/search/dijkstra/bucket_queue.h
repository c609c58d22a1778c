/* A monotone priority queue: a circular array of buckets, each for an equal range of costs (Dial's
 * algorithm). If the step costs are small integers, the queue is exact: a bucket holds a single
 * cost. Otherwise a bucket is sorted when it becomes current, and entries that are pushed to it
 * after that go to a binary heap. */
#pragma once

#include "bitmap/bitmap.h"
#include "util/heap.h"

struct ms_queue_entry {
    double cost;
    uint64_t item;
};

typedef MS_ARRAY(struct ms_queue_entry) ms_bucket;

/* The bounds on the cost of one step: the difference between a pushed cost and the last popped
 * cost. */
struct ms_cost_range {
    double min, max;
    bool is_integral; /* every step cost is an integer */
};

/* Bounds the memory of the buckets, and the scan for the next nonempty one. */
constexpr size_t MS_MAX_BUCKETS = 4096;

struct ms_bucket_queue {
    ms_bucket *buckets;
    uint64_t nonempty[MS_MAX_BUCKETS / 64]; /* one bit per bucket */
    size_t mask;                            /* the number of buckets, minus 1 */
    double buckets_per_unit, min_step;
    double tolerance; /* costs within this relative difference are equal except for rounding */
    bool is_exact, out_of_memory;
    size_t count; /* the total number of entries */

    uint64_t next;       /* the number of the next bucket, counted from cost 0 */
    ms_bucket current;   /* the entries of bucket `next` - 1, sorted */
    size_t popped_count; /* the number of entries popped from `current` */
    ms_heap late;        /* entries pushed to a bucket that was already sorted */
    struct ms_queue_entry popped_late_entry;
    MS_ARRAY(uint32_t) slot_offsets; /* scratch space for the counting sort */
};

/* Returns false if out of memory. The caller frees `queue` in either case. */
[[nodiscard]] bool ms_bucket_queue_init(struct ms_bucket_queue *queue,
                                        struct ms_cost_range step_range);
void ms_bucket_queue_free(struct ms_bucket_queue *queue);

/* Pushes `count` entries. Sets `queue->out_of_memory` on failure. */
void ms_bucket_queue_push(struct ms_bucket_queue *queue, const struct ms_queue_entry *entries,
                          size_t count);

/* Pops a sorted batch of the cheapest entries and sets *count to its size. The costs in a batch
 * differ by at most the minimum step, so no successor of one entry is cheaper than another entry.
 * The result is valid until the next pop. The queue must not be empty. */
const struct ms_queue_entry *ms_bucket_queue_pop(struct ms_bucket_queue *queue, size_t *count);

/* Returns whether `predicate` is true for the item of any entry. */
bool ms_bucket_queue_has_match(const struct ms_bucket_queue *queue,
                               bool (*predicate)(const void *context, uint64_t item),
                               const void *context);
