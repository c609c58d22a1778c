#include "print/text/study_text.h"

#include "print/records/records.h"
#include "print/records/table_writer.h"
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

void ms_print_study_legend(struct ms_output *out, const struct ms_metric *metric) {
    ms_write_formatted(out, "%s %s. ±95%% bounds the mean; ratio is %s over the shortest\n",
                       metric->title, metric->spans_runs ? "after all runs" : "in solved runs",
                       metric->counts_moves ? metric->name : "moves");
    ms_write_text(out,
                  "route; stored is the mean of the most records held. Leads are paired by maze,\n"
                  "and only a solver that solved every solvable maze can win.\n");
}

static void add_series_row(struct ms_table *table, const struct ms_series *series) {
    constexpr double MIN_WHOLE_VALUE = 10000; /* larger values are printed without decimals */
    struct ms_field_list fields = ms_list_series_fields(series);
    fields.items[0].text = series->label;
    if (!series->run) fields.items[1] = ms_make_text_field("run", "all");
    for (struct ms_record_field *field = fields.items; field->name; field++) {
        if (field->type == MS_FIELD_FIXED && field->real >= MIN_WHOLE_VALUE) field->decimals = 0;
        ms_table_add_field(table, *field);
    }
}

struct ms_table ms_make_group_table(const struct ms_group *group) {
    static const char *const headings[MS_STUDY_COLUMN_COUNT] = {
        "solver", "run", "solved", "gave up", "mean",  "±95%",
        "median", "p95", "max",    "ratio",   "stored"};
    struct ms_table table = {.column_count = MS_STUDY_COLUMN_COUNT, .text_column_count = 1};
    for (size_t i = 0; i < MS_STUDY_COLUMN_COUNT; i++)
        ms_table_add_cell(&table, "%s", headings[i]);
    for (size_t i = 0; i < group->series_count; i++)
        add_series_row(&table, &group->series[i]);
    return table;
}

const char *ms_format_group_title(const struct ms_group *group, char text[MS_SENTENCE_SIZE]) {
    constexpr int MAX_DIMENSIONS_SIZE = 32; /* bytes for " ROWSxCOLS" */
    const size_t used =
        strlen(ms_sanitize_text(text, MS_SENTENCE_SIZE - MAX_DIMENSIONS_SIZE,
                                strcmp(group->name, "-") == 0 ? "standard input" : group->name));
    if (group->rows)
        snprintf(text + used, MS_SENTENCE_SIZE - used, " %dx%d", group->rows, group->cols);
    return text;
}

const char *ms_format_group_description(const struct ms_group *group, char text[MS_SENTENCE_SIZE]) {
    char unsolvable_note[64] = "", length[MS_NUMBER_TEXT_SIZE];
    if (group->solvable_count < group->maze_count)
        snprintf(unsolvable_note, sizeof unsolvable_note, " (%" PRIu64 " with no route found)",
                 group->maze_count - group->solvable_count);
    snprintf(text, MS_SENTENCE_SIZE, "%" PRIu64 " maze%s%s%s%s", group->maze_count,
             group->maze_count == 1 ? "" : "s", unsolvable_note,
             isnan(group->shortest) ? "" : ", shortest route ",
             isnan(group->shortest) ? ""
                                    : ms_format_fixed(length, sizeof length, group->shortest, 1));
    return text;
}

static void format_tie(const struct ms_group *group, const struct ms_series *winner,
                       const char *prefix, char sentence[MS_SENTENCE_SIZE]) {
    int used = snprintf(sentence, MS_SENTENCE_SIZE, "%sA tie for %s", prefix,
                        group->metric->best_description);
    for (const struct ms_series *series = group->series;
         series < group->series + group->series_count && used < MS_SENTENCE_SIZE; series++)
        if (series->run == winner->run && series->solved == winner->solved &&
            series->mean == winner->mean)
            used += snprintf(sentence + used, (size_t)(MS_SENTENCE_SIZE - used), "%s %s",
                             series == winner ? ":" : ",", series->label);
    if (used + 1 < MS_SENTENCE_SIZE) stpcpy(sentence + used, ".");
}

/* True if some solver solved mazes but does not report the metric. */
static bool is_metric_missing(const struct ms_group *group) {
    for (size_t i = 0; i < group->series_count; i++)
        if (group->series[i].solved && isnan(group->series[i].mean)) return true;
    return false;
}

static const char *get_no_winner_reason(const struct ms_group *group) {
    if (!group->solvable_count) return "no maze was solved";
    return is_metric_missing(group) ? "no solver has this measure for every maze"
                                    : "every solver gave up on some maze";
}

const char *ms_format_comparison(const struct ms_group *group,
                                 const struct ms_paired_comparison *comparison,
                                 char text[MS_SENTENCE_SIZE]) {
    char prefix[32] = "", lead[MS_NUMBER_TEXT_SIZE], margin[MS_NUMBER_TEXT_SIZE],
         sentence[MS_SENTENCE_SIZE];
    if (group->comparison_count > 1) snprintf(prefix, sizeof prefix, "Run %u: ", comparison->run);
    const char *winner = comparison->winner ? comparison->winner->label : nullptr;
    const char *runner_up = comparison->runner_up ? comparison->runner_up->label : nullptr;
    int decimals = comparison->mean_difference < 1 ? 2 : 1;
    ms_format_fixed(lead, sizeof lead, runner_up ? comparison->mean_difference : 0, decimals);
    ms_format_fixed(margin, sizeof margin, isnan(comparison->margin) ? 0 : comparison->margin,
                    decimals);

    if (!winner)
        snprintf(sentence, sizeof sentence, "%sNo winner: %s.", prefix,
                 get_no_winner_reason(group));
    else if (!runner_up)
        snprintf(sentence, sizeof sentence,
                 "%s%s wins: no other solved every maze that has a route%s.", prefix, winner,
                 is_metric_missing(group) ? " and has this measure" : "");
    else if (comparison->mean_difference == 0)
        format_tie(group, comparison->winner, prefix, sentence);
    else if (isnan(comparison->margin))
        snprintf(sentence, sizeof sentence, "%s%s leads %s by %s %s; one maze cannot show noise.",
                 prefix, winner, runner_up, lead, group->metric->unit);
    else
        snprintf(sentence, sizeof sentence, "%s%s %s %s by %s ± %s %s: %s.", prefix, winner,
                 comparison->is_significant ? "beats" : "leads", runner_up, lead, margin,
                 group->metric->unit,
                 comparison->is_significant ? "more than noise" : "within noise");
    return ms_sanitize_text(text, MS_SENTENCE_SIZE, sentence);
}
