/* Reads the lines of a matrix or drawing as rows of one-byte symbols. An ASCII character is its own
 * symbol; other characters and longer values are numbered from 128. */
#pragma once

#include "io/span.h"

constexpr size_t MS_BYTE_SYMBOL_COUNT = 256;

struct ms_symbol_table {
    uint32_t keys[127]; /* code points or hashes; any further keys share the last symbol */
    size_t count;
};

struct ms_row_format {
    size_t cols;
    size_t pitch;        /* characters per cell; 0 for separated values, as in CSV or a list */
    size_t indent;       /* spaces before the first cell */
    bool ignores_suffix; /* a line may continue after its last cell */
};

uint8_t ms_intern_code_point(struct ms_symbol_table *table, uint32_t code_point);

/* Returns the symbol of one separated value, such as 1, -1 or 1.0. */
uint8_t ms_intern_value(struct ms_symbol_table *table, struct ms_span value);

/* Returns the code point of `symbol`, or a larger number if it is a longer value. */
static inline uint32_t ms_get_code_point(const struct ms_symbol_table *table, uint8_t symbol) {
    return symbol < 0x80                   ? symbol
           : symbol - 0x80U < table->count ? table->keys[symbol - 0x80]
                                           : ~0U;
}

/* Writes the `format->cols` symbols of `line` to `symbols`, padded with spaces. Returns the number
 * before the padding, or SIZE_MAX if `line` does not have that format. */
size_t ms_read_symbol_row(struct ms_span line, const struct ms_row_format *format,
                          struct ms_symbol_table *table, uint8_t *symbols);
