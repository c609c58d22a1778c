/* Context-free classification of one line of text. The ambiguous kinds are resolved from the
 * surrounding lines by parse/segment/row_detection.h. */
#pragma once

#include "io/fields.h"
#include <mazesolve/read.h>

enum ms_line_kind {
    MS_LINE_EMPTY,
    MS_LINE_ROW,
    MS_LINE_METADATA, /* a declaration with a keyword, or markup: never a row */
    MS_LINE_NUMBERS,  /* ambiguous: a size or positions, or a narrow row */
    MS_LINE_RULE,     /* ambiguous: a horizontal rule such as -----, or a row of one symbol */
    MS_LINE_TEXT,     /* ambiguous: free text, or a row with a label or a typo */
};

enum ms_line_kind ms_classify_line(struct ms_line line, const struct ms_read_options *options);

/* True for the kinds of line that contain words or markup. */
static inline bool ms_is_textual(enum ms_line_kind kind) {
    return kind == MS_LINE_METADATA || kind == MS_LINE_TEXT;
}

/* True if `line` is only a comment marker: an empty comment among metadata, but a row among rows.
 */
static inline bool ms_is_comment_marker(struct ms_line line) {
    return ms_span_is_in_list(ms_span_trim(ms_line_unquote(line)), "# % //");
}

/* True if `line` consists of exactly two nonnegative integers. */
static inline bool ms_is_number_pair(struct ms_line line) {
    return ms_parse_integer_list(line, (int64_t[2]){}, 2) == 2;
}
