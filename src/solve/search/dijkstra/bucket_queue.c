#include "solve/search/dijkstra/bucket_queue.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

constexpr size_t MIN_BUCKETS = 16;
/* With more buckets, the additional cache misses take more time than the smaller sorts save. */
constexpr size_t MAX_INEXACT_BUCKETS = 512;
/* An emptied bucket is freed if its capacity times the bucket count exceeds this many entries.
 * Otherwise every bucket would eventually have the maximum capacity. */
constexpr size_t MAX_RETAINED_ENTRIES = 1 << 20;
/* About 256 units in the last place of a double, for the rounding errors of a sum. */
constexpr double ROUNDING_TOLERANCE = 0x1p-44;
/* Avoids a division by zero if every step costs 0. */
constexpr double MIN_COST_SPAN = 1e-300;
/* Insertion sort falls back to qsort() after this many shifts per entry, to avoid quadratic time.
 */
constexpr size_t MAX_SHIFTS_PER_ENTRY = 16;
/* Bounds the scratch space of the counting sort. */
constexpr size_t MAX_SORT_SLOTS = 1 << 24;

bool ms_bucket_queue_init(struct ms_bucket_queue *queue, struct ms_cost_range step_range) {
    const bool is_exact = step_range.is_integral && step_range.max < MS_MAX_BUCKETS;
    /* If a bucket is narrower than `step_range.min`, no entry is pushed to the `late` heap. Two
     * buckets are reserved for rounding errors. */
    size_t buckets = MIN_BUCKETS;
    while (is_exact ? (double)buckets <= step_range.max
                    : (double)(buckets - 2) * step_range.min <= step_range.max &&
                          buckets < MAX_INEXACT_BUCKETS)
        buckets *= 2;
    *queue = (struct ms_bucket_queue){
        .buckets = ms_alloc(buckets * sizeof *queue->buckets),
        .mask = buckets - 1,
        .buckets_per_unit =
            is_exact ? 1 : (double)(buckets - 2) / MS_MAX(step_range.max, MIN_COST_SPAN),
        .min_step = step_range.min,
        .tolerance = step_range.is_integral ? 0 : ROUNDING_TOLERANCE,
        .is_exact = is_exact,
    };
    return queue->buckets != nullptr;
}

void ms_bucket_queue_free(struct ms_bucket_queue *queue) {
    for (size_t i = 0; queue->buckets && i <= queue->mask; i++)
        ms_free(queue->buckets[i].items);
    ms_free(queue->buckets);
    ms_free(queue->current.items);
    ms_free(queue->late.items);
    ms_free(queue->slot_offsets.items);
}

/* Nonnegative doubles have the same order as their bit patterns, so the integer heap can hold them.
 */
union cost_bits {
    double cost;
    uint64_t bits;
};

void ms_bucket_queue_push(struct ms_bucket_queue *queue, const struct ms_queue_entry *entries,
                          size_t count) {
    ms_bucket *const buckets = queue->buckets;
    const double buckets_per_unit = queue->buckets_per_unit;
    const uint64_t mask = queue->mask, next = queue->next;
    queue->count += count;
    for (const struct ms_queue_entry *entry = entries; entry < entries + count; entry++) {
        const uint64_t bucket_number = (uint64_t)(int64_t)(entry->cost * buckets_per_unit);
        if (MS_UNLIKELY(bucket_number < next)) {
            queue->out_of_memory |= !ms_heap_push(
                &queue->late,
                (struct ms_heap_entry){(union cost_bits){entry->cost}.bits, entry->item});
            continue;
        }
        ms_bucket *bucket = &buckets[bucket_number & mask];
        if (MS_UNLIKELY(!bucket->count)) ms_set_bit(queue->nonempty, bucket_number & mask);
        if (MS_UNLIKELY(!MS_PUSH(bucket, *entry))) queue->out_of_memory = true;
    }
}

static int compare_entries(const void *left, const void *right) {
    const struct ms_queue_entry *a = left, *b = right;
    return a->cost != b->cost ? MS_COMPARE(a->cost, b->cost) : MS_COMPARE(a->item, b->item);
}

/* Sorts `entries`, which are nearly sorted. Costs within the relative `tolerance` keep their order.
 */
static void sort_by_insertion(struct ms_queue_entry *entries, size_t count, double tolerance) {
    size_t shift_budget = MAX_SHIFTS_PER_ENTRY * count;
    for (size_t i = 1, position; i < count; i++) {
        const struct ms_queue_entry entry = entries[i];
        for (position = i; position && entries[position - 1].cost > entry.cost * (1 + tolerance);
             position--)
            entries[position] = entries[position - 1];
        entries[position] = entry;
        if (i - position > shift_budget) {
            qsort(entries, count, sizeof *entries, compare_entries);
            return;
        }
        shift_budget -= i - position;
    }
}

/* Maps the costs in one bucket linearly to the slots of the counting sort. */
struct slot_mapping {
    double buckets_per_unit, bucket, last_slot;
};

MS_INLINE uint32_t compute_slot(struct slot_mapping range, double cost) {
    return (uint32_t)((cost * range.buckets_per_unit - range.bucket) * range.last_slot);
}

/* Sorts `bucket` into `queue->current`, by a counting sort on the cost and then an insertion sort.
 * Returns false if out of memory. */
static bool sort_bucket(struct ms_bucket_queue *queue, const ms_bucket *bucket) {
    const size_t count = bucket->count, slots = MS_MIN(2 * count, MAX_SORT_SLOTS);
    queue->current.count = 0;
    if (!MS_RESERVE(&queue->current, count) || !MS_RESERVE(&queue->slot_offsets, slots + 1))
        return false;
    uint32_t *slot_offsets =
        memset(queue->slot_offsets.items, 0, (slots + 1) * sizeof *slot_offsets);
    const struct slot_mapping range = {queue->buckets_per_unit, (double)(queue->next - 1),
                                       (double)(slots - 1)};
    for (size_t i = 0; i < count; i++)
        slot_offsets[compute_slot(range, bucket->items[i].cost) + 1]++;
    for (uint32_t slot = 1, sum = 0; slot < slots; slot++)
        slot_offsets[slot] = sum += slot_offsets[slot];
    for (size_t i = 0; i < count; i++)
        queue->current.items[slot_offsets[compute_slot(range, bucket->items[i].cost)]++] =
            bucket->items[i];
    sort_by_insertion(queue->current.items, queue->current.count = count, queue->tolerance);
    return true;
}

/* Makes the next nonempty bucket current. */
static void advance_bucket(struct ms_bucket_queue *queue) {
    const size_t from = queue->next & queue->mask, end = queue->mask + 1;
    size_t found = ms_bits_find(queue->nonempty, from, end, true);
    if (found == end) found = ms_bits_find(queue->nonempty, 0, from, true);
    ms_clear_bit(queue->nonempty, found);
    /* If `queue->is_exact`, `next` stays at the found bucket, because zero-cost steps can push to
     * it again. */
    queue->next += ((found - from) & queue->mask) + !queue->is_exact;
    ms_bucket *bucket = &queue->buckets[found];
    if (queue->is_exact || bucket->count == 1) {
        const ms_bucket recycled = queue->current;
        queue->current = *bucket;
        *bucket = recycled;
    } else if (!sort_bucket(queue, bucket)) {
        queue->out_of_memory = true;
    }
    queue->popped_count = bucket->count = 0;
    if (bucket->capacity * queue->mask <= MAX_RETAINED_ENTRIES) return;
    ms_free(bucket->items);
    *bucket = (ms_bucket){};
}

const struct ms_queue_entry *ms_bucket_queue_pop(struct ms_bucket_queue *queue, size_t *count) {
    if (queue->popped_count == queue->current.count && !queue->late.count) advance_bucket(queue);
    const size_t remaining = queue->current.count - queue->popped_count;
    const struct ms_queue_entry *first = queue->current.items + queue->popped_count;
    double limit =
        queue->late.count ? (union cost_bits){.bits = queue->late.items->cost}.cost : INFINITY;
    if (queue->late.count && (!remaining || limit < first->cost)) {
        queue->popped_late_entry =
            (struct ms_queue_entry){limit, ms_heap_pop(&queue->late).tie_breaker};
        queue->count -= *count = 1;
        return &queue->popped_late_entry;
    }
    if (remaining) limit = MS_MIN(limit, first->cost + queue->min_step);
    size_t popped_count = remaining && first[remaining - 1].cost <= limit ? remaining : 0;
    while (popped_count < remaining && first[popped_count].cost <= limit)
        popped_count++;
    queue->popped_count += popped_count;
    queue->count -= *count = popped_count;
    return first;
}

bool ms_bucket_queue_has_match(const struct ms_bucket_queue *queue,
                               bool (*predicate)(const void *context, uint64_t item),
                               const void *context) {
    for (const ms_bucket *bucket = queue->buckets; bucket <= queue->buckets + queue->mask; bucket++)
        for (size_t i = 0; i < bucket->count; i++)
            if (predicate(context, bucket->items[i].item)) return true;
    for (size_t i = queue->popped_count; i < queue->current.count; i++)
        if (predicate(context, queue->current.items[i].item)) return true;
    for (size_t i = 0; i < queue->late.count; i++)
        if (predicate(context, queue->late.items[i].tie_breaker)) return true;
    return false;
}
