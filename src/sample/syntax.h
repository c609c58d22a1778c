/* The interface between a sample format and the grid of one dialect. To support a dialect, define
 * its two functions and add a row to the table in infer.c. */
#pragma once

#include "io/output.h"
#include "parse/segment/block.h"
#include "sample/format.h"

/* The parser's result for a sample, and the sample's lines. */
struct ms_parsed_sample {
    const struct ms_parse_result *result;
    const struct ms_interpretation *interpretation;
    const struct ms_maze *maze;
    const struct ms_span *lines; /* without line endings; the first is line number 1 */
    size_t line_count;
};

struct ms_grid_syntax {
    const char *dialect;
    /* Sets the header, the trailer and the style of `format`. */
    enum ms_status (*infer)(struct ms_sample_format *format, const struct ms_parsed_sample *sample,
                            struct ms_error *error);
    /* Writes the grid of `maze`: the text between the header and the trailer. */
    void (*write)(struct ms_output *out, const struct ms_sample_format *format,
                  const struct ms_maze *maze);
};

/* Returns line `number`, or an empty span at the end of the last line if there is none. */
static inline struct ms_span ms_get_sample_line(const struct ms_parsed_sample *sample,
                                                uint64_t number) {
    if (number - 1 < sample->line_count) return sample->lines[number - 1];
    const struct ms_span last = sample->lines[sample->line_count - 1];
    return ms_span_skip(last, last.size);
}

static inline const char *ms_get_span_end(struct ms_span span) {
    return span.text + span.size;
}

static inline struct ms_span ms_make_span_between(const char *first, const char *end) {
    return (struct ms_span){first, (size_t)(end - first)};
}

/* Removes and returns the first `count` code points of *text, or all of it if it has fewer. */
static inline struct ms_span ms_consume_columns(struct ms_span *text, size_t count) {
    const char *first = text->text;
    for (; count && text->size; count--)
        ms_span_consume_code_point(text);
    return ms_make_span_between(first, text->text);
}

/* Sets the header and the trailer to the text before `first` and from `end` on. */
static inline void ms_set_grid_bounds(struct ms_sample_format *format, const char *first,
                                      const char *end) {
    format->header = ms_make_span_between(format->text, first);
    format->trailer = ms_make_span_between(end, format->text + format->size);
}

static inline void ms_write_span(struct ms_output *out, struct ms_span span) {
    if (span.size == 1)
        ms_write_char(out, *span.text);
    else if (span.size)
        ms_write_bytes(out, span.text, span.size);
}

/* Reports that no format can be inferred from the sample, with `reason` and the line number
 * `line`. */
#define ms_fail_inimitable(error, line, reason, ...)                                               \
    ms_fail_at(error, ((struct ms_source_location){line, (line) != 0}),                            \
               "cannot write mazes like this sample: " reason __VA_OPT__(, ) __VA_ARGS__)
