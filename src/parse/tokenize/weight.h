/* Tokenizes numbers as cell weights, for --weights. */
#pragma once

#include "io/span.h"
#include "parse/tokenize/grid_builder.h"
#include <mazesolve/read.h>

/* Parses a number, a name for infinity or NaN, "true" or "false". Returns false for other text. */
[[nodiscard]] bool ms_parse_weight(struct ms_span text, double *weight);

/* Compares `a` and `b` at the floating-point precision of the source of `grid`. */
bool ms_equals_at_precision(const struct ms_grid_builder *grid, double a, double b);

/* Writes `weight` at `col` of the current row, as wall or as floor. */
enum ms_status ms_put_weight(struct ms_grid_builder *grid, size_t col, double weight,
                             struct ms_source_location location,
                             const struct ms_read_options *options, struct ms_error *error);

/* Fast paths. Each writes up to MS_SYMBOL_BATCH_SIZE leading weights at `col` of the current row,
 * and returns their number. They stop at any special case, including a failed allocation, which the
 * caller then handles with ms_put_weight(). */

/* Reads the weights from `values`, an array of `max_count` numbers. */
size_t ms_put_weight_batch(struct ms_grid_builder *grid, const struct ms_read_options *options,
                           const double *values, size_t max_count, size_t col);

/* Reads the weights from `text`, which has one digit per cell. */
size_t ms_tokenize_packed_weights(struct ms_grid_builder *grid,
                                  const struct ms_read_options *options, struct ms_span text,
                                  size_t col);

/* Reads the weights from the text between `*cursor` and `end`, and advances `*cursor` past those
 * written. */
size_t ms_tokenize_separated_weights(struct ms_grid_builder *grid,
                                     const struct ms_read_options *options, char separator,
                                     const char **cursor, const char *end, size_t col);
