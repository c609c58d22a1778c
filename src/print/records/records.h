/* The fields of each kind of record, in output order. */
#pragma once

#include "print/core/format.h"
#include "print/records/field.h"
#include "study/result_columns.h"

/* Returns the row for the first result of `record`. */
struct ms_row ms_make_result_row(const struct ms_result_set *record, struct ms_run_config config);

/* Returns the count in `column`. A length that includes diagonal moves is a real number. */
MS_INLINE struct ms_record_field ms_make_column_field(const struct ms_counts *counts,
                                                      enum ms_column column) {
    constexpr uint8_t DECIMALS = 8; /* as in MovingAI scenario files */
    return ms_count_has_diagonals(counts, column)
               ? ms_make_fixed_field(ms_column_names[column], ms_cost(counts), DECIMALS)
               : ms_make_count_field(ms_column_names[column], ms_get_column_count(counts, column));
}

/* One run of one solver. `microseconds` is absent unless `is_timed`. */
struct ms_field_list ms_list_row_fields(const struct ms_row *row, bool is_timed);

/* Returns the result fields that ms_list_row_fields() omits: the endpoints, moves and reason. */
struct ms_field_list ms_list_route_fields(const struct ms_result_set *record);

struct ms_field_list ms_list_event_fields(const struct ms_event *event);

/* A maze's size and endpoints, without its grid. */
struct ms_field_list ms_list_maze_fields(const struct ms_maze *maze);

struct ms_field_list ms_list_maze_stats_fields(struct ms_maze_id maze_id,
                                               const struct ms_maze *maze,
                                               const struct ms_maze_stats *stats);

/* The result of validating one answer. `maze` is absent unless `has_name`. */
struct ms_field_list ms_list_answer_fields(struct ms_maze_id maze_id,
                                           const struct ms_route_validation *validation,
                                           bool has_name);

/* The records of a study. */
struct ms_field_list ms_list_group_fields(const struct ms_group *group);
struct ms_field_list ms_list_series_fields(const struct ms_series *series);
struct ms_field_list ms_list_comparison_fields(const struct ms_paired_comparison *comparison);

/* The records of a grading report. */
struct ms_field_list ms_list_grade_fields(const struct ms_report *report,
                                          const struct ms_grade *grade);
struct ms_field_list ms_list_suite_fields(const char *suite_name, struct ms_test_stats stats);
struct ms_field_list ms_list_failure_fields(const struct ms_failure *failure);

/* Returns the failure of `grade` that has the fewest reachable cells, or nullptr if there is none.
 * Unless `similar_to` is nullptr, only failures with the same cause as that one count. */
const struct ms_failure *ms_find_smallest_failure(const struct ms_report *report,
                                                  const struct ms_grade *grade,
                                                  const struct ms_failure *similar_to);
