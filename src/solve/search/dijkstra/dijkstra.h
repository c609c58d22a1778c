/* Dijkstra's algorithm over an arbitrary state space. The caller describes the space with
 * callbacks, which are inlined into its own copy of the search loop. */
#pragma once

#include "solve/search/dijkstra/bucket_queue.h"

/* Each state has a 4-bit parent code. The state space defines the codes from 1 to 14, which
 * identify the parent of the state. A queue item is 16 * state + parent code. */
constexpr unsigned MS_PARENT_UNREACHED = 0;
constexpr unsigned MS_PARENT_SOURCE = 15;

constexpr size_t MS_MAX_SUCCESSORS = 8;
constexpr size_t MS_NO_STATE = SIZE_MAX;

/* The batch size, chosen so that the cache misses of its states overlap and its buffers fit in the
 * L1 cache. */
constexpr size_t MS_EXPANSION_BATCH_SIZE = 128;

struct ms_dijkstra {
    struct ms_bucket_queue queue;
    uint8_t *parent_codes; /* two per byte */
    size_t goal;           /* MS_NO_STATE until a goal is expanded */
    double cost;           /* the cost of the route to `goal` */
    int64_t examined;      /* the number of expanded states */
    int64_t stored;        /* the maximum size of the queue */
};

/* A buffer of successors. Each is appended at `end` with `cost`, the cost of its parent. */
struct ms_successor_list {
    const uint8_t *parent_codes;
    struct ms_queue_entry *end;
    double cost;
};

struct ms_state_space {
    /* Returns the valid moves from `state`. */
    unsigned (*load_exits)(const void *context, size_t state);
    /* Appends the successors of `state`, given the result of `load_exits`. */
    void (*generate_successors)(const void *context, size_t state, unsigned exits,
                                struct ms_successor_list *successors);
    /* Returns the cost of the move that enters `state` from the parent that `parent_code`
     * identifies. */
    double (*compute_move_cost)(const void *context, size_t state, unsigned parent_code);
    /* Called once for each expanded state. */
    bool (*is_goal)(const void *context, size_t state);
    /* The space generates each state at most once, which is valid if all moves into a state cost
     * the same. */
    bool generates_once;
};

/* Returns false if out of memory. The caller frees `search` in either case. */
[[nodiscard]] bool ms_dijkstra_init(struct ms_dijkstra *search, size_t state_count,
                                    struct ms_cost_range step_range);
void ms_dijkstra_free(struct ms_dijkstra *search);

MS_INLINE unsigned ms_get_parent_code(const uint8_t *parent_codes, size_t state) {
    return parent_codes[state / 2] >> state % 2 * 4 & 15;
}

/* Stores `parent_code` by bitwise OR, so either it or the current code of `state` must be
 * MS_PARENT_UNREACHED. */
MS_INLINE void ms_set_parent_code(uint8_t *parent_codes, size_t state, unsigned parent_code) {
    parent_codes[state / 2] |= (uint8_t)(parent_code << state % 2 * 4);
}

MS_INLINE uint64_t ms_make_queue_item(size_t state, unsigned parent_code) {
    return 16 * state + parent_code;
}

/* Adds `state` as a source. Its initial `cost` must not exceed the maximum step cost. */
MS_INLINE void ms_dijkstra_add_source(struct ms_dijkstra *search,
                                      const struct ms_state_space *space, size_t state,
                                      double cost) {
    if (space->generates_once) ms_set_parent_code(search->parent_codes, state, MS_PARENT_SOURCE);
    ms_bucket_queue_push(
        &search->queue, &(struct ms_queue_entry){cost, ms_make_queue_item(state, MS_PARENT_SOURCE)},
        1);
}

/* Appends `state` if `is_possible` is 1 and the state is unreached. It is branchless, so `state`
 * must be in range even if `is_possible` is 0. */
MS_INLINE void ms_add_successor(struct ms_successor_list *successors, unsigned is_possible,
                                size_t state, unsigned parent_code) {
    *successors->end =
        (struct ms_queue_entry){successors->cost, ms_make_queue_item(state, parent_code)};
    successors->end +=
        is_possible & (ms_get_parent_code(successors->parent_codes, state) == MS_PARENT_UNREACHED);
}

/* Sets the parent code of each entry whose state is unreached, copies those entries to `settled`,
 * and returns their number. */
MS_INLINE size_t ms_settle_new_states(uint8_t *parent_codes, const struct ms_queue_entry *entries,
                                      size_t count, struct ms_queue_entry *settled) {
    size_t settled_count = 0;
    for (const struct ms_queue_entry *entry = entries; entry < entries + count; entry++) {
        const unsigned is_new =
            ms_get_parent_code(parent_codes, entry->item / 16) == MS_PARENT_UNREACHED;
        ms_set_parent_code(parent_codes, entry->item / 16, (unsigned)(entry->item % 16) * is_new);
        settled[settled_count] = *entry;
        settled_count += is_new;
    }
    return settled_count;
}

/* Expands `count` entries, at most MS_EXPANSION_BATCH_SIZE. Each stage is a separate loop, so that
 * the cache misses of many states overlap. */
MS_INLINE void ms_dijkstra_expand_batch(struct ms_dijkstra *search,
                                        const struct ms_state_space *space, const void *context,
                                        const struct ms_queue_entry *entries, size_t count) {
    struct ms_queue_entry settled[MS_EXPANSION_BATCH_SIZE],
        generated[MS_EXPANSION_BATCH_SIZE * MS_MAX_SUCCESSORS + 1];
    unsigned exits[MS_EXPANSION_BATCH_SIZE];
    uint8_t *parent_codes = search->parent_codes;
    if (!space->generates_once) {
        count = ms_settle_new_states(parent_codes, entries, count, settled);
        entries = settled;
    }
    for (size_t i = 0; i < count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): `count` are set
        const size_t state = entries[i].item / 16;
        if (MS_UNLIKELY(space->is_goal(context, state))) {
            search->goal = state;
            search->cost = entries[i].cost;
            search->examined += (int64_t)i + 1;
            return;
        }
        exits[i] = space->load_exits(context, state);
    }
    search->examined += (int64_t)count;
    struct ms_successor_list successors = {parent_codes, generated};
    for (size_t i = 0; i < count; i++) {
        successors.cost = entries[i].cost;
        space->generate_successors(context, entries[i].item / 16, exits[i], &successors);
    }
    for (struct ms_queue_entry *successor = generated; successor < successors.end; successor++) {
        const uint64_t item = successor->item;
        successor->cost += space->compute_move_cost(context, item / 16, item % 16);
        if (space->generates_once) ms_set_parent_code(parent_codes, item / 16, item % 16);
    }
    ms_bucket_queue_push(&search->queue, generated, (size_t)(successors.end - generated));
}

MS_INLINE bool ms_dijkstra_is_finished(const struct ms_dijkstra *search) {
    return search->goal != MS_NO_STATE || !search->queue.count || search->queue.out_of_memory;
}

/* Runs `search` until it finishes or has expanded about `limit` states in total. */
MS_INLINE void ms_dijkstra_run(struct ms_dijkstra *search, const struct ms_state_space *space,
                               const void *context, int64_t limit) {
    while (!ms_dijkstra_is_finished(search) && search->examined < limit) {
        search->stored = MS_MAX(search->stored, (int64_t)search->queue.count);
        size_t count;
        const struct ms_queue_entry *entries = ms_bucket_queue_pop(&search->queue, &count);
        for (size_t first = 0; first < count && search->goal == MS_NO_STATE;
             first += MS_EXPANSION_BATCH_SIZE)
            ms_dijkstra_expand_batch(search, space, context, entries + first,
                                     MS_MIN(count - first, MS_EXPANSION_BATCH_SIZE));
    }
}
