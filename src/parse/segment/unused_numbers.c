#include "parse/segment/unused_numbers.h"

#include <inttypes.h>

/* True if `number` could be a part of a row of `grid`, which may be nullptr. */
static bool could_be_row_part(const struct ms_grid_builder *grid, int64_t number) {
    if (!grid || grid->weights.count) return grid != nullptr;
    if (grid->separator)
        return number <= MS_MAX_SYMBOL_VALUE &&
               ms_grid_builder_find_symbol(grid, ms_make_number_symbol((int32_t)number));
    do
        if (!ms_grid_builder_find_symbol(grid, '0' + (ms_symbol)(number % 10))) return false;
    while (number /= 10);
    return true;
}

/* True if `number` is `length` in any unit that a declared size may have. */
static bool matches_length(int64_t number, int32_t length) {
    return number == length || number == length - 2 || (length % 2 && number == length / 2);
}

static struct ms_pos get_bitmap_size(const struct ms_block *block) {
    const struct ms_bitmap *open = &block->interpretation.parsed.maze->open;
    return (struct ms_pos){open->rows, open->cols};
}

/* True if `number`, the only unlabeled number of `block`, can be neither part of a row nor the side
 * of a truncated square grid. */
static bool can_discard_single(const struct ms_block *block, int64_t number) {
    const struct ms_pos size = get_bitmap_size(block);
    if (number == 1 && block->result.metadata.may_have_case_count) return true;
    return !could_be_row_part(block->result.grid, number) &&
           !(matches_length(number, size.col) && size.row < size.col);
}

/* True if the unlabeled numbers of `block` can be discarded. Several numbers may be positions or a
 * size, so they require both markers and an outer wall, and none may equal a side length. */
static bool can_discard_all(const struct ms_block *block) {
    const struct ms_metadata *metadata = &block->result.metadata;
    const struct ms_pos size = get_bitmap_size(block);
    if (metadata->unlabeled_count == 1) return can_discard_single(block, *metadata->unlabeled);
    bool could_be_row = true;
    for (size_t i = 0; i < metadata->unlabeled_count; i++) {
        const int64_t number = metadata->unlabeled[i];
        if (matches_length(number, size.row) || matches_length(number, size.col)) return false;
        could_be_row &= could_be_row_part(block->result.grid, number);
    }
    return !could_be_row && ms_block_has_both_markers(block) &&
           block->interpretation.parsed.border.is_wall;
}

/* Returns the index of a number without which the others declare the size of `block`, and stores
 * those in *reduced. Returns the count of the numbers if there is none. */
static size_t find_extra_number(const struct ms_block *block, struct ms_metadata *reduced) {
    const struct ms_metadata *metadata = &block->result.metadata;
    for (size_t index = metadata->unlabeled_count; index--;) {
        *reduced = *metadata;
        reduced->unlabeled_count--;
        reduced->may_have_case_count = false;
        memmove(reduced->unlabeled + index, reduced->unlabeled + index + 1,
                (reduced->unlabeled_count - index) * sizeof *reduced->unlabeled);
        /* Accept 0 or 2 remaining unlabeled numbers. A single number may be half of an incorrect
         * size, and with more than two the positions are ambiguous. */
        if ((reduced->unlabeled_count == 0 || reduced->unlabeled_count == 2) &&
            ms_metadata_declares_size(reduced, get_bitmap_size(block)))
            return index;
    }
    return metadata->unlabeled_count;
}

void ms_discard_unused_numbers(struct ms_block *block, const struct ms_read_options *options) {
    struct ms_metadata *metadata = &block->result.metadata;
    const size_t count = metadata->unlabeled_count;
    if (block->status != MS_BAD_INPUT || !count || count > MS_MAX_UNLABELED_NUMBERS) return;
    if (!block->interpretation.parsed.maze || block->interpretation.is_size_consistent) return;
    struct ms_metadata reduced;
    const size_t index = find_extra_number(block, &reduced);
    if (index == count && !can_discard_all(block)) return;
    const bool is_single = index < count || count == 1;
    const int64_t number = metadata->unlabeled[index % count];
    const bool is_expected = count == 1 && (number == 1 || number == get_bitmap_size(block).row);
    if (index < count)
        *metadata = reduced;
    else
        metadata->unlabeled_count = 0;
    if (ms_interpret_block(block, options, &(struct ms_error){}) != MS_OK || is_expected) return;
    ms_add_assumption(&block->interpretation,
                      "ignoring the number %" PRId64 "%s, since no size, count or position fits",
                      number, is_single ? "" : " and those after it");
}

void ms_discard_unused_case_count(struct ms_block_reader *reader, struct ms_block *block) {
    int64_t *case_count = &block->interpretation.metadata.case_count;
    if (*case_count < 2 || !ms_block_has_both_markers(block) ||
        ms_peek_nonempty_line(reader->scanner.input, &(size_t){0}, &(struct ms_line){}))
        return;
    ms_add_assumption(&block->interpretation,
                      "ignoring the number %" PRId64 " on the first line, since one maze follows",
                      *case_count);
    *case_count = 0;
}
