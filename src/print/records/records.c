#include "print/records/records.h"

#include "grade/same_failure.h"

struct ms_row ms_make_result_row(const struct ms_result_set *record, struct ms_run_config config) {
    struct ms_row row = {record->maze_id, record->maze->rows, record->maze->cols,
                         record->results->algo, .config = config};
    ms_row_set_result(&row, record->results);
    return row;
}

/* The field is absent if `value` is NaN. */
static struct ms_record_field make_optional_real_field(const char *name, enum ms_field_type type,
                                                       double value) {
    return ms_include_field_if(!isnan(value),
                               (struct ms_record_field){name, {.real = value}, type});
}

static struct ms_record_field make_optional_text_field(const char *name, const char *text) {
    return ms_include_field_if(text, ms_make_text_field(name, text));
}

static struct ms_record_field make_log_field(const struct ms_result *result) {
    return ms_include_field_if(
        result->log,
        (struct ms_record_field){"log", {.text = result->log}, MS_FIELD_MULTILINE_TEXT});
}

static struct ms_record_field make_positions_field(const char *name, const struct ms_pos *positions,
                                                   size_t count) {
    return (struct ms_record_field){
        name, {.positions = positions}, MS_FIELD_POSITIONS, .position_count = (uint32_t)count};
}

struct ms_field_list ms_list_row_fields(const struct ms_row *row, bool is_timed) {
    const char *const *names = ms_column_names;
    const struct ms_counts *counts = &row->counts, shortest = ms_get_shortest_counts(row);
    return (struct ms_field_list){{
        ms_make_text_field(names[MS_COLUMN_MAZE], row->maze_id.name),
        ms_make_unsigned_field(names[MS_COLUMN_INDEX], row->maze_id.index),
        ms_make_count_field(names[MS_COLUMN_ROWS], row->rows),
        ms_make_count_field(names[MS_COLUMN_COLS], row->cols),
        ms_make_text_field(names[MS_COLUMN_ALGO], row->algo),
        ms_make_unsigned_field(names[MS_COLUMN_RUN], row->run),
        ms_make_text_field(names[MS_COLUMN_STATUS], ms_get_verdict_name(row->verdict)),
        ms_make_column_field(counts, MS_COLUMN_LENGTH),
        ms_make_column_field(counts, MS_COLUMN_STEPS),
        ms_make_column_field(counts, MS_COLUMN_BACKTRACKS),
        ms_make_column_field(counts, MS_COLUMN_VISITED),
        ms_make_column_field(counts, MS_COLUMN_TURNS),
        ms_make_column_field(counts, MS_COLUMN_STORED),
        ms_make_column_field(&shortest, MS_COLUMN_SHORTEST),
        ms_include_field_if(is_timed,
                            ms_make_count_field(names[MS_COLUMN_MICROSECONDS], row->microseconds)),
        ms_make_column_field(counts, MS_COLUMN_CRASHES),
        ms_make_column_field(counts, MS_COLUMN_TOTAL),
        make_optional_real_field(names[MS_COLUMN_SCORE], MS_FIELD_SCORE, row->score),
        ms_restrict_field(
            MS_SCOPE_JSON,
            make_optional_text_field("score_rules", isnan(row->score) ? nullptr : "mms 1.2.0")),
        ms_include_field_if(row->config.options,
                            ms_make_unsigned_field(names[MS_COLUMN_SEED], row->config.seed)),
        make_optional_text_field(names[MS_COLUMN_OPTIONS], row->config.options),
        ms_include_field_if(row->more != MS_MORE_UNKNOWN,
                            ms_make_boolean_field(names[MS_COLUMN_MORE], row->more == MS_MORE_YES)),
        make_optional_real_field(names[MS_COLUMN_COST], MS_FIELD_COST, row->cost),
    }};
}

struct ms_field_list ms_list_route_fields(const struct ms_result_set *record) {
    const struct ms_result *result = record->results;
    const struct ms_maze *maze = record->maze;
    return (struct ms_field_list){{
        ms_make_position_field("start", maze->start),
        ms_make_position_field("goal", result->goal),
        ms_make_text_field("moves", result->moves),
        ms_make_text_field("unit", maze->source.transform.has_pixel_cells ? "pixels" : "cells"),
        ms_include_field_if(*result->reason, ms_make_text_field("reason", result->reason)),
        make_log_field(result),
    }};
}

struct ms_field_list ms_list_event_fields(const struct ms_event *event) {
    return (struct ms_field_list){{
        ms_make_text_field("event", ms_get_event_name(event->kind)),
        ms_make_text_field("algo", event->algo),
        ms_make_unsigned_field("run", event->run),
        ms_make_count_field("step", event->steps),
        ms_make_position_field("at", event->cell),
        make_optional_text_field("text", event->text),
        ms_make_text_field("move", *event->move ? event->move : nullptr),
        ms_make_signed_field("stored", event->stored),
    }};
}

/* A route of `length` moves, of which `diagonal_count` are diagonal. */
static struct ms_record_field make_length_field(const char *name, int64_t length,
                                                int64_t diagonal_count) {
    struct ms_record_field field = ms_make_column_field(
        &(struct ms_counts){.length = length, .diagonals = diagonal_count}, MS_COLUMN_LENGTH);
    field.name = name;
    return field;
}

struct ms_field_list ms_list_answer_fields(struct ms_maze_id maze_id,
                                           const struct ms_route_validation *validation,
                                           bool has_name) {
    return (struct ms_field_list){{
        ms_make_unsigned_field("index", maze_id.index),
        ms_make_text_field("status", ms_get_answer_status_name(validation->status)),
        make_length_field("length", validation->length, validation->diagonals),
        make_length_field("shortest", validation->shortest, validation->shortest_diagonals),
        {"cost",
         {.real = validation->cost},
         isnan(validation->cost) ? MS_FIELD_NULL : MS_FIELD_COST},
        ms_make_text_field("reason", *validation->reason ? validation->reason : nullptr),
        ms_make_text_field(has_name ? "maze" : nullptr, maze_id.name),
    }};
}

struct ms_field_list ms_list_maze_fields(const struct ms_maze *maze) {
    return (struct ms_field_list){{
        ms_make_count_field("rows", maze->rows),
        ms_make_count_field("cols", maze->cols),
        ms_make_text_field("walls", maze->has_thin_walls ? "thin" : "tiles"),
        ms_make_position_field("start", maze->start),
        maze->goal_count == 1 ? ms_make_position_field("goal", maze->goals[0])
                              : make_positions_field("goal", maze->goals, maze->goal_count),
    }};
}

struct ms_field_list ms_list_maze_stats_fields(struct ms_maze_id maze_id,
                                               const struct ms_maze *maze,
                                               const struct ms_maze_stats *stats) {
    const bool has_endpoints = stats->has_endpoints;
    const struct ms_pos none = {MS_NO_COUNT, MS_NO_COUNT},
                        start = has_endpoints ? maze->start : none,
                        goal = has_endpoints ? maze->goals[0] : none;
    const size_t goal_count = has_endpoints ? maze->goal_count : 0;
    const struct ms_record_field dialect = ms_make_text_field("dialect", stats->dialect);
    return (struct ms_field_list){{
        ms_make_text_field("maze", maze_id.name),
        ms_restrict_field(MS_SCOPE_CSV, dialect),
        ms_make_unsigned_field("index", maze_id.index),
        ms_restrict_field(MS_SCOPE_JSON, dialect),
        ms_make_count_field("rows", maze->rows),
        ms_make_count_field("cols", maze->cols),
        ms_restrict_field(MS_SCOPE_CSV, ms_make_count_field("start_row", start.row)),
        ms_restrict_field(MS_SCOPE_CSV, ms_make_count_field("start_col", start.col)),
        ms_restrict_field(MS_SCOPE_CSV, ms_make_count_field("goal_row", goal.row)),
        ms_restrict_field(MS_SCOPE_CSV, ms_make_count_field("goal_col", goal.col)),
        ms_restrict_field(MS_SCOPE_CSV, ms_make_unsigned_field("goals", goal_count)),
        ms_restrict_field(MS_SCOPE_JSON, ms_make_position_field("start", start)),
        ms_restrict_field(MS_SCOPE_JSON, make_positions_field("goals", maze->goals, goal_count)),
        ms_make_count_field("open", stats->open_cells),
        ms_make_count_field("regions", stats->regions),
        ms_make_count_field("loops", stats->loops),
        ms_make_count_field("dead_ends", stats->dead_ends),
        ms_make_count_field("junctions", stats->junctions),
        ms_make_boolean_field("perfect", stats->perfect),
        ms_make_count_field("shortest", stats->shortest),
        {"legend", {.symbols = maze->source.symbol_grid}, MS_FIELD_LEGEND, MS_SCOPE_JSON},
        ms_restrict_field(
            MS_SCOPE_JSON,
            ms_make_text_field("start_from", has_endpoints ? stats->start_source : nullptr)),
        ms_restrict_field(
            MS_SCOPE_JSON,
            ms_make_text_field("goal_from", has_endpoints ? stats->goal_source : nullptr)),
    }};
}

struct ms_field_list ms_list_group_fields(const struct ms_group *group) {
    return (struct ms_field_list){{
        ms_make_text_field("maze", group->name),
        ms_make_count_field("rows", group->rows ? group->rows : MS_NO_COUNT),
        ms_make_count_field("cols", group->cols ? group->cols : MS_NO_COUNT),
        ms_make_unsigned_field("mazes", group->maze_count),
        ms_make_unsigned_field("solvable", group->solvable_count),
        ms_make_fixed_field("shortest", group->shortest, 1),
        ms_make_text_field("by", group->metric->name),
    }};
}

struct ms_field_list ms_list_series_fields(const struct ms_series *series) {
    return (struct ms_field_list){{
        ms_make_text_field("algo", series->algo),
        ms_make_unsigned_field("run", series->run),
        ms_make_unsigned_field("solved", series->solved),
        ms_make_unsigned_field("gave_up", series->gave_up),
        ms_make_fixed_field("mean", series->mean, 1),
        ms_make_fixed_field("margin", series->margin, 1),
        ms_make_fixed_field("median", series->median, 0),
        ms_make_fixed_field("p95", series->p95, 0),
        ms_make_fixed_field("max", series->max, 0),
        ms_make_fixed_field("over_shortest", series->ratio_to_shortest, 2),
        ms_make_fixed_field("stored", series->stored, 1),
    }};
}

struct ms_field_list ms_list_comparison_fields(const struct ms_paired_comparison *comparison) {
    const struct ms_series *winner = comparison->winner, *runner_up = comparison->runner_up;
    return (struct ms_field_list){{
        ms_make_unsigned_field("run", comparison->run),
        ms_make_text_field("winner", winner ? winner->algo : nullptr),
        ms_make_text_field("runner_up", runner_up ? runner_up->algo : nullptr),
        ms_make_fixed_field("lead", comparison->mean_difference, 2),
        ms_make_fixed_field("margin", comparison->margin, 2),
        ms_make_boolean_field("beyond_noise", comparison->is_significant),
    }};
}

/* The fields that a grade and a suite's result share, after the `title` field. */
static struct ms_field_list list_test_stats_fields(struct ms_record_field title,
                                                   struct ms_test_stats stats) {
    return (struct ms_field_list){{
        title,
        ms_make_text_field("status", stats.passed_count == stats.maze_count   ? "passed"
                                     : stats.passed_count < stats.tried_count ? "failed"
                                                                              : "not-tried"),
        ms_make_unsigned_field("mazes", stats.maze_count),
        ms_make_unsigned_field("mazes_tried", stats.tried_count),
        ms_make_unsigned_field("mazes_passed", stats.passed_count),
        ms_make_fixed_field("ratio", stats.ratio, 3),
        ms_make_fixed_field("second_ratio", stats.second_ratio, 3),
        ms_make_fixed_field("gain", stats.gain, 3),
    }};
}

struct ms_field_list ms_list_suite_fields(const char *suite_name, struct ms_test_stats stats) {
    return list_test_stats_fields(ms_make_text_field("trial", suite_name), stats);
}

struct ms_field_list ms_list_grade_fields(const struct ms_report *report,
                                          const struct ms_grade *grade) {
    const struct ms_failure *failure = ms_find_smallest_failure(report, grade, nullptr);
    struct ms_field_list list =
        list_test_stats_fields(ms_make_text_field("solver", grade->name), grade->stats);
    struct ms_record_field *end = list.items;
    while (end->name)
        end++;
    end[0] = ms_make_unsigned_field("trials_passed", grade->passed_suite_count);
    end[1] = ms_restrict_field(MS_SCOPE_CSV, ms_make_unsigned_field("trials", report->suite_count));
    end[2] = ms_restrict_field(
        MS_SCOPE_CSV, ms_make_text_field("reason", failure ? failure->result.reason : nullptr));
    return list;
}

struct ms_field_list ms_list_failure_fields(const struct ms_failure *failure) {
    const struct ms_result *result = &failure->result;
    const struct ms_record_field reason = ms_make_text_field("reason", result->reason);
    if (!failure->maze) return (struct ms_field_list){{reason, make_log_field(result)}};
    return (struct ms_field_list){{
        reason,
        make_log_field(result),
        ms_make_unsigned_field("run", result->run),
        ms_make_signed_field("steps", result->counts.steps),
        ms_make_position_field("stopped_at", result->end),
        ms_make_boolean_field("repeatable", failure->is_repeatable),
        ms_make_boolean_field("out_of_budget", failure->is_budget_exhausted),
        ms_make_text_field("from", failure->maze_id.name),
        make_optional_text_field("file", failure->file),
        ms_make_signed_field("floor", failure->floor_count),
    }};
}

const struct ms_failure *ms_find_smallest_failure(const struct ms_report *report,
                                                  const struct ms_grade *grade,
                                                  const struct ms_failure *similar_to) {
    const struct ms_failure *smallest = nullptr;
    for (size_t i = 0; i < report->suite_count; i++) {
        const struct ms_failure *failure = grade->suite_results[i].failure;
        if (!failure) continue;
        if (similar_to && !ms_is_same_failure(&failure->result, &similar_to->result)) continue;
        if (!smallest || failure->floor_count < smallest->floor_count) smallest = failure;
    }
    return smallest;
}
