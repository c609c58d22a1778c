/* Formats numbers as text. The decimal separator is a period in every locale. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Bytes for a number below 10^30 with up to 15 decimals, or for any number in "%g" notation. */
constexpr size_t MS_NUMBER_TEXT_SIZE = 48;

/* Writes the digits of `value`, at most 20, without a terminator. Returns the end of the text. */
static inline char *ms_format_unsigned(char *out, uint64_t value) {
    if (value < 100) { /* the common case in rows of small mazes */
        const unsigned tens = (unsigned)value / 10;
        if (tens) *out++ = (char)('0' + tens);
        *out++ = (char)('0' + value - 10 * tens);
        return out;
    }
    char *end = out + 1;
    for (uint64_t remaining = value; remaining >= 10; remaining /= 10)
        end++;
    for (char *digit = end; digit > out; value /= 10)
        *--digit = (char)('0' + value % 10);
    return end;
}

/* The next two write at most `size` bytes to `out`, including the terminator, and return `out`. */

/* Formats `value` with exactly `decimals` digits after the period, like "%.*f". */
char *ms_format_fixed(char *out, size_t size, double value, int decimals);

/* Formats `value` with at most `digits` significant digits, like "%.*g". */
char *ms_format_significant(char *out, size_t size, double value, int digits);
