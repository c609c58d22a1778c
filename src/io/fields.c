#include "io/fields.h"

#include "io/number.h"

char ms_detect_csv_separator(struct ms_line line) {
    const struct ms_span inner = ms_span_strip(ms_line_to_span(line), " \t", " \t,;");
    for (const char *separator = ";\t,"; *separator; separator++)
        if (ms_span_contains(inner, *separator)) return *separator;
    return 0;
}

struct ms_field_iterator ms_split_fields(struct ms_line line, char separator) {
    const char trailing[] = {' ', '\t', ',', ';', separator, '\0'};
    const struct ms_span content =
        ms_span_strip(ms_line_to_span(line), separator == ' ' ? " \t" : "", trailing);
    return (struct ms_field_iterator){content.size ? content.text : nullptr,
                                      content.text + content.size, separator};
}

/* A space as `separator` also matches tabs. */
static bool is_separator(char c, char separator) {
    return c == separator || (separator == ' ' && c == '\t');
}

bool ms_field_iterator_next(struct ms_field_iterator *fields, struct ms_span *field) {
    const char *cursor = fields->next, *first = cursor;
    if (!cursor) return false;
    const char separator = fields->separator;
    for (bool is_quoted = false;
         cursor < fields->end && (is_quoted || !is_separator(*cursor, separator)); cursor++)
        is_quoted ^= *cursor == '"';
    *field = (struct ms_span){first, (size_t)(cursor - first)};
    if (field->size != 1) *field = ms_span_strip(*field, " ", " ");
    if (ms_span_is_quoted(*field))
        *field = ms_span_strip((struct ms_span){field->text + 1, field->size - 2}, " ", " ");
    fields->next = cursor < fields->end ? cursor + 1 : nullptr;
    if (separator != ' ' || !fields->next) return true;
    while (fields->next < fields->end && is_separator(*fields->next, separator))
        fields->next++;
    return true;
}

size_t ms_count_fields(struct ms_line line, char separator) {
    struct ms_field_iterator fields = ms_split_fields(line, separator);
    size_t count = 0;
    for (struct ms_span field; ms_field_iterator_next(&fields, &field);)
        count++;
    return count;
}

size_t ms_parse_integer_list(struct ms_line line, int64_t *numbers, size_t max_count) {
    constexpr size_t MAX_DIGITS = 9; /* so that each value fits in an int32_t */
    size_t count = 0;
    for (struct ms_span rest = ms_line_to_span(line); rest.size;) {
        const char first = *rest.text;
        if (!ms_is_digit(first)) {
            const bool is_times_sign =
                count == 1 && ms_is_byte_in_set(first, "xX") && rest.size > 1;
            if (!is_times_sign && !ms_is_byte_in_set(first, " \t,;|\"()[]")) return 0;
            rest = ms_span_skip(rest, 1);
            continue;
        }
        if (count == max_count) return 0;
        const size_t digit_count = ms_consume_digits(&rest, &numbers[count++]);
        if (digit_count > MAX_DIGITS || (digit_count > 1 && first == '0')) return 0;
        if (!rest.size || *rest.text != '.') continue;
        rest = ms_span_strip(ms_span_skip(rest, 1), "0", ""); /* accepts 3.0 */
        if (rest.size && ms_is_digit(*rest.text)) return 0;
    }
    return count;
}
