/* Streaming statistics of integer values. The totals are exact, so the results do not depend on the
 * order of the values. */
#pragma once

#include "util/compiler.h"
#include "util/memory.h"

__extension__ typedef unsigned __int128 ms_uint128;

/* Zero-initialize it, and free `histogram.items` with ms_free(). */
struct ms_sample {
    uint64_t count, max;
    ms_uint128 sum, sum_of_squares;
    MS_ARRAY(uint64_t) histogram; /* log-linear buckets, as in an HDR histogram */
};

/* Returns false if memory runs out. */
[[nodiscard]] bool ms_sample_add(struct ms_sample *sample, uint64_t value);

/* Returns the nearest-rank percentile, or NaN if `sample` is empty. Above 8192 it is rounded down
 * to the start of its bucket. */
double ms_compute_percentile(const struct ms_sample *sample, unsigned percent);

/* Returns the half-width of the mean's 95% confidence interval, by Student's t distribution, or NaN
 * if `count` is less than 2. */
double ms_compute_margin_of_error(uint64_t count, ms_uint128 sum, ms_uint128 sum_of_squares);

/* Returns NaN if `count` is 0. */
double ms_compute_mean(ms_uint128 sum, ms_uint128 count);
