/* Validation and classification of a line of text. */
#pragma once

#include "io/input.h"
#include "io/span.h"

static inline struct ms_span ms_line_to_span(struct ms_line line) {
    return (struct ms_span){line.text, line.size};
}

static inline struct ms_line ms_span_to_line(struct ms_span span) {
    return (struct ms_line){span.text, span.size, span.size};
}

/* Fails at the first NUL or invalid UTF-8 byte in `line`. The error is located at `line_number`. */
enum ms_status ms_line_validate_utf8(struct ms_line line, uint64_t line_number,
                                     struct ms_error *error);

/* If `line`, the next line of `input`, starts with a UTF-8 byte order mark, consumes the mark and
 * returns true. */
bool ms_skip_bom(struct ms_input *input, struct ms_line line);

/* Finds the first nonempty line at least *skip bytes ahead, and advances *skip past it. Returns
 * false after several empty lines, or on a read error, which the next read reports. */
bool ms_peek_nonempty_line(struct ms_input *input, size_t *skip, struct ms_line *line);

/* The 1-based column of `position` in `line`, counted in code points. */
uint64_t ms_line_get_column(struct ms_line line, const char *position);

/* Whether `line` has only the delimiter of a multiline string in Python. */
static inline bool ms_is_triple_quote(struct ms_line line) {
    return line.size >= 3 && ms_span_is_in_list(ms_span_trim(ms_line_to_span(line)), "\"\"\" '''");
}

/* Whether `line` has only white space, or the separators and quotes of an empty spreadsheet row. */
bool ms_line_is_empty(struct ms_line line);

/* Returns `line` without the surrounding quotes and trailing separators that it has as a
 * spreadsheet cell or a list element. */
struct ms_span ms_line_unquote(struct ms_line line);

/* Whether `text` contains a natural-language word: a run of at least three bytes of mostly distinct
 * letters, not all of which are maze symbols according to `is_symbol`. */
bool ms_has_word(struct ms_span text, bool (*is_symbol)(const void *context, uint32_t letter),
                 const void *context);
