/* Number parsing. strtod() is avoided because its decimal point depends on the host program's
 * locale. */
#pragma once

#include "io/span.h"

/* Every integer with this many decimal digits fits in an int64_t. */
constexpr int MS_MAX_DIGITS = 18;

/* Consumes the leading digits of `span` into *value, and returns their count. With more than
 * MS_MAX_DIGITS digits, *value is INT64_MAX. */
static inline size_t ms_consume_digits(struct ms_span *span, int64_t *value) {
    size_t count = 0;
    for (*value = 0; count < span->size && ms_is_digit(span->text[count]); count++)
        *value = count < MS_MAX_DIGITS ? 10 * *value + (span->text[count] - '0') : INT64_MAX;
    *span = ms_span_skip(*span, count);
    return count;
}

struct ms_number {
    double value;
    bool is_integer; /* the value is an integer that `integer` holds exactly */
    int64_t integer;
    size_t decimal_count; /* digits after the point */
};

/* Parses `span` as exactly one number, such as -3, 2.5, 2,5, 1e3 or 0x0C, or returns false. */
bool ms_parse_number(struct ms_span span, struct ms_number *number);

/* Consumes up to `max_count` decimal numbers, without decimal commas, as long as each is followed
 * by `separator` and more text. Returns their count. The buffer must be padded after `span`. */
size_t ms_consume_numbers(struct ms_span *span, char separator, double *values, size_t max_count);

/* Returns the value of the hexadecimal digit `c`, or -1 if it is not one. */
static inline int ms_parse_hex_digit(char c) {
    const int letter = c | 0x20;
    return ms_is_digit(c) ? c - '0' : letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : -1;
}
