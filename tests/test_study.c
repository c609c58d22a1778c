#include "support/support.h"
#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

#define HEADER                                                                                     \
    "maze,index,rows,cols,algo,run,status,length,steps,backtracks,visited,turns,stored,shortest\n"
#define assert_near(value, expected, tolerance)                                                    \
    assert_true(fabs((value) - (expected)) <= (tolerance))

/* Merges the CSV text `rows` into a new study. The caller closes it. */
static struct ms_study *merge_with_options(const char *rows, const struct ms_study_options *options,
                                           struct ms_summary *summary) {
    struct ms_study *study;
    int fd = memfd_create("rows", 0);
    assert_int_equal(pwrite(fd, rows, strlen(rows), 0), strlen(rows));
    assert_ok(ms_study_open(options, &study, &error));
    assert_ok(ms_study_merge(study, "rows", fd, &error));
    assert_ok(ms_study_check_parts(study, 0, 0, &error));
    assert_ok(ms_study_finish(study, summary, &error));
    close(fd);
    return study;
}

static struct ms_study *merge_csv_rows(const char *rows, struct ms_summary *summary) {
    return merge_with_options(rows, &(struct ms_study_options){}, summary);
}

/* Appends a CSV row for `algo` on maze `index` to `rows`. If `steps` is 0, the verdict is
 * MS_GAVE_UP. */
static void append_csv_row(struct text_buffer *rows, int index, const char *algo, int steps) {
    if (steps)
        append_text(rows, "prim,%d,9,9,%s,1,solved,10,%d,0,1,0,%d,10\n", index, algo, steps, index);
    else
        append_text(rows, "prim,%d,9,9,%s,1,gave-up,,5,0,1,0,0,10\n", index, algo);
}

static void test_statistics_match_hand_computed_values(void **) {
    static const int steps[3][5] = {
        {12, 23, 32, 43, 52}, {10, 20, 30, 40, 50}, {10, 10, 0, 10, 10}};
    struct text_buffer rows = {};
    struct ms_summary summary;
    append_text(&rows, HEADER);
    for (int i = 0; i < 15; i++)
        append_csv_row(&rows, i / 3 + 1, (const char *[]){"slow", "fast", "incomplete"}[i % 3],
                       steps[i % 3][i / 3]);
    struct ms_study *study = merge_csv_rows(rows.text, &summary);
    const struct ms_series *fast = &summary.groups->series[1], *incomplete = fast + 1;
    assert_near(fast->mean, 30, 0);
    assert_near(fast->margin, 2.7764 * sqrt(250.0 / 5), 1e-9);
    assert_true(fast->median == 30 && fast->p25 == 20 && fast->p95 == 50 && fast->max == 50);
    assert_true(fast->ratio_to_shortest == 3 && fast->stored == 3);
    assert_true(incomplete->solved == 4 && incomplete->gave_up == 1 && incomplete->mean == 10);

    /* The two confidence intervals overlap, but the paired difference is significant. */
    const struct ms_paired_comparison *comparison = summary.groups->comparisons;
    assert_ptr_equal(comparison->winner, fast);
    assert_string_equal(comparison->runner_up->algo, "slow");
    assert_near(comparison->mean_difference, 2.4, 1e-9);
    assert_near(comparison->margin, 2.7764 * sqrt(0.3 / 5), 1e-9);
    assert_true(comparison->is_significant);
    ms_study_close(study);
    free(rows.text);
}

static void test_large_counts_keep_precision(void **) {
    struct text_buffer rows = {};
    struct ms_summary summary;
    append_text(&rows, HEADER);
    for (int i = 1; i <= 101; i++) {
        append_csv_row(&rows, i, "wide", 10007 * i);
        append_csv_row(&rows, i, "narrow", 2000000000 + i);
    }
    struct ms_study *study = merge_csv_rows(rows.text, &summary);
    assert_near(summary.groups->series[0].median, 10007 * 51, 10007 * 51 * 0.0003);
    assert_near(summary.groups->series[1].margin, 1.98397 * sqrt(858.5 / 101), 1e-4);
    ms_study_close(study);
    free(rows.text);
}

/* The shortest routes have 2 diagonal moves, and 3 diagonal moves with 1 orthogonal move. */
static void test_diagonal_lengths_and_ratios(void **) {
    static const char rows[] = HEADER "prim,1,9,9,best,1,solved,2.82842712,2,0,,,,2.82842712\n"
                                      "prim,1,9,9,other,1,solved,4,4,0,,,,2.82842712\n"
                                      "prim,2,9,9,best,1,solved,5.24264069,4,0,,,,5.24264069\n"
                                      "prim,2,9,9,other,1,solved,6.41421356,8,1,,,,5.24264069\n";
    const double shortest_sum = 1 + 5 * M_SQRT2, other_sum = 9 + M_SQRT2;
    struct ms_study_options options = {};
    struct ms_summary summary;
    struct ms_study *study = merge_with_options(rows, &options, &summary);
    assert_near(summary.groups->shortest, shortest_sum / 2, 1e-4);
    assert_near(summary.groups->series[0].ratio_to_shortest, 1, 0);
    assert_near(summary.groups->series[1].ratio_to_shortest, 12.0 / 6, 0);
    ms_study_close(study);

    assert_ok(ms_metric_find("length", &options.metric, &error));
    study = merge_with_options(rows, &options, &summary);
    assert_near(summary.groups->series[0].ratio_to_shortest, 1, 0);
    assert_near(summary.groups->series[1].mean, other_sum / 2, 1e-4);
    assert_near(summary.groups->series[1].ratio_to_shortest, other_sum / shortest_sum, 1e-4);
    assert_near(summary.groups->comparisons->mean_difference, (other_sum - shortest_sum) / 2, 1e-4);
    ms_study_close(study);
}

/* Returns a length of up to 2^23 moves. The same `random` state gives the same counts. */
static struct ms_counts draw_diagonal_length(struct ms_random *random) {
    const int32_t max_moves = 1 << draw_random_int(random, 0, 23);
    const int32_t moves = draw_random_int(random, 1, max_moves);
    return (struct ms_counts){.length = moves, .diagonals = draw_random_int(random, 1, moves)};
}

static enum ms_status check_move_counts(void *random, const struct ms_row *row, struct ms_error *) {
    const struct ms_counts length = draw_diagonal_length(random),
                           shortest = draw_diagonal_length(random);
    assert_int_equal(row->counts.length, length.length);
    assert_int_equal(row->counts.diagonals, length.diagonals);
    assert_int_equal(row->counts.shortest, shortest.length);
    assert_int_equal(row->shortest_diagonals, shortest.diagonals);
    return MS_OK;
}

static void test_merge_recovers_move_counts_from_lengths(void **) {
    struct ms_random random = {27}, replayed_random = random;
    struct text_buffer rows = {};
    struct ms_summary summary;
    append_text(&rows, HEADER);
    for (int index = 1; index <= 5000; index++) {
        const struct ms_counts length = draw_diagonal_length(&random),
                               shortest = draw_diagonal_length(&random);
        append_text(&rows, "prim,%d,9,9,any,1,solved,%.8f,1,0,,,,%.8f\n", index, ms_cost(&length),
                    ms_cost(&shortest));
    }
    ms_study_close(merge_with_options(
        rows.text,
        &(struct ms_study_options){.on_row = check_move_counts, .context = &replayed_random},
        &summary));
    assert_int_equal(replayed_random.state, random.state);
    free(rows.text);
}

/* Mean steps, measured with independent implementations. */
static const struct reference_means {
    const char *algo;
    unsigned run;
    double means[4]; /* for prim, loopy, hill and blank; 0 if the solver solves no maze */
} references[] = {
    {"bfs", 1, {59, 28.4, 28.2, 28}},          {"stack", 1, {555, 372, 95, 1230}},
    {"replay:random", 1, {410, 370, 85, 760}}, {"replay:random", 2, {59, 146, 42, 283}},
    {"stack:toward", 1, {118, 42, 80, 28}},    {"tremaux:random", 1, {415, 420, 117, 1430}},
    {"wall:left", 1, {415, 0, 30, 28}},        {"flood", 1, {94, 32, 66, 28}},
};

static void test_means_match_reference(void **row) {
    static const char *const classes[] = {"prim", "loopy", "hill", "blank"};
    constexpr uint64_t MAZE_COUNT = 500;
    const struct reference_means *reference = *row;
    struct ms_algo algo;
    struct ms_study *study;
    struct ms_summary summary;
    assert_ok(ms_algo_parse(reference->algo, &algo, &error));
    assert_ok(ms_study_open(&(struct ms_study_options){&algo, 1, .jobs = 3}, &study, &error));
    for (size_t i = 0; i < MS_COUNT(classes); i++) {
        struct ms_recipe recipe = make_recipe(classes[i], i == 2 ? 13 : 31, i == 2 ? 13 : 31);
        assert_ok(ms_study_add_class(study, &recipe, 0, MAZE_COUNT, &error));
    }
    assert_ok(ms_study_finish(study, &summary, &error));
    for (size_t i = 0; i < MS_COUNT(classes); i++) {
        const struct ms_series *series = &summary.groups[i].series[reference->run - 1];
        const bool is_expected_to_give_up = reference->means[i] == 0;
        assert_int_equal(series->gave_up, is_expected_to_give_up ? MAZE_COUNT : 0);
        assert_int_equal(series->solved, MAZE_COUNT - series->gave_up);
        if (is_expected_to_give_up) continue;
        /* `toward` may need fewer steps than the reference implementation. */
        const double ratio = series->mean / reference->means[i];
        assert_true(ratio < 1.15 && ratio > (strstr(reference->algo, "toward") ? 0.7 : 0.85));
    }
    ms_study_close(study);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_statistics_match_hand_computed_values),
        cmocka_unit_test(test_large_counts_keep_precision),
        cmocka_unit_test(test_diagonal_lengths_and_ratios),
        cmocka_unit_test(test_merge_recovers_move_counts_from_lengths),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr) +
               run_table_tests(references, test_means_match_reference) !=
           0;
}
