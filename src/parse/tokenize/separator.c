/* Detects the separator between the values of a row. A space may be a separator or floor. */
#include "parse/tokenize/tokenizer.h"

/* Limits the time spent on a long line. */
constexpr size_t MAX_SAMPLED_FIELDS = 64;
/* If this many leading fields are all numbers, the rest need not be examined. */
constexpr size_t MIN_CONCLUSIVE_NUMBERS = 6;

int ms_parse_separator_option(const char *option) {
    if (!option) return -1;
    const struct ms_span name = ms_make_span(option);
    if (ms_span_equals_ignore_case(name, "none")) return 0;
    if (ms_span_equals_ignore_case(name, "space")) return ' ';
    if (ms_span_equals_ignore_case(name, "tab")) return '\t';
    return name.size == 1 && (signed char)*option > 0 ? *option : -1;
}

/* True if `separator` splits `line` into several fields, of which at least a third are numbers. */
static bool separates_numbers(struct ms_line line, char separator,
                              const struct ms_read_options *options) {
    struct ms_field_iterator fields = ms_split_fields(line, separator);
    size_t count = 0, number_count = 0;
    for (struct ms_span value;
         count < MAX_SAMPLED_FIELDS && ms_field_iterator_next(&fields, &value); count++) {
        number_count += ms_is_numeric_value(value, options);
        if (number_count == count + 1 && number_count == MIN_CONCLUSIVE_NUMBERS) return true;
    }
    return count > 1 && 3 * number_count >= count;
}

/* True if `line` is ASCII art with walls of 0 or 1: it has one distinct digit, in runs whose
 * lengths or distances differ, as in "1 11111" and "0   0 0". */
static bool is_drawing_with_digit_walls(struct ms_line line) {
    const struct ms_span text = ms_span_trim(ms_line_to_span(line));
    char digit = 0;
    size_t run_length = 0, first_length = 0, first_distance = 0, previous_end = 0, run_count = 0;
    bool is_irregular = false;
    for (size_t i = 0; i <= text.size; i++) {
        const char c = (char)(i < text.size ? text.text[i] : ' ');
        if (ms_is_digit(c) && !digit) digit = c;
        if (ms_is_digit(c) ? c != digit : ms_is_byte_in_set(c, "-.\"'")) return false;
        if (c != ' ') run_length++;
        if (c != ' ' || !run_length) continue;
        if (run_count == 0) first_length = run_length;
        if (run_count == 1) first_distance = i - previous_end;
        is_irregular |=
            run_length != first_length || (run_count && i - previous_end != first_distance);
        previous_end = i;
        run_length = 0;
        run_count++;
    }
    const bool is_wall_with_gap = first_length > 1 && run_count == 2;
    return (digit == '0' || digit == '1') && (is_irregular || is_wall_with_gap);
}

/* True if `line` has a space-separated field such as "NaN". */
static bool has_word_field(struct ms_line line) {
    struct ms_field_iterator fields = ms_split_fields(line, ' ');
    for (struct ms_span value; ms_field_iterator_next(&fields, &value);)
        if (value.size > 2 && !ms_is_digit(*value.text) && !ms_is_digit(value.text[value.size - 1]))
            return true;
    return false;
}

char ms_detect_row_separator(struct ms_line line, const struct ms_read_options *options) {
    const int requested = ms_parse_separator_option(options->separator);
    /* Space-separated characters are tokenized as a packed row, so that a space can be a cell. The
     * interpreter removes every second column later. */
    if (requested >= 0 && requested != ' ') return (char)requested;
    const char separator = ms_detect_csv_separator(line);
    if (separator && requested < 0) return separator;
    const struct ms_span trimmed = ms_span_strip(ms_line_to_span(line), " \t", " \t,;");
    if (ms_span_contains(trimmed, '|') && separates_numbers(line, '|', options)) return '|';
    if (!ms_span_contains(trimmed, ' ')) return 0;
    const bool has_quoted_fields = trimmed.size > 4 && memcmp(trimmed.text + 2, "\" \"", 3) == 0;
    if (has_quoted_fields) return ' ';
    const bool is_packed =
        !options->weights && is_drawing_with_digit_walls(line) && !has_word_field(line);
    return !is_packed && separates_numbers(line, ' ', options) ? ' ' : 0;
}
