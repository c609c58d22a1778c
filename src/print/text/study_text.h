/* A study's summary as tables and sentences, for the human-readable formats. The functions that
 * take a `text` buffer write a sanitized string to it and return it. */
#pragma once

#include "print/core/format.h"

constexpr size_t MS_STUDY_COLUMN_COUNT = 11;
constexpr int MS_TABLE_CELL_SIZE = MS_NAME_SIZE;   /* bytes for one table cell */
constexpr int MS_SENTENCE_SIZE = 3 * MS_NAME_SIZE; /* bytes for a sentence with two solver names */

/* Returns a table with a row for each series of `group`. Free it with ms_table_free(). */
struct ms_table ms_make_group_table(const struct ms_group *group);

/* Formats a title such as "prim 31x31". */
const char *ms_format_group_title(const struct ms_group *group, char text[MS_SENTENCE_SIZE]);

/* Formats a description such as "1000 mazes, shortest route 59.0". */
const char *ms_format_group_description(const struct ms_group *group, char text[MS_SENTENCE_SIZE]);

/* Formats a sentence with the better solver of `comparison`, and whether the difference is
 * statistically significant. */
const char *ms_format_comparison(const struct ms_group *group,
                                 const struct ms_paired_comparison *comparison,
                                 char text[MS_SENTENCE_SIZE]);

/* Prints the legend of the tables, in lines of at most 80 columns. */
void ms_print_study_legend(struct ms_output *out, const struct ms_metric *metric);
