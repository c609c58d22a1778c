/* Groups blocks into mazes: an empty line either separates two mazes or lies inside one.
 *
 * Blocks that could continue one another are queued. They are merged only on evidence: a declared
 * size, an outer wall, a start in one and a goal in another, or single-row blocks. They are
 * separate mazes only if they form a batch of equal size. Otherwise the input is ambiguous. */
#pragma once

#include "parse/segment/block.h"

/* Zero-initialize, except for the input and options of `reader.scanner`. */
struct ms_block_grouper {
    struct ms_block_reader reader;
    MS_ARRAY(struct ms_block *) queue; /* read, but not yet returned */

    /* The last block that was returned or rejected. */
    struct {
        struct ms_pos size;
        bool may_continue; /* more of its rows could follow */
        bool in_batch;     /* it belongs to a sequence of unmarked grids of equal size */
    } last;
};

/* Sets *block to the next maze or parse error, which the caller releases, or returns MS_END.
 * MS_BAD_INPUT means that the grouping is ambiguous; the next call continues after those blocks. */
enum ms_status ms_grouper_next(struct ms_block_grouper *grouper, struct ms_block **block,
                               struct ms_error *error);

void ms_grouper_close(struct ms_block_grouper *grouper);
