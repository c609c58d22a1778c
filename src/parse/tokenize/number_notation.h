/* Determines the decimal mark of a grid of weights, and parses every weight with that mark. */
#pragma once

#include "io/fields.h"
#include "parse/tokenize/grid_builder.h"

/* Sets `grid->decimal_mark` from the first value that determines it in the rows that start at the
 * next line of `input`. Fails if values such as 1.200 remain ambiguous. Consumes nothing. */
enum ms_status ms_detect_decimal_mark(struct ms_input *input, struct ms_grid_builder *grid,
                                      struct ms_error *error);

/* Replaces `*weight` with the value of the number `text` under the decimal mark of `grid`. Fails at
 * `location` if `text` has the other mark, or is ambiguous. */
enum ms_status ms_apply_decimal_mark(struct ms_grid_builder *grid, struct ms_span text,
                                     struct ms_source_location location, double *weight,
                                     struct ms_error *error);
