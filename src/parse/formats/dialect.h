/* The interface of an input format (a dialect). Text that no dialect detects is parsed as plain
 * rows of tiles. To add one, define `ms_dialect_NAME` and list it in dialects.def. */
#pragma once

#include "parse/result/parse_result.h"

struct ms_dialect {
    struct ms_dialect_info info;
    /* The format spans the whole input, and is detected before any line is read. */
    bool is_binary;
    /* Later metadata never applies, so the maze is returned without lookahead. */
    bool is_self_contained;
    /* The values are wall masks, so the format is not detected under --weights. */
    bool encodes_walls;

    /* True if a maze starts at `line`, the next line of `input`; for a binary dialect `line` is
     * empty. It may peek, but consumes nothing. It may ignore a read failure, which the next read
     * reports again. */
    bool (*detect)(struct ms_input *input, const struct ms_read_options *options,
                   struct ms_line line);

    /* Consumes one maze from `input` into `result`, which already has the preceding metadata. The
     * caller releases `result`, even after a failure. */
    enum ms_status (*read)(struct ms_input *input, const struct ms_read_options *options,
                           struct ms_parse_result *result, struct ms_error *error);
};

#define DIALECT(name) extern const struct ms_dialect ms_dialect_##name;
#include "parse/formats/dialects.def"
#undef DIALECT
