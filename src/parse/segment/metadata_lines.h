/* Reads the metadata lines between grids, and finds where the next grid starts. */
#pragma once

#include "parse/formats/dialect.h"
#include "parse/segment/scanner.h"

/* What follows a run of metadata lines. */
struct ms_metadata_terminator {
    enum { MS_AT_EMPTY_LINE, MS_AT_GRID, MS_AT_END } kind;
    const struct ms_dialect *dialect; /* of the grid; nullptr for plain rows */
};

/* Parses lines into `metadata` up to the next *boundary. `pending` is the metadata from earlier
 * paragraphs for the next grid. It is nullptr directly below a grid, where lookahead must not pass
 * the next empty line. */
enum ms_status ms_read_metadata_lines(struct ms_scanner *scanner, const struct ms_metadata *pending,
                                      struct ms_metadata *metadata,
                                      struct ms_metadata_terminator *boundary,
                                      struct ms_error *error);
