/* Decides whether a line that belongs to no dialect is a row of a grid. */
#pragma once

#include "parse/core/metadata.h"
#include "parse/segment/scanner.h"
#include "parse/tokenize/tokenizer.h"

/* The context of a line in the input. */
struct ms_row_context {
    /* The tokenizer of the grid directly above the line while that grid is being read; otherwise
     * nullptr. */
    const struct ms_tokenizer *tokenizer;
    /* The metadata of that grid, or else of the preceding lines of the same paragraph. */
    const struct ms_metadata *metadata;
    /* The metadata of earlier paragraphs, for the next grid; nullptr in the paragraph of the
     * previous grid. */
    const struct ms_metadata *pending;
};

/* Sets *is_row for `line`, which is the next line. Consumes nothing, but invalidates `line`. If
 * lookahead fails, *is_row is false. */
enum ms_status ms_decide_row(struct ms_scanner *scanner, struct ms_row_context context,
                             struct ms_line line, bool *is_row, struct ms_error *error);

/* The fast path for the first line of a grid: true for a long row of 0 and 1, or of '#' and
 * spaces, which needs neither dialect detection nor ms_decide_row(). */
bool ms_is_obvious_row(struct ms_line line);

/* True if the next line is the "0" or "0 0" that terminates the input in programming contests, and
 * cannot be a row of `rows_above`. */
bool ms_is_input_terminator(struct ms_scanner *scanner, const struct ms_row_model *rows_above);
