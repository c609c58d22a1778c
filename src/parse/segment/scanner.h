/* The line scanner of the segmenter: peeks at lines, classifies them, skips those outside grids,
 * and stores the state of consumed lines that later decisions use. */
#pragma once

#include "parse/segment/row_model.h"
#include "parse/segment/source_code.h"

/* Larger than any lookahead, and prime so that lines of equal length seldom collide. */
constexpr size_t MS_KIND_CACHE_SIZE = 61;

/* Consecutive empty lines of equal width, which may be rows of floor. */
struct ms_blank_run {
    uint64_t line_count;
    size_t packed_width, csv_width; /* see ms_get_blank_width() */
};

/* Zero-initialize, except for `input` and `options`. */
struct ms_scanner {
    struct ms_input *input;
    const struct ms_read_options *options;
    int32_t previous_width; /* of the previous grid: 0 before the first, INT32_MAX if unknown */
    size_t skip_cost;       /* weighted count of the lines skipped since the last row */

    /* The rows of the previous grid while more of them may follow; otherwise its width is 0. */
    struct ms_row_model previous_rows;

    struct ms_blank_run blank_run; /* directly above the next line */
    struct ms_source_state source;

    /* A direct-mapped cache, so that lookahead does not classify a line repeatedly. */
    struct {
        uint64_t key; /* 1 + the offset of the line in the input; 0 for an unused entry */
        enum ms_line_kind kind;
    } kind_cache[MS_KIND_CACHE_SIZE];
};

/* Peeks at the next line, or returns MS_END. Consumes byte-order marks, since concatenated files
 * may each have one. */
enum ms_status ms_scanner_peek(struct ms_scanner *scanner, struct ms_line *line,
                               struct ms_error *error);

/* Returns the kind of `line`, which starts `offset` bytes after the current input position. */
enum ms_line_kind ms_scanner_classify(struct ms_scanner *scanner, struct ms_line line,
                                      size_t offset);

/* Consumes `line`, which is the next line and is not a row. Fails with MS_OVER_LIMIT after too many
 * such lines, so that an endless stream without mazes terminates. */
enum ms_status ms_scanner_skip_line(struct ms_scanner *scanner, struct ms_line line,
                                    struct ms_error *error);

/* Consumes empty lines, and adds their number to *count. */
enum ms_status ms_scanner_skip_empty_lines(struct ms_scanner *scanner, uint64_t *count,
                                           struct ms_error *error);

/* Error recovery: consumes lines up to the next empty one. Returns MS_END if parsing cannot resume.
 */
enum ms_status ms_scanner_skip_block(struct ms_scanner *scanner, struct ms_error *error);

/* Returns the number of cells in the empty `line` as a row of floor with `separator` (0 for packed
 * characters), or 0 if it cannot be such a row. */
size_t ms_get_blank_width(struct ms_line line, char separator);
