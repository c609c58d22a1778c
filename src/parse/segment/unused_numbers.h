/* Handles unlabeled numbers around a grid that are neither its size, the number of mazes nor its
 * endpoints, such as a step limit. */
#pragma once

#include "parse/segment/block.h"

/* If unused numbers are the only reason that `block` cannot be interpreted, and they cannot be a
 * malformed row or the size of a truncated grid, interprets `block` again without them and records
 * an assumption. A failure is stored in `block`. */
void ms_discard_unused_numbers(struct ms_block *block, const struct ms_read_options *options);

/* Discards the declared number of mazes, with an assumption, if `block` has both markers and is the
 * only maze of the input. */
void ms_discard_unused_case_count(struct ms_block_reader *reader, struct ms_block *block);
