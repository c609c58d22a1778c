/* Splits the input into blocks. A block is a grid with its metadata: usually a maze, but possibly
 * only some rows of one. */
#pragma once

#include "parse/interpret/interpret.h"
#include "parse/segment/metadata_lines.h"

/* Must not be moved, since `interpretation` points into it. */
struct ms_block {
    struct ms_parse_result result;
    const struct ms_dialect *dialect; /* nullptr for plain rows, the only kind that is merged */
    uint64_t empty_lines_before;
    uint64_t header_line;   /* number of the first metadata line above the grid, or 0 */
    bool touches_next_grid; /* no empty line precedes the next grid */
    bool is_malformed;      /* the block could not be tokenized */

    /* The outcome of interpreting the block as a complete maze. */
    struct ms_interpretation interpretation;
    enum ms_status status;
    struct ms_error error;
};

/* Zero-initialize, except for the input and options of `scanner`. */
struct ms_block_reader {
    struct ms_scanner scanner;
    struct ms_metadata pending;             /* metadata for the next grid */
    struct ms_metadata_terminator boundary; /* the boundary after `pending` */
    bool is_finished;
    struct ms_block *spare; /* kept for reuse, since malloc() is slow at this size */
};

/* Reads and interprets the next block, or returns MS_END. A parse error is stored in the block.
 * Metadata before the block may be assigned to `previous`, the preceding block, which is nullptr if
 * it has been released. */
enum ms_status ms_read_block(struct ms_block_reader *reader, struct ms_block *previous,
                             struct ms_block **block, struct ms_error *error);

/* Interprets `block` and stores the outcome in it. Fails only on an error that ends the whole
 * input.
 */
enum ms_status ms_interpret_block(struct ms_block *block, const struct ms_read_options *options,
                                  struct ms_error *error);

/* Concatenates `count` blocks of plain rows into *merged, which the caller releases even after a
 * failure. */
enum ms_status ms_merge_blocks(struct ms_block_reader *reader, struct ms_block *const *blocks,
                               size_t count, struct ms_block **merged, struct ms_error *error);

void ms_release_block(struct ms_block_reader *reader, struct ms_block *block);

static inline bool ms_block_has_both_markers(const struct ms_block *block) {
    return block->interpretation.parsed.has_start_marker &&
           block->interpretation.parsed.has_goal_marker;
}

/* True if the dialect of `block` allows no metadata after the grid. */
static inline bool ms_block_is_self_contained(const struct ms_block *block) {
    return block->dialect && (block->dialect->is_self_contained || block->dialect->is_binary);
}
