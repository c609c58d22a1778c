#include "parse/classify/line_kind.h"

#include "io/number.h"
#include "parse/classify/metadata_parser.h"
#include "parse/interpret/conventions.h"
#include "parse/tokenize/tokenizer.h"

static bool is_maze_symbol(const void *options, uint32_t letter) {
    return ms_is_maze_symbol(letter, options);
}

static bool is_horizontal_rule(struct ms_span text) {
    return text.size >= 3 && ms_is_byte_in_set(*text.text, "-=~_*") &&
           memcmp(text.text, text.text + 1, text.size - 1) == 0;
}

/* True for a code fence, a closing bracket, a comment delimiter, or a size such as 10x12 with
 * trailing text. */
static bool is_markup(struct ms_span text) {
    int64_t side;
    if (text.size >= 3 && memcmp(text.text, "```", 3) == 0) return true;
    if (ms_span_is_in_list(text, "] } /* */")) return true;
    if (!ms_consume_digits(&text, &side) || side < 2) return false;
    if (!text.size || *text.text != 'x') return false;
    text = ms_span_skip(text, 1);
    return ms_consume_digits(&text, &side) && side > 1 && !ms_span_contains(text, '0');
}

/* True if the fields of `line` are weights, which include words such as "inf". */
static bool is_weight_row(struct ms_line line, const struct ms_read_options *options) {
    constexpr size_t SAMPLE_SIZE = 64; /* bounds the time for a long row */
    struct ms_field_iterator fields = ms_split_fields(line, ms_detect_row_separator(line, options));
    size_t count = 0;
    for (struct ms_span value;
         fields.separator && count < SAMPLE_SIZE && ms_field_iterator_next(&fields, &value);
         count++)
        if (!ms_is_numeric_value(value, options) && !(count && value.size == 1)) return false;
    return count > 1;
}

static bool starts_with_packed_digits(struct ms_line line) {
    constexpr size_t MIN_DIGIT_COUNT = 32; /* longer than any number */
    struct ms_span prefix = {line.text, MS_MIN(line.size, MIN_DIGIT_COUNT)};
    return ms_consume_digits(&prefix, &(int64_t){0}) == MIN_DIGIT_COUNT;
}

/* True if the `count` `numbers` are one number or whole pairs, each at most MS_MAX_SIDE. Several
 * pairs of only 0 and 1 are a row, not metadata. */
static bool could_be_metadata(const int64_t *numbers, size_t count) {
    int64_t max_value = 0;
    for (size_t i = 0; i < count; i++)
        max_value = MS_MAX(max_value, numbers[i]);
    if (count > 2 && (count % 2 || max_value <= 1)) return false;
    return max_value <= MS_MAX_SIDE;
}

enum ms_line_kind ms_classify_line(struct ms_line line, const struct ms_read_options *options) {
    if (ms_line_is_empty(line)) return MS_LINE_EMPTY;
    if (starts_with_packed_digits(line)) return MS_LINE_ROW;
    if (ms_is_item_number(line)) return MS_LINE_METADATA;
    /* Excludes the case count, which is on a separate line. */
    int64_t numbers[MS_MAX_UNLABELED_NUMBERS - 1];
    const size_t count = ms_parse_integer_list(line, numbers, MS_COUNT(numbers));
    if (count) return could_be_metadata(numbers, count) ? MS_LINE_NUMBERS : MS_LINE_ROW;
    const struct ms_span text = ms_span_trim(ms_line_unquote(line));
    if (is_horizontal_rule(text)) return MS_LINE_RULE;
    if (is_markup(text) || ms_is_triple_quote(line)) return MS_LINE_METADATA;
    if ((options->weights && is_weight_row(line, options)) ||
        !ms_has_word(text, is_maze_symbol, options))
        return MS_LINE_ROW;
    return ms_parse_metadata_line(&(struct ms_metadata){}, line, 1) ? MS_LINE_METADATA
                                                                    : MS_LINE_TEXT;
}
