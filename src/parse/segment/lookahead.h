/* Tests an ambiguous line against the lines below it, for ms_decide_row(). */
#pragma once

#include "parse/core/metadata.h"
#include "parse/segment/scanner.h"

/* Sets *matches if the next line, of the ambiguous `kind` or a row that could be a size line,
 * belongs to the rows below it. `metadata` is what has been declared for those rows. With
 * `within_paragraph`, lookahead stops at the first empty line. Consumes nothing. */
enum ms_status ms_match_rows_below(struct ms_scanner *scanner, enum ms_line_kind kind,
                                   const struct ms_metadata *metadata, bool within_paragraph,
                                   bool *matches, struct ms_error *error);
