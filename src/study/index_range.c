#include "study/index_range.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool ms_is_same_run_config(struct ms_run_config a, struct ms_run_config b) {
    return a.options && b.options ? a.seed == b.seed && strcmp(a.options, b.options) == 0
                                  : a.options == b.options;
}

static struct ms_run_config get_run_config(const struct ms_index_range *range) {
    return (struct ms_run_config){range->seed, range->options};
}

static bool is_class_name(const char *name) {
    for (size_t i = 0; ms_class_at(i); i++)
        if (strcmp(name, ms_class_at(i)->name) == 0) return true;
    return false;
}

static int compare_sources(const struct ms_index_range *a, const struct ms_index_range *b) {
    const int order = strcmp(a->name, b->name);
    if (order) return order;
    return a->rows != b->rows ? MS_COMPARE(a->rows, b->rows) : MS_COMPARE(a->cols, b->cols);
}

static int compare_ranges(const void *left, const void *right) {
    const struct ms_index_range *a = left, *b = right;
    const int order = compare_sources(a, b);
    if (order) return order;
    return a->first != b->first ? MS_COMPARE(a->first, b->first) : strcmp(a->file, b->file);
}

/* Returns true if `a` and `b` have the same source or are both maze files, which may be aggregated
 * in the group "files". */
static bool may_share_group(const struct ms_index_range *a, const struct ms_index_range *b) {
    return (!a->is_class && !b->is_class) || compare_sources(a, b) == 0;
}

/* Compares `range` with the latest earlier one in its group that has a known configuration. */
static enum ms_status check_run_config(const struct ms_index_ranges *ranges,
                                       const struct ms_index_range *range, struct ms_error *error) {
    for (const struct ms_index_range *other = range;
         range->options && other > ranges->list.items;) {
        other--;
        if (!other->options || !may_share_group(range, other)) continue;
        if (ms_is_same_run_config(get_run_config(range), get_run_config(other))) break;
        return ms_fail_at(error, ((struct ms_source_location){range->line, 1}),
                          "these rows were made with 'seed=%" PRIu64
                          "%s%.120s', but those in %.100s with 'seed=%" PRIu64 "%s%.120s'",
                          range->seed, *range->options ? " " : "", range->options, other->file,
                          other->seed, *other->options ? " " : "", other->options);
    }
    return MS_OK;
}

static bool can_extend_range(const struct ms_index_range *range, const struct ms_row *row) {
    if (range->is_class && (range->rows != row->rows || range->cols != row->cols)) return false;
    return range->last + 1 == row->maze_id.index && strcmp(range->name, row->maze_id.name) == 0 &&
           ms_is_same_run_config(get_run_config(range), row->config);
}

enum ms_status ms_add_maze_to_ranges(struct ms_index_ranges *ranges, const struct ms_row *row,
                                     const char *file, uint64_t line, struct ms_error *error) {
    const size_t count = ranges->list.count;
    if (count > ranges->part_start && can_extend_range(&ranges->list.items[count - 1], row)) {
        ranges->list.items[count - 1].last++;
        return MS_OK;
    }
    if (!MS_RESERVE(&ranges->list, 1)) return ms_fail_out_of_memory(error);
    const bool is_class = is_class_name(row->maze_id.name);
    struct ms_index_range *range = &ranges->list.items[ranges->list.count++];
    *range = (struct ms_index_range){
        .name = strdup(row->maze_id.name),
        .is_class = is_class,
        .rows = is_class ? row->rows : 0,
        .cols = is_class ? row->cols : 0,
        .first = row->maze_id.index,
        .last = row->maze_id.index,
        .file = file,
        .line = line,
        .seed = row->config.seed,
        .options = row->config.options ? strdup(row->config.options) : nullptr,
    };
    if (!range->name || (row->config.options && !range->options))
        return ms_fail_out_of_memory(error);
    return check_run_config(ranges, range, error);
}

/* Fails if two ranges of one source overlap, or if those of a class leave a gap. */
static enum ms_status check_adjacent_ranges(const struct ms_index_range *previous,
                                            const struct ms_index_range *next,
                                            struct ms_error *error) {
    if (next->first <= previous->last)
        return ms_fail(error, MS_BAD_INPUT,
                       "%.100s:%" PRIu64 ": %.40s maze %" PRIu64
                       " appears twice; it is also in %.100s",
                       next->file, next->line, next->name, next->first, previous->file);
    if (next->first == previous->last + 1 || !next->is_class) return MS_OK;
    return ms_fail(error, MS_BAD_INPUT,
                   "%.100s: %s mazes %" PRIu64 " to %" PRIu64
                   " are missing; this file is truncated, or the next is missing",
                   previous->file, previous->name, previous->last + 1, next->first - 1);
}

enum ms_status ms_check_range_coverage(struct ms_index_ranges *ranges, uint64_t skip,
                                       uint64_t count, struct ms_error *error) {
    const size_t range_count = ranges->list.count;
    if (range_count)
        qsort(ranges->list.items, range_count, sizeof *ranges->list.items, compare_ranges);
    for (size_t i = 0; i < range_count; i++) {
        const struct ms_index_range *range = &ranges->list.items[i];
        const bool is_first = i == 0 || compare_sources(range - 1, range) != 0,
                   is_last = i + 1 == range_count || compare_sources(range, range + 1) != 0;
        if (!is_first) MS_TRY(check_adjacent_ranges(range - 1, range, error));
        if (!count || !range->is_class) continue;
        if (is_first && range->first != skip + 1)
            return ms_fail(error, MS_BAD_INPUT,
                           "%.100s: %s begins at maze %" PRIu64 ", not %" PRIu64
                           "; a file may be missing",
                           range->file, range->name, range->first, skip + 1);
        if (is_last && range->last != skip + count)
            return ms_fail(error, MS_BAD_INPUT,
                           "%.100s: %s ends at maze %" PRIu64 ", not %" PRIu64
                           "; this file is truncated, or the next is missing",
                           range->file, range->name, range->last, skip + count);
    }
    return MS_OK;
}

void ms_free_index_ranges(struct ms_index_ranges *ranges) {
    for (size_t i = 0; i < ranges->list.count; i++) {
        free(ranges->list.items[i].name);
        free(ranges->list.items[i].options);
    }
    ms_free(ranges->list.items);
}
