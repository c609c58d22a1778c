#include "study/sample.h"

#include <math.h>

/* A bucket keeps this many bits below a value's highest set bit. That bounds the histogram's size,
 * and gives a relative error below 0.03%. */
constexpr unsigned MANTISSA_BITS = 12;

static size_t get_bucket_index(uint64_t value) {
    unsigned shift = ms_find_highest_bit(value | (uint64_t)1 << MANTISSA_BITS) - MANTISSA_BITS;
    return ((size_t)shift << MANTISSA_BITS) + (value >> shift);
}

static uint64_t get_bucket_min(size_t bucket) {
    size_t shift = MS_MAX(bucket >> MANTISSA_BITS, 1U) - 1;
    return (bucket - (shift << MANTISSA_BITS)) << shift;
}

bool ms_sample_add(struct ms_sample *sample, uint64_t value) {
    size_t bucket = get_bucket_index(value);
    if (!MS_RESERVE(&sample->histogram, bucket + 1)) return false;
    sample->histogram.items[bucket]++;
    sample->count++;
    sample->max = MS_MAX(sample->max, value);
    sample->sum += value;
    sample->sum_of_squares += (ms_uint128)value * value;
    return true;
}

double ms_compute_percentile(const struct ms_sample *sample, unsigned percent) {
    if (!sample->count) return NAN;
    size_t bucket = 0;
    ms_uint128 cumulative_count = sample->histogram.items[0];
    while (100 * cumulative_count < (ms_uint128)percent * sample->count)
        cumulative_count += sample->histogram.items[++bucket];
    return (double)(bucket == get_bucket_index(sample->max) ? sample->max : get_bucket_min(bucket));
}

/* Returns the 0.975 quantile of Student's t distribution: from a table for few degrees of freedom,
 * and otherwise by the Cornish-Fisher expansion. */
static double compute_t_quantile(uint64_t degrees_of_freedom) {
    static const double table[] = {12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060};
    if (degrees_of_freedom <= MS_COUNT(table)) return table[degrees_of_freedom - 1];
    double x = 1 / (double)degrees_of_freedom;
    return 1.959964 + x * (2.372272 + x * (2.822499 + x * (2.555850 + x * 1.589534)));
}

double ms_compute_margin_of_error(uint64_t count, ms_uint128 sum, ms_uint128 sum_of_squares) {
    if (count < 2) return NAN;
    /* Subtract the mean's integer part in exact arithmetic, to avoid catastrophic cancellation. */
    ms_uint128 quotient = sum / count, remainder = sum % count;
    double squared_deviations = (double)(sum_of_squares - quotient * (sum + remainder)) -
                                (double)remainder * (double)remainder / (double)count;
    return compute_t_quantile(count - 1) *
           sqrt(MS_MAX(squared_deviations, 0) / (double)(count - 1) / (double)count);
}

double ms_compute_mean(ms_uint128 sum, ms_uint128 count) {
    return count ? (double)sum / (double)count : NAN;
}
