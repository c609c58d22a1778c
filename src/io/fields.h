/* Splits a line into fields, either as CSV or at white space. */
#pragma once

#include "io/line.h"

struct ms_field_iterator {
    const char *next, *end; /* `next` is nullptr after the last field */
    char separator;
};

/* Returns the first of semicolon, tab and comma that occurs inside `line`, or 0. The comma is last
 * because files with decimal commas use semicolons as separators. */
char ms_detect_csv_separator(struct ms_line line);

/* Returns an iterator over the fields of `line`. Trailing empty fields are omitted. */
struct ms_field_iterator ms_split_fields(struct ms_line line, char separator);

/* Sets *field to the next field, without surrounding spaces and quotes. Returns false at the end.
 */
bool ms_field_iterator_next(struct ms_field_iterator *fields, struct ms_span *field);

size_t ms_count_fields(struct ms_line line, char separator);

/* Parses a line of at most `max_count` nonnegative integers, which may be bracketed or written as
 * 3x4. Returns their count, or 0 if the line contains anything else. */
size_t ms_parse_integer_list(struct ms_line line, int64_t *numbers, size_t max_count);
