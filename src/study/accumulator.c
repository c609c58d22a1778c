#include "study/accumulator.h"

#include "study/metric.h"
#include "study/result_columns.h"
#include <stdlib.h>
#include <string.h>

enum ms_status ms_accumulator_add_solver(struct ms_accumulator *accumulator, const char *algo,
                                         unsigned first_run, unsigned last_run,
                                         struct ms_error *error) {
    struct ms_solver_entry solver = {"", first_run, last_run, accumulator->series_keys.count};
    const bool spans_runs = accumulator->metric->spans_runs;
    ms_sanitize_text(solver.algo, sizeof solver.algo, algo);
    for (size_t i = 0; i < accumulator->solvers.count; i++)
        if (strcmp(accumulator->solvers.items[i].algo, solver.algo) == 0)
            return ms_fail(error, MS_BAD_INPUT, "run %u of %s appears twice", first_run, algo);
    accumulator->max_rows_per_maze += last_run - first_run + 1;
    if (accumulator->max_rows_per_maze > MS_MAX_ROWS_PER_MAZE)
        return ms_fail(error, MS_OVER_LIMIT,
                       "the solvers together exceed the limit of %d runs on each maze",
                       MS_MAX_ROWS_PER_MAZE);
    for (unsigned run = spans_runs ? last_run : first_run; run <= last_run; run++)
        if (!MS_PUSH(&accumulator->series_keys,
                     (struct ms_series_key){accumulator->solvers.count, spans_runs ? 0 : run}))
            return ms_fail_out_of_memory(error);
    return MS_PUSH(&accumulator->solvers, solver) ? MS_OK : ms_fail_out_of_memory(error);
}

static bool is_in_group(const struct ms_group_totals *group, const struct ms_row *row,
                        bool is_class, bool is_pooled) {
    if (is_pooled || group->is_pool) return is_pooled && group->is_pool;
    if (group->is_class != is_class || strcmp(group->name, row->maze_id.name) != 0) return false;
    return !is_class || (group->rows == row->rows && group->cols == row->cols);
}

/* Returns nullptr if memory runs out. */
static struct ms_group_totals *find_or_add_group(struct ms_accumulator *accumulator,
                                                 const struct ms_row *row, bool is_class,
                                                 bool is_pooled) {
    const size_t count = accumulator->groups.count, series_count = accumulator->series_keys.count;
    for (size_t i = 0; i < count;
         i++, accumulator->last_group_index = (accumulator->last_group_index + 1) % count)
        if (is_in_group(&accumulator->groups.items[accumulator->last_group_index], row, is_class,
                        is_pooled))
            return &accumulator->groups.items[accumulator->last_group_index];
    if (!MS_RESERVE(&accumulator->groups, 1)) return nullptr;
    struct ms_group_totals *group =
        &accumulator->groups.items[accumulator->last_group_index = accumulator->groups.count++];
    *group = (struct ms_group_totals){
        .name = strdup(row->maze_id.name),
        .is_class = is_class,
        .is_pool = is_pooled,
        .rows = row->rows,
        .cols = row->cols,
        .series = ms_alloc(series_count * sizeof *group->series),
        .product_sums = ms_alloc(series_count * series_count * sizeof *group->product_sums),
    };
    return group->name && group->series && group->product_sums ? group : nullptr;
}

/* `value` is MS_NO_COUNT unless the run was solved and has the metric. */
static bool add_row_to_series(struct ms_series_totals *series, const struct ms_row *row,
                              enum ms_verdict verdict, int64_t value, int64_t shortest) {
    series->gave_up_count += verdict == MS_GAVE_UP;
    if (verdict != MS_SOLVED) return true;
    series->solved_count++;
    series->stored_count += row->counts.stored != MS_NO_COUNT;
    series->stored_sum += (uint64_t)MS_MAX(row->counts.stored, 0);
    if (value == MS_NO_COUNT) return true;
    series->is_shortest_unknown |= shortest == MS_NO_COUNT;
    series->shortest_sum += (uint64_t)MS_MAX(shortest, 0);
    return ms_sample_add(&series->values, (uint64_t)value);
}

/* Returns the verdict that `row` counts as. If `metric` is kept on failure, an earlier solved run
 * of the same solver makes it MS_SOLVED. `first` is the maze's first row. */
static enum ms_verdict get_counted_verdict(const struct ms_metric *metric,
                                           const struct ms_row *first, const struct ms_row *row) {
    if (!ms_is_metric_kept_on_failure(metric)) return row->verdict;
    for (const struct ms_row *earlier = first; earlier < row; earlier++)
        if (earlier->algo == row->algo && earlier->verdict == MS_SOLVED) return MS_SOLVED;
    return row->verdict;
}

static bool add_rows_to_group(const struct ms_accumulator *accumulator,
                              struct ms_group_totals *group, const struct ms_row *rows,
                              size_t count, int64_t shortest) {
    const struct ms_series_key *keys = accumulator->series_keys.items;
    const struct ms_solver_entry *solver = accumulator->solvers.items;
    const bool spans_runs = accumulator->metric->spans_runs;
    struct {
        size_t series_index;
        uint64_t value;
    } earlier[MS_MAX_ROWS_PER_MAZE]; /* the values of this maze's previous rows */
    size_t earlier_count = 0;
    for (const struct ms_row *row = rows; row < rows + count; row++) {
        solver += row->algo != solver->algo;
        if (spans_runs && row + 1 < rows + count && row[1].algo == row->algo) continue;
        const size_t series_index =
            solver->first_series_index + (spans_runs ? 0 : row->run - solver->first_run);
        const enum ms_verdict verdict = get_counted_verdict(accumulator->metric, rows, row);
        const int64_t value =
            verdict == MS_SOLVED ? ms_get_metric_value(accumulator->metric, row) : MS_NO_COUNT;
        if (!add_row_to_series(&group->series[series_index], row, verdict, value, shortest))
            return false;
        if (value == MS_NO_COUNT) continue;
        for (size_t i = 0; i < earlier_count; i++)
            if (keys[earlier[i].series_index].run == keys[series_index].run)
                group->product_sums[series_index * accumulator->series_keys.count +
                                    earlier[i].series_index] +=
                    (ms_uint128)(uint64_t)value * earlier[i].value;
        earlier[earlier_count].series_index = series_index;
        earlier[earlier_count++].value = (uint64_t)value;
    }
    return true;
}

static bool add_maze_to_group(struct ms_accumulator *accumulator, const struct ms_row *rows,
                              size_t count, bool is_class, bool is_pooled) {
    struct ms_group_totals *group = find_or_add_group(accumulator, rows, is_class, is_pooled);
    if (!group) return false;
    const struct ms_row *reference = rows; /* the row with the maximum `counts.shortest` */
    bool is_solved = false;
    for (size_t i = 0; i < count; i++) {
        if (rows[i].counts.shortest > reference->counts.shortest) reference = &rows[i];
        is_solved |= rows[i].verdict == MS_SOLVED;
    }
    const struct ms_counts shortest_counts = ms_get_shortest_counts(reference);
    const int64_t shortest = ms_get_scaled_length(&shortest_counts);
    if (group->rows != rows->rows || group->cols != rows->cols) group->rows = group->cols = 0;
    group->maze_count++;
    group->solvable_count += is_solved || shortest != MS_NO_COUNT;
    group->shortest_count += shortest != MS_NO_COUNT;
    group->shortest_sum += (uint64_t)MS_MAX(shortest, 0);
    return add_rows_to_group(accumulator, group, rows, count,
                             ms_get_reference_value(accumulator->metric, &shortest_counts));
}

static bool add_deferred_maze(struct ms_accumulator *accumulator, bool is_pooled) {
    bool succeeded = !accumulator->deferred_name ||
                     add_maze_to_group(accumulator, accumulator->deferred_rows,
                                       accumulator->deferred_count, false, is_pooled);
    free(accumulator->deferred_name);
    accumulator->deferred_name = nullptr;
    return succeeded;
}

bool ms_accumulator_flush(struct ms_accumulator *accumulator) {
    return add_deferred_maze(accumulator, true);
}

bool ms_accumulator_add_maze(struct ms_accumulator *accumulator, const struct ms_row *rows,
                             size_t count, bool is_class) {
    bool is_first_in_file = !is_class && rows->maze_id.index == 1;
    bool is_same_file = accumulator->deferred_name && !is_first_in_file &&
                        strcmp(accumulator->deferred_name, rows->maze_id.name) == 0;
    if (!add_deferred_maze(accumulator, !is_same_file)) return false;
    if (!is_first_in_file) return add_maze_to_group(accumulator, rows, count, is_class, false);

    if (!accumulator->deferred_rows)
        accumulator->deferred_rows = malloc(accumulator->max_rows_per_maze * sizeof *rows);
    if (!accumulator->deferred_rows) return false;
    memcpy(accumulator->deferred_rows, rows, count * sizeof *rows);
    accumulator->deferred_count = count;
    accumulator->deferred_rows->maze_id.name = accumulator->deferred_name =
        strdup(rows->maze_id.name);
    return accumulator->deferred_name != nullptr;
}

void ms_accumulator_free(struct ms_accumulator *accumulator) {
    for (size_t i = 0; i < accumulator->groups.count; i++) {
        struct ms_group_totals *group = &accumulator->groups.items[i];
        for (size_t series_index = 0;
             group->series && series_index < accumulator->series_keys.count; series_index++)
            ms_free(group->series[series_index].values.histogram.items);
        free(group->name);
        ms_free(group->series);
        ms_free(group->product_sums);
    }
    free(accumulator->deferred_rows);
    free(accumulator->deferred_name);
    ms_free(accumulator->solvers.items);
    ms_free(accumulator->series_keys.items);
    ms_free(accumulator->groups.items);
    ms_free(accumulator->summary_groups.items);
    ms_free(accumulator->summary_series.items);
    ms_free(accumulator->summary_comparisons.items);
}
