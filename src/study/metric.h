/* Extracts a metric from a row as a fixed-point integer, so that sums are exact and do not depend
 * on the order of addition. */
#pragma once

#include <mazesolve/study.h>

/* A power of two, so that the percentiles of whole lengths are as exact as those of counts. */
constexpr double MS_LENGTH_SCALE = 0x1p14;

/* Returns the value times ms_get_metric_scale(), or MS_NO_COUNT if `row` has none. */
int64_t ms_get_metric_value(const struct ms_metric *metric, const struct ms_row *row);

/* Returns the value that a shortest route with `counts` has, for a metric that `counts_moves`. */
int64_t ms_get_reference_value(const struct ms_metric *metric, const struct ms_counts *counts);

/* Returns the Euclidean length in `counts` times MS_LENGTH_SCALE, or MS_NO_COUNT if it has none. */
int64_t ms_get_scaled_length(const struct ms_counts *counts);

double ms_get_metric_scale(const struct ms_metric *metric);

/* Fails if the value in `row` is too large or too small for the fixed-point representation. */
enum ms_status ms_check_metric_range(const struct ms_metric *metric, const struct ms_row *row,
                                     struct ms_error *error);

/* True if the metric keeps its value when a later run fails, as the score does in mms. */
bool ms_is_metric_kept_on_failure(const struct ms_metric *metric);

bool ms_is_time_metric(const struct ms_metric *metric);
