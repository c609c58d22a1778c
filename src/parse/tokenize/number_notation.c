#include "parse/tokenize/number_notation.h"

#include "io/decimal_mark.h"

/* Bounds the input that detection buffers and scans. */
constexpr size_t MAX_SAMPLE_SIZE = 1 << 16;
/* An error message quotes at most this many bytes of a value. */
constexpr size_t MAX_QUOTED_SIZE = 24;

static enum ms_status report_ambiguous_number(struct ms_span text,
                                              struct ms_source_location location,
                                              struct ms_error *error) {
    return ms_fail_at(
        error, location,
        "'%.*s' could have a thousands separator or a decimal mark; save the numbers without thousands separators, or with other than three decimals",
        (int)MS_MIN(text.size, MAX_QUOTED_SIZE), text.text);
}

static char get_mark(enum ms_decimal_evidence evidence) {
    return (char)(evidence == MS_DECIMAL_POINT ? '.' : evidence == MS_DECIMAL_COMMA ? ',' : 0);
}

static bool may_have_marks(struct ms_span row, char separator) {
    return ms_span_contains(row, '.') || ms_span_contains(row, separator == ',' ? '"' : ',');
}

enum ms_status ms_detect_decimal_mark(struct ms_input *input, struct ms_grid_builder *grid,
                                      struct ms_error *error) {
    bool has_ambiguous_value = false, has_unmarked_value = false;
    struct ms_error ambiguity = {}, ignored; /* the next read reports a failure again */
    struct ms_line line;
    for (size_t offset = 0, index = 0;
         offset < MAX_SAMPLE_SIZE && ms_input_peek_line(input, offset, &line, &ignored) == MS_OK &&
         !ms_line_is_empty(line);
         offset += line.total_size, index++) {
        if (!may_have_marks(ms_line_to_span(line), grid->separator)) {
            has_unmarked_value = true;
            continue;
        }
        struct ms_field_iterator fields = ms_split_fields(line, grid->separator);
        for (struct ms_span value; ms_field_iterator_next(&fields, &value);) {
            const enum ms_decimal_evidence evidence = ms_get_decimal_evidence(value);
            if ((grid->decimal_mark = get_mark(evidence))) return MS_OK;
            has_unmarked_value |= evidence == MS_DECIMAL_NO_EVIDENCE;
            if (evidence != MS_DECIMAL_AMBIGUOUS || has_ambiguous_value) continue;
            has_ambiguous_value = true;
            const struct ms_source_location location = {input->line + index,
                                                        ms_line_get_column(line, value.text)};
            ambiguity.status = report_ambiguous_number(value, location, &ambiguity);
        }
    }
    /* Semicolons are the separator of locales in which a point groups thousands. */
    if (!has_ambiguous_value || !has_unmarked_value || grid->separator != ';') return MS_OK;
    *error = ambiguity;
    return error->status;
}

enum ms_status ms_apply_decimal_mark(struct ms_grid_builder *grid, struct ms_span text,
                                     struct ms_source_location location, double *weight,
                                     struct ms_error *error) {
    if (!ms_span_contains(text, grid->decimal_mark == ',' ? '.' : ',')) return MS_OK;
    if (!grid->decimal_mark)
        grid->decimal_mark =
            (char)(grid->weights.has_fractions ? '.' : get_mark(ms_get_decimal_evidence(text)));
    if (!grid->decimal_mark) return report_ambiguous_number(text, location, error);
    if (ms_parse_grouped_number(text, grid->decimal_mark, weight) ||
        ms_get_decimal_evidence(text) == MS_DECIMAL_NO_EVIDENCE)
        return MS_OK;
    return ms_fail_at(error, location,
                      "'%.*s' does not have the decimal mark '%c' of the other numbers",
                      (int)MS_MIN(text.size, MAX_QUOTED_SIZE), text.text, grid->decimal_mark);
}
