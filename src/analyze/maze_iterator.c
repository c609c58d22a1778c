/* An iterator over the generated mazes that pass a filter on route length and uniqueness. */
#include "maze/hash.h"
#include "maze/maze.h"
#include <inttypes.h>
#include <mazesolve/generate.h>
#include <mazesolve/solve.h>
#include <stdlib.h>

/* The limits on consecutive rejected mazes. They allow about one second of work, but are counts, so
 * that the result is the same on every machine. */
constexpr int64_t MAX_CELLS_PER_CALL = 1 << 27;
constexpr int64_t MIN_ATTEMPTS = 8;
constexpr int64_t MAX_ATTEMPTS = 200000;

constexpr size_t MIN_SLOT_COUNT = 64;

struct ms_maze_iterator {
    struct ms_recipe recipe;
    struct ms_filter filter;
    uint64_t generated_count, accepted_count;
    int64_t min_length, max_length; /* the range of shortest-route lengths seen */
    /* The hashes of the accepted mazes, in a table with linear probing; 0 is an empty slot. A hash
     * collision only causes the second maze to be skipped. */
    uint64_t *hashes;
    size_t slot_count; /* 0 or a power of 2 */
};

enum ms_status ms_maze_iterator_open(const struct ms_recipe *recipe, struct ms_filter filter,
                                     struct ms_maze_iterator **iterator, struct ms_error *error) {
    MS_TRY(ms_recipe_validate(recipe, error));
    if (filter.max_length >= 0 && filter.min_length > filter.max_length)
        return ms_fail(error, MS_BAD_ARGUMENT,
                       "the minimum route length, %" PRId64 ", exceeds the maximum, %" PRId64,
                       filter.min_length, filter.max_length);
    if (filter.min_length >= recipe->rows * recipe->cols)
        return ms_fail(error, MS_BAD_ARGUMENT,
                       "a route of %" PRId64 " moves does not fit in %" PRId64 "x%" PRId64,
                       filter.min_length, recipe->rows, recipe->cols);
    if (!(*iterator = malloc(sizeof **iterator))) return ms_fail_out_of_memory(error);
    **iterator = (struct ms_maze_iterator){*recipe, filter, .min_length = INT64_MAX,
                                           .max_length = MS_NO_COUNT};
    return MS_OK;
}

void ms_maze_iterator_close(struct ms_maze_iterator *iterator) {
    if (iterator) ms_free(iterator->hashes);
    free(iterator);
}

/* Returns the slot that contains `hash`, or the empty slot in which to insert it. */
static uint64_t *find_slot(uint64_t *hashes, size_t slot_count, uint64_t hash) {
    size_t slot = hash & (slot_count - 1);
    while (hashes[slot] && hashes[slot] != hash)
        slot = (slot + 1) & (slot_count - 1);
    return &hashes[slot];
}

/* Grows the hash table to keep it at most half full. Returns false if out of memory. */
static bool reserve_slot(struct ms_maze_iterator *iterator) {
    if (2 * iterator->accepted_count < iterator->slot_count) return true;
    const size_t slot_count = MS_MAX(2 * iterator->slot_count, MIN_SLOT_COUNT);
    uint64_t *hashes = ms_alloc(slot_count * sizeof *hashes);
    if (!hashes) return false;
    for (size_t i = 0; i < iterator->slot_count; i++)
        if (iterator->hashes[i])
            *find_slot(hashes, slot_count, iterator->hashes[i]) = iterator->hashes[i];
    ms_free(iterator->hashes);
    iterator->hashes = hashes;
    iterator->slot_count = slot_count;
    return true;
}

/* Returns MS_OK if `maze` passes the filter, and MS_END if it does not. */
static enum ms_status apply_filter(struct ms_maze_iterator *iterator, const struct ms_maze *maze,
                                   struct ms_error *error) {
    const struct ms_filter *filter = &iterator->filter;
    if (filter->min_length > 0 || filter->max_length >= 0) {
        struct ms_result result;
        MS_TRY(ms_solve(maze, "shortest", &result, error));
        ms_result_free(&result);
        const int64_t length = result.counts.length;
        if (length == MS_NO_COUNT) return MS_END;
        iterator->min_length = MS_MIN(iterator->min_length, length);
        iterator->max_length = MS_MAX(iterator->max_length, length);
        if (length < filter->min_length || (filter->max_length >= 0 && length > filter->max_length))
            return MS_END;
    }
    if (!filter->unique) return MS_OK;
    if (!reserve_slot(iterator)) return ms_fail_out_of_memory(error);
    const uint64_t hash = ms_compute_maze_hash(maze);
    uint64_t *slot = find_slot(iterator->hashes, iterator->slot_count, hash);
    if (*slot) return MS_END;
    *slot = hash;
    return MS_OK;
}

static enum ms_status report_exhaustion(const struct ms_maze_iterator *iterator,
                                        int64_t max_attempts, struct ms_error *error) {
    if (iterator->accepted_count)
        return ms_fail(error, MS_OVER_LIMIT,
                       "%" PRIu64 " mazes passed the filter, and then none in %" PRId64
                       " attempts; few or no others exist",
                       iterator->accepted_count, max_attempts);
    if (iterator->max_length == MS_NO_COUNT)
        return ms_fail(error, MS_OVER_LIMIT, "none of %" PRId64 " mazes has a route", max_attempts);
    return ms_fail(error, MS_OVER_LIMIT,
                   "none of %" PRId64
                   " mazes has a route of the requested length; their lengths range from %" PRId64
                   " to %" PRId64,
                   max_attempts, iterator->min_length, iterator->max_length);
}

enum ms_status ms_maze_iterator_next(struct ms_maze_iterator *iterator, struct ms_maze **maze,
                                     struct ms_error *error) {
    const int64_t max_attempts = MS_MIN(
        MS_MAX(MAX_CELLS_PER_CALL / (iterator->recipe.rows * iterator->recipe.cols), MIN_ATTEMPTS),
        MAX_ATTEMPTS);
    for (int64_t i = 0; i < max_attempts; i++) {
        struct ms_maze *candidate;
        MS_TRY(ms_generate(&iterator->recipe, ++iterator->generated_count, &candidate, error));
        const enum ms_status status = apply_filter(iterator, candidate, error);
        iterator->accepted_count += status == MS_OK;
        if (status == MS_OK)
            *maze = candidate;
        else
            ms_maze_free(candidate);
        if (status != MS_END) return status;
    }
    return report_exhaustion(iterator, max_attempts, error);
}
