/* Access to the parser's intermediate results for an input, in addition to the maze. */
#pragma once

#include "parse/segment/block.h"

/* Receives a valid block, whose maze has its dialect set. `block` is valid during the call only. */
typedef enum ms_status ms_block_inspector(void *context, const struct ms_block *block,
                                          struct ms_error *error);

/* Parses the `size` bytes at `data`, and calls `inspect` with `context` for their maze. Fails if
 * `inspect` fails, or if the maze count is not 1. */
enum ms_status ms_inspect_only_maze(const void *data, size_t size,
                                    const struct ms_read_options *options,
                                    ms_block_inspector *inspect, void *context,
                                    struct ms_error *error);
