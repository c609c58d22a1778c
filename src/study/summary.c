/* Computes a study's means, confidence intervals, percentiles and winners from its totals. */
#include "study/accumulator.h"
#include "study/metric.h"
#include "util/abbreviate.h"
#include <math.h>

static struct ms_series summarize_series(const struct ms_accumulator *accumulator,
                                         struct ms_series_key key,
                                         const struct ms_series_totals *totals) {
    const struct ms_sample *values = &totals->values;
    const double scale = ms_get_metric_scale(accumulator->metric);
    return (struct ms_series){
        .algo = accumulator->solvers.items[key.solver_index].algo,
        .label = accumulator->solvers.items[key.solver_index].label,
        .run = key.run,
        .solved = totals->solved_count,
        .gave_up = totals->gave_up_count,
        .mean = ms_compute_mean(values->sum, values->count) / scale,
        .margin =
            ms_compute_margin_of_error(values->count, values->sum, values->sum_of_squares) / scale,
        .p5 = ms_compute_percentile(values, 5) / scale,
        .p25 = ms_compute_percentile(values, 25) / scale,
        .median = ms_compute_percentile(values, 50) / scale,
        .p75 = ms_compute_percentile(values, 75) / scale,
        .p95 = ms_compute_percentile(values, 95) / scale,
        .max = ms_compute_percentile(values, 100) / scale,
        .ratio_to_shortest =
            totals->is_shortest_unknown ? NAN : ms_compute_mean(values->sum, totals->shortest_sum),
        .stored = ms_compute_mean(totals->stored_sum, totals->stored_count),
    };
}

/* Returns the index of the series for `run` that has the lowest mean, other than `excluded_index`,
 * or SIZE_MAX. Only series that cover every solvable maze count, so their samples are paired. */
static size_t find_best_series(const struct ms_group_totals *totals, const struct ms_group *group,
                               unsigned run, size_t excluded_index) {
    size_t best = SIZE_MAX;
    for (size_t i = 0; i < group->series_count; i++) {
        const struct ms_sample *values = &totals->series[i].values;
        const bool is_complete = values->count && values->count == totals->solvable_count;
        if (i == excluded_index || group->series[i].run != run || !is_complete) continue;
        if (best == SIZE_MAX || values->sum < totals->series[best].values.sum) best = i;
    }
    return best;
}

/* Compares the two best series for `run` by a paired t-test. */
static struct ms_paired_comparison compare_best_series(const struct ms_group_totals *totals,
                                                       const struct ms_group *group, unsigned run) {
    struct ms_paired_comparison comparison = {.run = run, .mean_difference = NAN, .margin = NAN};
    size_t first = find_best_series(totals, group, run, SIZE_MAX),
           second = find_best_series(totals, group, run, first);
    if (first != SIZE_MAX) comparison.winner = &group->series[first];
    if (second == SIZE_MAX) return comparison;
    comparison.runner_up = &group->series[second];
    const struct ms_sample *a = &totals->series[first].values, *b = &totals->series[second].values;
    ms_uint128 product_sum =
        totals->product_sums[MS_MAX(first, second) * group->series_count + MS_MIN(first, second)];
    const double scale = ms_get_metric_scale(group->metric);
    comparison.mean_difference = ms_compute_mean(b->sum - a->sum, a->count) / scale;
    comparison.margin =
        ms_compute_margin_of_error(a->count, b->sum - a->sum,
                                   a->sum_of_squares + b->sum_of_squares - 2 * product_sum) /
        scale;
    comparison.is_significant = comparison.mean_difference > comparison.margin;
    return comparison;
}

static size_t count_series_for_run(const struct ms_accumulator *accumulator, unsigned run) {
    size_t count = 0;
    for (size_t i = 0; i < accumulator->series_keys.count; i++)
        count += accumulator->series_keys.items[i].run == run;
    return count;
}

static void abbreviate_solver_names(struct ms_solver_entry *solvers, size_t count) {
    struct ms_affixes affixes = {};
    for (size_t i = 0; i < count; i++)
        ms_affixes_add(&affixes, solvers[i].algo);
    for (size_t i = 0; i < count; i++)
        ms_abbreviate(&affixes, solvers[i].algo, solvers[i].label);
}

bool ms_accumulator_summarize(struct ms_accumulator *accumulator, struct ms_summary *summary) {
    abbreviate_solver_names(accumulator->solvers.items, accumulator->solvers.count);
    if (!ms_accumulator_flush(accumulator)) return false;
    const size_t group_count = accumulator->groups.count,
                 series_count = accumulator->series_keys.count;
    if (!MS_RESERVE(&accumulator->summary_groups, group_count) ||
        !MS_RESERVE(&accumulator->summary_series, group_count * series_count) ||
        !MS_RESERVE(&accumulator->summary_comparisons, group_count * series_count))
        return false;
    for (size_t i = 0; i < group_count; i++) {
        const struct ms_group_totals *totals = &accumulator->groups.items[i];
        struct ms_series *series = accumulator->summary_series.items + i * series_count;
        struct ms_paired_comparison *comparisons =
            accumulator->summary_comparisons.items + i * series_count;
        struct ms_group *group = &accumulator->summary_groups.items[i];
        *group = (struct ms_group){
            .name = totals->is_pool && totals->maze_count > 1 ? "files" : totals->name,
            .rows = totals->rows,
            .cols = totals->cols,
            .maze_count = totals->maze_count,
            .solvable_count = totals->solvable_count,
            .shortest = totals->shortest_count < totals->solvable_count
                            ? NAN
                            : ms_compute_mean(totals->shortest_sum, totals->shortest_count) /
                                  MS_LENGTH_SCALE,
            .series = series,
            .series_count = series_count,
            .comparisons = comparisons,
            .metric = accumulator->metric,
        };
        for (size_t series_index = 0; series_index < series_count; series_index++)
            series[series_index] =
                summarize_series(accumulator, accumulator->series_keys.items[series_index],
                                 &totals->series[series_index]);
        for (unsigned run = !accumulator->metric->spans_runs;
             count_series_for_run(accumulator, run) > 1; run++)
            comparisons[group->comparison_count++] = compare_best_series(totals, group, run);
    }
    *summary = (struct ms_summary){accumulator->summary_groups.items, group_count};
    return true;
}
