#include "io/decimal_mark.h"

#include "io/number.h"

constexpr size_t GROUP_SIZE = 3;

/* Consumes a thousands separator: `other_mark`, an apostrophe or a space of any width. It must
 * equal *separator unless that is 0, and is stored there. */
static bool consume_group_separator(struct ms_span *text, char other_mark, uint32_t *separator) {
    struct ms_span rest = *text;
    const uint32_t character = rest.size ? ms_span_consume_code_point(&rest) : 0;
    if (*separator && character != *separator) return false;
    if (character != (uint32_t)other_mark &&
        !(character && ms_is_code_point_in_set(character, " '\u2019\u00A0\u202F")))
        return false;
    *text = rest;
    *separator = character;
    return true;
}

bool ms_parse_grouped_number(struct ms_span text, char mark, double *value) {
    constexpr size_t MAX_GROUPED_SIZE = 64; /* longer than any grouped number with valid digits */
    const char other_mark = mark == '.' ? ',' : '.';
    char ungrouped[MAX_GROUPED_SIZE];
    struct ms_span rest = ms_span_strip(text, "+-", "");
    int64_t leading_group, group;
    const size_t digit_count = ms_consume_digits(&rest, &leading_group);
    if (leading_group && digit_count <= GROUP_SIZE && text.size <= sizeof ungrouped) {
        size_t size = text.size - rest.size;
        memcpy(ungrouped, text.text, size);
        for (uint32_t separator = 0; consume_group_separator(&rest, other_mark, &separator);
             size += GROUP_SIZE) {
            if (ms_consume_digits(&rest, &group) != GROUP_SIZE) return false;
            memcpy(ungrouped + size, rest.text - GROUP_SIZE, GROUP_SIZE);
        }
        memcpy(ungrouped + size, rest.text, rest.size);
        text = (struct ms_span){ungrouped, size + rest.size};
    }
    struct ms_number number;
    if (ms_span_contains(text, other_mark) || !ms_parse_number(text, &number)) return false;
    *value = number.value;
    return true;
}

enum ms_decimal_evidence ms_get_decimal_evidence(struct ms_span text) {
    if (!ms_span_contains(text, '.') && !ms_span_contains(text, ',')) return MS_DECIMAL_NO_EVIDENCE;
    double value;
    const bool allows_point = ms_parse_grouped_number(text, '.', &value);
    if (ms_parse_grouped_number(text, ',', &value))
        return allows_point ? MS_DECIMAL_AMBIGUOUS : MS_DECIMAL_COMMA;
    return allows_point ? MS_DECIMAL_POINT : MS_DECIMAL_NO_EVIDENCE;
}
