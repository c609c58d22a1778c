/* Converts one value, given as text or as a number, to a symbol of the grid. */
#pragma once

#include "parse/tokenize/weight.h"

/* Returns the symbol for `value`: a single character, an integer in any notation, '1' or '0' for
 * true or false, or a space for empty text. Returns 0 for anything else. */
ms_symbol ms_parse_symbol(struct ms_span value);

/* True if `value` is an integer or, with --weights, any weight. */
static inline bool ms_is_numeric_value(struct ms_span value,
                                       const struct ms_read_options *options) {
    return options->weights ? ms_parse_weight(value, &(double){})
                            : ms_symbol_is_number(ms_parse_symbol(value));
}

/* True for the "..." that stands for omitted values when a large array is printed. */
static inline bool ms_is_ellipsis(struct ms_span value) {
    return ms_span_equals_ignore_case(value, "...");
}

/* Writes `value` at `col` of the current row. A value that has no symbol is an error at `location`,
 * unless --wall or --open lists it. */
enum ms_status ms_put_value(struct ms_grid_builder *grid, size_t col, struct ms_span value,
                            struct ms_source_location location,
                            const struct ms_read_options *options, struct ms_error *error);

/* Like ms_put_value(), for `count` <= MS_SYMBOL_BATCH_SIZE numbers that are already parsed. */
enum ms_status ms_put_numbers(struct ms_grid_builder *grid, size_t col, const double *values,
                              size_t count, struct ms_source_location location,
                              const struct ms_read_options *options, struct ms_error *error);
