#include "parse/segment/group.h"

#include "parse/segment/unused_numbers.h"
#include <stdlib.h>

#define SPLIT_HINT "specify --split=blank (a maze each) or --split=none (one maze)"

/* Bounds the memory of the queue. */
constexpr int MAX_BLOCKS_PER_MAZE = 1 << 16;
/* Two non-square grids of equal size could be the halves of one maze, but three are a batch. */
constexpr size_t MIN_BATCH_SIZE = 3;

static void dequeue_blocks(struct ms_block_grouper *grouper, size_t count) {
    struct ms_block **blocks = grouper->queue.items;
    for (size_t i = 0; i < count; i++)
        ms_release_block(&grouper->reader, blocks[i]);
    grouper->queue.count -= count;
    if (count) memmove(blocks, blocks + count, grouper->queue.count * sizeof(struct ms_block *));
}

/* Sets *block to the queued block at `index`, reading it if necessary, or to nullptr at the end of
 * the input. */
static enum ms_status peek_block(struct ms_block_grouper *grouper, size_t index,
                                 struct ms_block **block, struct ms_error *error) {
    *block = nullptr;
    if (index == grouper->queue.count) {
        if (index > MAX_BLOCKS_PER_MAZE)
            return ms_fail(
                error, MS_OVER_LIMIT,
                "the input exceeds the limit of %d empty lines that may be inside a maze; " SPLIT_HINT,
                MAX_BLOCKS_PER_MAZE);
        // NOLINTNEXTLINE(bugprone-sizeof-expression): it is an array of pointers
        if (!MS_RESERVE(&grouper->queue, 1)) return ms_fail_out_of_memory(error);
        struct ms_block **slot = &grouper->queue.items[index];
        const enum ms_status status =
            ms_read_block(&grouper->reader, index ? slot[-1] : nullptr, slot, error);
        if (status != MS_OK) return status == MS_END ? MS_OK : status;
        grouper->queue.count++;
    }
    *block = grouper->queue.items[index];
    return MS_OK;
}

static bool is_plain_grid(const struct ms_block *block) {
    return !block->dialect && !block->is_malformed;
}

static struct ms_pos get_size(const struct ms_block *block) {
    const struct ms_grid_builder *grid =
        block->interpretation.grid ? block->interpretation.grid : block->result.grid;
    return grid ? (struct ms_pos){grid->rows, grid->cols} : (struct ms_pos){0, 0};
}

static bool has_declared_size(const struct ms_block *block) {
    return block->interpretation.is_size_consistent &&
           block->interpretation.metadata.pairs[MS_METADATA_SIZE].axes == MS_BOTH_AXES;
}

static bool has_outer_wall(const struct ms_block *block) {
    return block->interpretation.parsed.border.is_wall;
}

/* True if a declared size or an outer wall shows where `block` ends. */
static bool is_delimited(const struct ms_block *block) {
    return has_declared_size(block) || has_outer_wall(block);
}

/* True if `block` has neither endpoint markers nor unlabeled numbers. */
static bool is_unmarked(const struct ms_block *block) {
    const struct ms_parsed_maze *parsed = &block->interpretation.parsed;
    return !parsed->has_start_marker && !parsed->has_goal_marker &&
           !block->result.metadata.unlabeled_count;
}

/* True if no later input could change `block`, so that it can be returned without waiting. */
static bool is_complete(const struct ms_block *block) {
    if (ms_block_is_self_contained(block)) return true;
    if (!ms_block_has_both_markers(block) || !block->interpretation.is_size_consistent)
        return false;
    const bool is_closed =
        has_outer_wall(block) && block->interpretation.parsed.border.is_bottom_closed;
    return block->dialect || has_declared_size(block) || is_closed;
}

/* True if `block` is delimited, has both markers or is square, which indicates a complete maze. */
static bool is_standalone(const struct ms_block *block) {
    const struct ms_pos size = get_size(block);
    const bool is_square = size.row == size.col && size.row > 1;
    return is_delimited(block) || ms_block_has_both_markers(block) || is_square;
}

/* True if the top or bottom row of `block` could be an outer wall: it has solid corners, and at
 * most two gaps (one in a narrow maze). */
static bool has_wall_row(const struct ms_block *block, bool is_bottom) {
    const struct ms_maze *maze = block->interpretation.parsed.maze;
    if (!maze || maze->cols < 3) return false;
    const uint64_t *row = ms_bitmap_get_row(&maze->open, is_bottom ? maze->rows - 1 : 0);
    unsigned gap_count = 0;
    for (size_t word = 0; word < maze->open.stride; word++)
        gap_count += ms_count_bits(row[word]);
    return gap_count <= (maze->cols > 4 ? 2U : 1U) && !ms_get_bit(row, 0) &&
           !ms_get_bit(row, (size_t)maze->cols - 1);
}

static bool has_compatible_width(const struct ms_block *previous, const struct ms_block *next) {
    const struct ms_grid_builder *above = previous->result.grid, *below = next->result.grid;
    const bool may_be_trimmed =
        ms_grid_builder_find_symbol(above, ' ') || ms_grid_builder_find_symbol(below, ' ');
    if (above->separator != below->separator) return false;
    return above->cols == below->cols || above->rows + below->rows == 2 || may_be_trimmed;
}

/* True if blocks[count] could continue the `count` blocks before it, which have `row_count` rows in
 * total, and a start marker if `has_start`. */
static bool could_continue(struct ms_block *const *blocks, size_t count, int32_t row_count,
                           bool has_start) {
    const struct ms_block *first = blocks[0], *previous = blocks[count - 1], *next = blocks[count];
    if (!is_plain_grid(next) || next->header_line || !has_compatible_width(previous, next))
        return false;
    if (has_start && next->interpretation.parsed.has_start_marker) return false;
    if (has_declared_size(first) ||
        ms_metadata_declares_size(&first->result.metadata,
                                  (struct ms_pos){row_count, get_size(first).col}))
        return false;
    if (first->result.metadata.unlabeled_count && !first->interpretation.is_size_consistent)
        return !is_complete(next);
    /* If every block has one row, a larger number of empty lines separates two mazes. */
    if (count > 1 && (size_t)row_count == count &&
        next->empty_lines_before > previous->empty_lines_before + 1)
        return false;
    if (has_outer_wall(previous) && has_outer_wall(next)) return false;
    const bool is_enclosed =
        row_count > 2 && has_wall_row(first, false) && has_wall_row(previous, true);
    const bool is_last_row = next->result.grid->rows == 1 && count == 1;
    return !is_enclosed || !has_wall_row(next, false) || is_last_row;
}

/* True if the first `count` blocks are unmarked grids of equal size, as `generate` writes them, and
 * are not slices of one walled maze. */
static bool is_batch(const struct ms_block_grouper *grouper, size_t count) {
    struct ms_block *const *blocks = grouper->queue.items;
    const struct ms_pos size = get_size(blocks[0]);
    bool are_slices = has_wall_row(blocks[0], false);
    for (size_t i = 0; i < count; i++) {
        const struct ms_maze *maze = blocks[i]->interpretation.parsed.maze;
        if (!is_unmarked(blocks[i]) || !ms_pos_equals(get_size(blocks[i]), size)) return false;
        are_slices &= maze && !ms_bitmap_get(&maze->open, 0, 0) &&
                      !ms_bitmap_get(&maze->open, 0, size.col - 1);
    }
    const bool continues_batch = grouper->last.in_batch && ms_pos_equals(grouper->last.size, size);
    const bool starts_batch = !are_slices && (size.row == size.col || count == MIN_BATCH_SIZE);
    return size.row > 1 && (continues_batch || starts_batch);
}

/* True if there is evidence that `merged`, the concatenation of `count` blocks, is one maze. */
static bool is_one_maze(struct ms_block *const *blocks, size_t count,
                        const struct ms_block *merged) {
    size_t multi_row_count = 0, marked_count = 0;
    for (size_t i = 0; i < count; i++) {
        multi_row_count += blocks[i]->result.grid->rows > 1;
        marked_count += ms_block_has_both_markers(blocks[i]);
    }
    /* If the first block does not match its declared size, merge: `merged` either matches that size
     * or reports the mismatch. */
    if (!blocks[0]->interpretation.is_size_consistent) return true;
    const bool has_split_markers = ms_block_has_both_markers(merged) && !marked_count;
    return multi_row_count <= 1 || has_outer_wall(merged) || has_split_markers;
}

/* Sets *block to `chosen`, which replaces the first `count` queued blocks. */
static enum ms_status return_block(struct ms_block_grouper *grouper, struct ms_block *chosen,
                                   size_t count, bool in_batch, struct ms_block **block) {
    /* A merged block keeps its unlabeled numbers, since the blocks were merged to match them. */
    if (count == 1) ms_discard_unused_numbers(chosen, grouper->reader.scanner.options);
    if (count == grouper->queue.count) ms_discard_unused_case_count(&grouper->reader, chosen);
    grouper->last.size = get_size(chosen);
    grouper->last.in_batch = in_batch;
    grouper->last.may_continue = !chosen->dialect && !is_delimited(chosen);
    if (chosen == grouper->queue.items[0]) grouper->queue.items[0] = nullptr;
    dequeue_blocks(grouper, count);
    *block = chosen;
    return MS_OK;
}

/* Discards the first `count` queued blocks, and fails with `message` at `line`. */
static enum ms_status reject_blocks(struct ms_block_grouper *grouper, size_t count, uint64_t line,
                                    const char *message, struct ms_error *error) {
    grouper->last.size = get_size(grouper->queue.items[count - 1]);
    grouper->last.may_continue = true;
    grouper->last.in_batch = false;
    dequeue_blocks(grouper, count);
    return ms_fail_at(error, ((struct ms_source_location){line, 1}), "%s", message);
}

static uint64_t get_line_below(const struct ms_grid_builder *grid) {
    return ms_grid_builder_get_row_info(grid, grid->rows - 1).first_line + 1;
}

/* Reports the empty line above or below the first queued block as ambiguous. */
static enum ms_status reject_ambiguous_gap(struct ms_block_grouper *grouper, size_t count,
                                           bool is_above, struct ms_error *error) {
    const struct ms_grid_builder *grid = grouper->queue.items[0]->result.grid;
    const uint64_t line =
        is_above ? ms_grid_builder_get_row_info(grid, 0).first_line - 1 : get_line_below(grid);
    return reject_blocks(grouper, count, line,
                         "this empty line may separate two mazes or lie inside one; " SPLIT_HINT,
                         error);
}

/* Checks a text line between the first two queued blocks. Returns MS_OK if it separates two
 * complete mazes. Otherwise the line is probably a malformed row: discards the blocks and returns
 * MS_BAD_INPUT. */
static enum ms_status check_interruption(struct ms_block_grouper *grouper, struct ms_error *error) {
    struct ms_block *first = grouper->queue.items[0], *next;
    MS_TRY(peek_block(grouper, 1, &next, error));
    if (!next || next->dialect) return MS_OK;
    if (is_delimited(first) || has_declared_size(next)) return MS_OK;
    if (is_standalone(first) && (next->is_malformed || is_standalone(next))) return MS_OK;
    const uint64_t line = get_line_below(first->result.grid);
    while (next && next->touches_next_grid) {
        dequeue_blocks(grouper, 1);
        MS_TRY(peek_block(grouper, 1, &next, error));
    }
    return reject_blocks(
        grouper, grouper->queue.count, line,
        "this line is not a row, but has rows above and below it; correct it, or insert an empty line before it if a new maze starts here",
        error);
}

static bool is_malformed_continuation(const struct ms_block *block) {
    return block->is_malformed && !block->dialect && !block->header_line;
}

/* Sets *block to the first queued block, which no later block continues. Returns MS_BAD_INPUT if
 * that block may be part of an adjacent grid. */
static enum ms_status return_single_block(struct ms_block_grouper *grouper, struct ms_block **block,
                                          struct ms_error *error) {
    struct ms_block *first = grouper->queue.items[0],
                    *next = grouper->queue.count > 1 ? grouper->queue.items[1] : nullptr;
    const struct ms_pos size = get_size(first);
    const bool in_batch = grouper->last.in_batch && ms_pos_equals(grouper->last.size, size);
    if (in_batch || is_standalone(first) || first->status != MS_OK)
        return return_block(grouper, first, 1, in_batch, block);
    const bool is_aligned = !first->header_line && size.col == grouper->last.size.col;
    const bool may_continue_last = is_aligned && (grouper->last.may_continue || size.row == 1);
    if (may_continue_last || (next && is_malformed_continuation(next)))
        return reject_ambiguous_gap(grouper, 1, may_continue_last, error);
    return return_block(grouper, first, 1, false, block);
}

/* Queues the blocks that could continue the first, and returns either it or their concatenation. */
static enum ms_status return_group(struct ms_block_grouper *grouper, struct ms_block **block,
                                   struct ms_error *error) {
    size_t count = 1;
    int32_t row_count = 0;
    for (bool has_start = false;; count++) {
        struct ms_block *next;
        MS_TRY(peek_block(grouper, count, &next, error));
        struct ms_block *const *blocks = grouper->queue.items;
        row_count = MS_MIN(row_count + blocks[count - 1]->result.grid->rows, MS_MAX_SIDE);
        has_start |= blocks[count - 1]->interpretation.parsed.has_start_marker;
        if (!next || !could_continue(blocks, count, row_count, has_start)) break;
        if (count < MIN_BATCH_SIZE && is_batch(grouper, count + 1))
            return return_block(grouper, blocks[0], 1, true, block);
    }
    if (count == 1) return return_single_block(grouper, block, error);
    struct ms_block *merged;
    const enum ms_status status =
        ms_merge_blocks(&grouper->reader, grouper->queue.items, count, &merged, error);
    if (status == MS_OK && is_one_maze(grouper->queue.items, count, merged))
        return return_block(grouper, merged, count, false, block);
    ms_release_block(&grouper->reader, merged);
    MS_TRY(status);
    return reject_ambiguous_gap(grouper, count, false, error);
}

enum ms_status ms_grouper_next(struct ms_block_grouper *grouper, struct ms_block **block,
                               struct ms_error *error) {
    struct ms_block *first, *next;
    MS_TRY(peek_block(grouper, 0, &first, error));
    if (!first) return MS_END;
    const enum ms_split split = grouper->reader.scanner.options->split;
    if (first->touches_next_grid && is_plain_grid(first))
        MS_TRY(check_interruption(grouper, error));
    if (first->is_malformed || is_complete(first) || split == MS_SPLIT_BLANK)
        return return_block(grouper, first, 1, false, block);
    if (is_plain_grid(first) && split == MS_SPLIT_AUTO) return return_group(grouper, block, error);
    /* The endpoints of `first` may be declared after an empty line. */
    MS_TRY(peek_block(grouper, 1, &next, error));
    return return_block(grouper, first, 1, false, block);
}

void ms_grouper_close(struct ms_block_grouper *grouper) {
    dequeue_blocks(grouper, grouper->queue.count);
    ms_free(grouper->queue.items);
    free(grouper->reader.spare);
}
