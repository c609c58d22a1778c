#include "study/metric.h"

#include "study/result_columns.h"
#include "util/error.h"
#include <math.h>

/* Costs are stored in units of 1 / COST_SCALE. A smaller cost than MIN_COST would be rounded by
 * more than 3%, and a larger one than MAX_COST would approach MAX_SCALED_VALUE. */
constexpr double COST_SCALE = 0x1p14;
constexpr double MIN_COST = 1e-3;
constexpr double MAX_COST = 1e14;
constexpr double SCORE_SCALE = 100;         /* scores are printed with two decimals */
constexpr double MAX_SCALED_VALUE = 0x1p62; /* fits in int64_t */

static const struct metric_entry {
    struct ms_metric info;
    enum ms_column column;
} metrics[] = {
    {{"steps", "Steps", "steps", "the fewest steps", .counts_moves = true}, MS_COLUMN_STEPS},
    {{"length", "Route length", "moves", "the shortest routes", .counts_moves = true},
     MS_COLUMN_LENGTH},
    {{"visited", "Cells visited", "cells", "the fewest cells visited"}, MS_COLUMN_VISITED},
    {{"turns", "Quarter turns", "turns", "the fewest turns"}, MS_COLUMN_TURNS},
    {{"stored", "Records held", "records", "the fewest records"}, MS_COLUMN_STORED},
    {{"time", "Microseconds", "microseconds", "the least time"}, MS_COLUMN_MICROSECONDS},
    {{"total", "Total steps", "steps", "the fewest steps in all", true, true}, MS_COLUMN_TOTAL},
    {{"score", "Score by mms 1.2.0", "points", "the lowest score", true}, MS_COLUMN_SCORE},
    {{"cost", "Cost", "units", "the lowest cost"}, MS_COLUMN_COST},
};

const struct ms_metric *ms_metric_at(size_t index) {
    return index < MS_COUNT(metrics) ? &metrics[index].info : nullptr;
}

static const char *get_metric_name(const void *, size_t index) {
    return index < MS_COUNT(metrics) ? metrics[index].info.name : nullptr;
}

enum ms_status ms_metric_find(const char *name, const struct ms_metric **metric,
                              struct ms_error *error) {
    size_t index;
    MS_TRY(ms_find_name("metric", name, get_metric_name, nullptr, &index, error));
    *metric = ms_metric_at(index);
    return MS_OK;
}

static enum ms_column get_column(const struct ms_metric *metric) {
    return ((const struct metric_entry *)metric)->column;
}

static int64_t convert_to_fixed_point(const struct ms_metric *metric, double value) {
    return isnan(value) ? MS_NO_COUNT
                        : llround(MS_MIN(value * ms_get_metric_scale(metric), MAX_SCALED_VALUE));
}

int64_t ms_get_scaled_length(const struct ms_counts *counts) {
    return counts->length == MS_NO_COUNT
               ? MS_NO_COUNT
               : llround(MS_MIN(ms_cost(counts) * MS_LENGTH_SCALE, MAX_SCALED_VALUE));
}

static int64_t get_count_value(const struct ms_metric *metric, const struct ms_counts *counts) {
    return get_column(metric) == MS_COLUMN_LENGTH ? ms_get_scaled_length(counts)
                                                  : ms_get_column_count(counts, get_column(metric));
}

int64_t ms_get_metric_value(const struct ms_metric *metric, const struct ms_row *row) {
    switch (get_column(metric)) {
    case MS_COLUMN_MICROSECONDS: return row->microseconds;
    case MS_COLUMN_SCORE: return convert_to_fixed_point(metric, row->score);
    case MS_COLUMN_COST: return convert_to_fixed_point(metric, row->cost);
    default: return get_count_value(metric, &row->counts);
    }
}

int64_t ms_get_reference_value(const struct ms_metric *metric, const struct ms_counts *counts) {
    return metric->counts_moves ? get_count_value(metric, counts) : MS_NO_COUNT;
}

enum ms_status ms_check_metric_range(const struct ms_metric *metric, const struct ms_row *row,
                                     struct ms_error *error) {
    const bool is_out_of_range = row->cost > MAX_COST || (row->cost > 0 && row->cost < MIN_COST);
    if (get_column(metric) != MS_COLUMN_COST || !is_out_of_range) return MS_OK;
    return ms_fail(error, MS_OVER_LIMIT,
                   "a study compares costs from 0.001 to 10^14, and one is %g; scale the costs",
                   row->cost);
}

double ms_get_metric_scale(const struct ms_metric *metric) {
    switch (get_column(metric)) {
    case MS_COLUMN_SCORE: return SCORE_SCALE;
    case MS_COLUMN_COST: return COST_SCALE;
    case MS_COLUMN_LENGTH: return MS_LENGTH_SCALE;
    default: return 1;
    }
}

bool ms_is_metric_kept_on_failure(const struct ms_metric *metric) {
    return get_column(metric) == MS_COLUMN_SCORE;
}

bool ms_is_time_metric(const struct ms_metric *metric) {
    return get_column(metric) == MS_COLUMN_MICROSECONDS;
}
