#include "parse/segment/table_header.h"

#include "io/number.h"
#include "parse/tokenize/tokenizer.h"

/* Fewer numeric labels could be a row: 0, 1, 2, 3 may mean floor, wall, start and goal. */
constexpr size_t MIN_NUMERIC_LABELS = 5;
/* The minimum for labels that start at 0. The weight 0 is a wall, which is rarely the first value
 * of a grid. */
constexpr size_t MIN_ZERO_BASED_LABELS = 3;

struct column_label {
    struct ms_span prefix; /* the text before the trailing digits */
    /* The value of those digits, or the index of a single letter; otherwise negative. */
    int64_t ordinal;
};

static struct column_label parse_label(struct ms_span value) {
    struct column_label label = {ms_span_strip(value, "", "0123456789")};
    struct ms_span digits = ms_span_skip(value, label.prefix.size);
    if (!ms_consume_digits(&digits, &label.ordinal))
        label.ordinal = value.size == 1 ? *value.text - 'A' : -1;
    return label;
}

/* Returns the number of labels in `line`, after an optional corner field, or 0 unless they count up
 * from 0 or 1 with a common prefix. Sets *are_named if they start with a letter. */
static size_t count_labels(struct ms_line line, char separator, bool *are_named) {
    struct ms_field_iterator fields = ms_split_fields(line, separator);
    size_t count = 0;
    struct column_label first = {};
    for (struct ms_span value; ms_field_iterator_next(&fields, &value);) {
        const struct column_label label = parse_label(value);
        const size_t prefix_size = label.prefix.size;
        if (!count && label.ordinal != 0 && label.ordinal != 1) {
            const bool is_corner = fields.next && value.text - line.text < 2 && value.size != 1;
            if (is_corner) continue;
            return 0;
        }
        if (!count) first = label;
        const bool has_common_prefix = prefix_size == first.prefix.size &&
                                       memcmp(value.text, first.prefix.text, prefix_size) == 0;
        if (prefix_size < value.size && !has_common_prefix) return 0;
        if (label.ordinal != first.ordinal + (int64_t)count++) return 0;
        const bool starts_with_letter = prefix_size && ms_is_ascii_letter(*value.text);
        *are_named = starts_with_letter && (count > 2 || value.size > 1);
    }
    return count;
}

bool ms_detect_table_header(struct ms_input *input, const struct ms_read_options *options,
                            bool *has_index) {
    struct ms_line line;
    struct ms_error ignored;
    if (ms_input_peek_line(input, 0, &line, &ignored) != MS_OK) return false;
    const char separator = ms_detect_row_separator(line, options);
    bool are_named = false;
    const size_t count = separator ? count_labels(line, separator, &are_named) : 0;
    if (count < 2) return false;
    const bool has_corner = separator == ' ' ? *line.text == ' ' && count > 2
                                             : ms_count_fields(line, separator) > count;
    if (!has_corner && !are_named && count < MIN_NUMERIC_LABELS) return false;
    if (ms_input_peek_line(input, line.total_size, &line, &ignored) != MS_OK) return false;
    *has_index = ms_count_fields(line, separator) == count + 1 && *line.text != separator;
    if (*has_index || are_named) return true;
    return count >= MIN_NUMERIC_LABELS && !options->weights;
}

struct ms_first_row ms_analyze_first_row(struct ms_line line, char separator) {
    struct ms_first_row row = {};
    const bool is_zero_based = *ms_span_strip(ms_line_to_span(line), " \"", "").text == '0';
    row.has_column_indexes = count_labels(line, separator, &(bool){false}) >=
                             (is_zero_based ? MIN_ZERO_BASED_LABELS : MIN_NUMERIC_LABELS);
    int64_t numbers[2];
    if (ms_parse_integer_list(line, numbers, 2) == 2)
        row.pair = (struct ms_number_pair){numbers[0], numbers[1]};
    return row;
}

enum ms_status ms_check_first_weight_row(struct ms_first_row row,
                                         const struct ms_parse_result *result,
                                         struct ms_error *error) {
    const struct ms_pos size = {result->grid->rows, result->grid->cols};
    const bool may_be_size =
        size.row > 2 && ms_pair_matches_size(row.pair, (struct ms_pos){size.row - 1, size.col});
    const bool may_be_header = size.row > 1 && row.has_column_indexes;
    if ((!may_be_size && !may_be_header) || ms_metadata_declares_size(&result->metadata, size))
        return MS_OK;
    return ms_fail_at(
        error, ms_parse_result_get_location(result),
        "this line could be a row of weights or %s; give --input=tiles if it is a row, or else remove it",
        may_be_size ? "the size of the grid" : "a header of column numbers");
}
