#include "util/number_format.h"

#include <stdio.h>
#include <string.h>

char *ms_format_fixed(char *out, size_t size, double value, int decimals) {
    /* Print a scaled integer, which has no locale-dependent separator, and insert the period. */
    const int min_length = (value < 0) + 1 + decimals;
    for (int i = 0; i < decimals; i++)
        value *= 10;
    const size_t length = (size_t)snprintf(out, size, "%0*.0f", min_length, value);
    if (!decimals || length + 2 > size) return out;
    char *period = out + length - decimals;
    memmove(period + 1, period, (size_t)decimals + 1);
    *period = '.';
    return out;
}

char *ms_format_significant(char *out, size_t size, double value, int digits) {
    snprintf(out, size, "%.*g", digits, value);
    /* The locale's decimal separator may be several bytes long. */
    char *separator = out + strspn(out, "-0123456789");
    const char *fraction = separator + strcspn(separator, "0123456789e");
    if (fraction == separator) return out;
    memmove(separator + 1, fraction, strlen(fraction) + 1);
    *separator = '.';
    return out;
}
