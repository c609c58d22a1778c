#include "io/number.h"

#include "util/compiler.h"
#include <math.h>
#include <stdlib.h>

MS_INLINE bool consume_one_of(struct ms_span *span, const char *bytes) {
    const bool found = span->size && ms_is_byte_in_set(*span->text, bytes);
    *span = ms_span_skip(*span, found);
    return found;
}

static bool parse_hex(struct ms_span digits, struct ms_number *number) {
    constexpr size_t MAX_HEX_DIGITS = 15; /* so that the value fits in an int64_t */
    *number = (struct ms_number){.is_integer = true};
    for (size_t i = 0; i < digits.size; i++) {
        if (i == MAX_HEX_DIGITS || ms_parse_hex_digit(digits.text[i]) < 0) return false;
        number->integer = 16 * number->integer + ms_parse_hex_digit(digits.text[i]);
    }
    number->value = (double)number->integer;
    return true;
}

/* The number `digits` * 10^`exponent`. */
struct decimal {
    int64_t digits, exponent;
    bool is_rounded;
};

/* Appends the leading digits of `span` to `decimal` as fraction digits, and returns their count. */
MS_INLINE size_t consume_fraction(struct ms_span *span, struct decimal *decimal) {
    constexpr int64_t PRECISION_LIMIT = (int64_t)1e17; /* has MS_MAX_DIGITS digits */
    size_t count = 0;
    for (; count < span->size && ms_is_digit(span->text[count]); count++) {
        decimal->is_rounded |= decimal->digits >= PRECISION_LIMIT && span->text[count] != '0';
        if (decimal->digits >= PRECISION_LIMIT) continue;
        decimal->digits = 10 * decimal->digits + (span->text[count] - '0');
        decimal->exponent--;
    }
    *span = ms_span_skip(*span, count);
    return count;
}

MS_INLINE bool consume_exponent(struct ms_span *span, struct decimal *decimal) {
    constexpr int64_t MAX_EXPONENT = 400; /* exceeds the exponent range of a double */
    const bool is_negative = span->size && *span->text == '-';
    int64_t exponent;
    consume_one_of(span, "+-");
    if (!ms_consume_digits(span, &exponent)) return false;
    decimal->exponent += MS_MIN(exponent, MAX_EXPONENT) * (is_negative ? -1 : 1);
    return true;
}

MS_INLINE bool consume_decimal(struct ms_span *span, const char *decimal_points,
                               struct decimal *decimal, size_t *decimal_count) {
    const bool is_negative = span->size && *span->text == '-';
    consume_one_of(span, "+-");
    const size_t integer_digit_count = ms_consume_digits(span, &decimal->digits);
    *decimal_count = consume_one_of(span, decimal_points) ? consume_fraction(span, decimal) : 0;
    if (is_negative) decimal->digits = -decimal->digits;
    if (integer_digit_count + *decimal_count == 0 || integer_digit_count > MS_MAX_DIGITS)
        return false;
    return !consume_one_of(span, "eE") || consume_exponent(span, decimal);
}

MS_INLINE double convert_to_double(struct decimal decimal) {
    static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,
                                           1e7,  1e8,  1e9,  1e10, 1e11, 1e12, 1e13,
                                           1e14, 1e15, 1e16, 1e17, 1e18, 1e19};
    const uint64_t scale = (uint64_t)-decimal.exponent;
    return (double)decimal.digits / (scale < MS_COUNT(powers_of_ten)
                                         ? powers_of_ten[scale]
                                         : pow(10, (double)-decimal.exponent));
}

/* The fast path of consume_decimal(), for a short number without a sign or an exponent. */
MS_INLINE bool consume_simple_decimal(struct ms_span *span, struct decimal *decimal) {
    const char *cursor = span->text, *point = nullptr;
    uint64_t digits = 0;
    for (; ms_is_digit(*cursor) || (*cursor == '.' && !point); cursor++) {
        if (*cursor == '.')
            point = cursor;
        else
            digits = 10 * digits + (uint64_t)(*cursor - '0');
    }
    const size_t size = (size_t)(cursor - span->text);
    if (size > MS_MIN(span->size, (size_t)MS_MAX_DIGITS) || size <= (point != nullptr) ||
        (*cursor | 0x20) == 'e')
        return false;
    *decimal = (struct decimal){(int64_t)digits, point ? point + 1 - cursor : 0};
    *span = ms_span_skip(*span, size);
    return true;
}

size_t ms_consume_numbers(struct ms_span *span, char separator, double *values, size_t max_count) {
    struct ms_span rest = *span, unconsumed = rest;
    size_t count = 0;
    for (size_t decimal_count; count < max_count; count++, unconsumed = rest) {
        struct decimal decimal = {};
        const bool is_number = consume_simple_decimal(&rest, &decimal) ||
                               consume_decimal(&rest, ".", &decimal, &decimal_count);
        if (!is_number || rest.size < 2 || *rest.text != separator) break;
        rest = ms_span_skip(rest, 1);
        while (rest.size > 1 && *rest.text == ' ')
            rest = ms_span_skip(rest, 1);
        values[count] = convert_to_double(decimal);
    }
    *span = unconsumed;
    return count;
}

bool ms_parse_number(struct ms_span span, struct ms_number *number) {
    if (span.size > 2 && strncasecmp(span.text, "0x", 2) == 0)
        return parse_hex(ms_span_skip(span, 2), number);
    struct decimal decimal = {};
    if (!consume_decimal(&span, ".,", &decimal, &number->decimal_count) || span.size) return false;
    number->value = decimal.digits ? convert_to_double(decimal) : 0;
    for (; decimal.exponent < 0 && decimal.digits % 10 == 0; decimal.exponent++)
        decimal.digits /= 10;
    for (; decimal.exponent > 0 && llabs(decimal.digits) < INT64_MAX / 10; decimal.exponent--)
        decimal.digits *= 10;
    number->is_integer = !decimal.exponent && !decimal.is_rounded;
    number->integer = decimal.digits;
    if (number->is_integer) number->value = (double)decimal.digits;
    return true;
}
