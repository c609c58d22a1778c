#include "parse/core/metadata.h"

#include "util/compiler.h"

void ms_metadata_set_pair(struct ms_metadata *metadata, enum ms_metadata_key key,
                          struct ms_number_pair pair) {
    struct ms_number_pair *stored = &metadata->pairs[key];
    const unsigned repeated_axes = stored->axes & pair.axes;
    const bool row_conflicts = repeated_axes & MS_ROW_AXIS && stored->first != pair.first;
    const bool col_conflicts = repeated_axes & MS_COL_AXIS && stored->second != pair.second;
    if ((row_conflicts || col_conflicts) && ms_is_endpoint_key(key))
        metadata->invalid_endpoint_line = pair.line;
    metadata->unknown_pair_count += key == MS_METADATA_UNKNOWN && pair.line;
    if (!(pair.axes & MS_ROW_AXIS)) pair.first = stored->first;
    if (!(pair.axes & MS_COL_AXIS)) pair.second = stored->second;
    pair.axes |= stored->axes;
    if (pair.line) *stored = pair;
}

void ms_metadata_add_unlabeled(struct ms_metadata *metadata, const int64_t *numbers, size_t count,
                               uint64_t line) {
    if (!metadata->unlabeled_count) metadata->unlabeled_line = line;
    for (size_t i = 0; i < count; i++, metadata->unlabeled_count++)
        if (metadata->unlabeled_count < MS_MAX_UNLABELED_NUMBERS)
            metadata->unlabeled[metadata->unlabeled_count] = numbers[i];
}

void ms_metadata_add_legend_entry(struct ms_metadata *metadata, struct ms_legend_entry entry) {
    if (metadata->legend_count < MS_MAX_LEGEND_ENTRIES)
        metadata->legend[metadata->legend_count++] = entry;
}

void ms_metadata_merge(struct ms_metadata *metadata, const struct ms_metadata *later) {
    if (!later->first_line) return;
    if (!metadata->first_line) metadata->first_line = later->first_line;
    for (enum ms_metadata_key key = 0; key <= MS_METADATA_UNKNOWN; key++)
        ms_metadata_set_pair(metadata, key, later->pairs[key]);
    if (later->invalid_endpoint_line)
        metadata->invalid_endpoint_line = later->invalid_endpoint_line;
    metadata->unknown_pair_count += later->unknown_pair_count > 1;
    metadata->has_title |= later->has_title;
    metadata->is_solved |= later->is_solved;
    for (size_t i = 0; i < later->legend_count; i++)
        ms_metadata_add_legend_entry(metadata, later->legend[i]);
    if (!metadata->unlabeled_count) metadata->may_have_case_count = later->may_have_case_count;
    ms_metadata_add_unlabeled(metadata, later->unlabeled,
                              MS_MIN(later->unlabeled_count, MS_MAX_UNLABELED_NUMBERS),
                              later->unlabeled_line);
    metadata->unlabeled_count += later->unlabeled_count > MS_MAX_UNLABELED_NUMBERS;
}

/* How many unlabeled numbers are the case count, the size and the positions, in that order. The
 * first layout that matches is used. A size of one number is the side of a square. */
static const struct number_layout {
    size_t case_count, size, positions;
} number_layouts[] = {{0, 0, 0}, {0, 2, 0}, {0, 2, 2}, {0, 2, 4}, {1, 2, 0},
                      {1, 2, 4}, {0, 1, 0}, {0, 1, 4}, {1, 1, 0}, {0, 0, 4}};

bool ms_metadata_resolve(struct ms_metadata *metadata, struct ms_pos size) {
    const struct ms_number_pair labeled_size = metadata->pairs[MS_METADATA_SIZE];
    if (labeled_size.axes == MS_BOTH_AXES && !ms_pair_matches_size(labeled_size, size))
        return false;
    for (size_t i = 0; i < MS_COUNT(number_layouts); i++) {
        const struct number_layout layout = number_layouts[i];
        if (layout.case_count + layout.size + layout.positions != metadata->unlabeled_count ||
            layout.case_count > metadata->may_have_case_count)
            continue;
        const int64_t *numbers = metadata->unlabeled + layout.case_count;
        struct ms_number_pair pair = {numbers[0], numbers[layout.size == 2],
                                      metadata->unlabeled_line, MS_BOTH_AXES};
        if (layout.size && !ms_pair_matches_size(pair, size)) continue;
        if (layout.size) metadata->pairs[MS_METADATA_SIZE] = pair;
        for (size_t offset = 0; offset < layout.positions; offset += 2) {
            pair.first = numbers[layout.size + offset];
            pair.second = numbers[layout.size + offset + 1];
            ms_metadata_set_pair(metadata, offset ? MS_METADATA_GOAL : MS_METADATA_START, pair);
        }
        metadata->case_count = layout.case_count ? metadata->unlabeled[0] : 0;
        metadata->unlabeled_count = 0;
        return true;
    }
    return false;
}

bool ms_metadata_declares_size(const struct ms_metadata *metadata, struct ms_pos size) {
    if (!metadata->first_line) return false;
    struct ms_metadata resolved = *metadata;
    return ms_metadata_resolve(&resolved, size) &&
           resolved.pairs[MS_METADATA_SIZE].axes == MS_BOTH_AXES;
}
