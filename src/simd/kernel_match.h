/* The kernels that parse text into bit masks. */
#pragma once

#include "simd/vector.h"

/* The result of matching 64 symbols, with one bit for each. */
struct match_masks {
    uint64_t second;    /* equals the second symbol */
    uint64_t known;     /* equals either symbol */
    uint64_t separated; /* followed by the separator, if there is one */
};

MS_INLINE struct match_masks match_word(const char *text, char first, char second, char separator) {
    struct match_masks masks = {0, 0, ms_bool_to_mask(!separator)};
    for (size_t i = 0; i < 64; i += VECTOR_BYTES) {
        byte_vector symbols = (byte_vector)load_vector(text + i);
        if (separator) {
            u16_vector low = (u16_vector)load_vector(text + 2 * i),
                       high = (u16_vector)load_vector(text + 2 * i + VECTOR_BYTES);
            symbols = pack_low_bytes(low, high);
            masks.separated |=
                pack_byte_mask((byte_vector)(pack_low_bytes(low >> 8, high >> 8) == separator))
                << i;
        }
        masks.second |= pack_byte_mask((byte_vector)(symbols == second)) << i;
        masks.known |= pack_byte_mask((byte_vector)((symbols == first) | (symbols == second))) << i;
    }
    return masks;
}

static uint64_t match_symbols(const char *text, const struct ms_row_pattern *pattern,
                              uint64_t *bits) {
    struct match_masks masks =
        match_word(text, pattern->symbols[0], pattern->symbols[1], pattern->separator);
    *bits = masks.second;
    return masks.known & masks.separated;
}

MS_INLINE size_t match_rows_inline(char separator, const char *text, size_t row_count,
                                   const struct ms_row_pattern *pattern, uint64_t *bits,
                                   size_t stride) {
    const char first = pattern->symbols[0], second = pattern->symbols[1];
    const size_t row_size = ms_get_pattern_size(pattern), word_size = separator ? 128 : 64;
    const size_t ending_offset = row_size - pattern->ending_size,
                 last_word = (pattern->count - 1) / 64;
    const uint64_t last_word_mask = ms_make_low_mask(pattern->count - 64 * last_word);
    const uint64_t ending_mask = ms_make_low_mask(8 * pattern->ending_size);
    uint64_t ending;
    memcpy(&ending, pattern->ending, sizeof ending);

    for (size_t row = 0; row < row_count; row++, text += row_size, bits += stride) {
        uint64_t actual_ending, valid_mask = ~(uint64_t)0;
        memcpy(&actual_ending, text + ending_offset, sizeof actual_ending);
        if ((actual_ending ^ ending) & ending_mask) return row;
        for (size_t word = 0; word < last_word; word++) {
            struct match_masks masks =
                match_word(text + word * word_size, first, second, separator);
            bits[word] = masks.second;
            valid_mask &= masks.known & masks.separated;
        }
        struct match_masks masks =
            match_word(text + last_word * word_size, first, second, separator);
        bits[last_word] = masks.second & last_word_mask;
        if (~valid_mask | (~masks.known & last_word_mask) |
            (~masks.separated & last_word_mask >> 1))
            return row;
    }
    return row_count;
}

static size_t match_rows(const char *text, size_t row_count, const struct ms_row_pattern *pattern,
                         uint64_t *bits, size_t stride) {
    if (pattern->separator)
        return match_rows_inline(pattern->separator, text, row_count, pattern, bits, stride);
    return match_rows_inline(0, text, row_count, pattern, bits, stride);
}

static uint64_t parse_digits(const char *text, uint8_t min_value, uint8_t max_value,
                             uint8_t *values, uint64_t *zeros) {
    typedef uint8_t u8_vector __attribute__((vector_size(VECTOR_BYTES)));
    uint64_t range_mask = 0, zero_mask = 0;
    for (size_t i = 0; i < 64; i += VECTOR_BYTES) {
        const u8_vector numbers = (u8_vector)load_vector(text + i) - '0';
        memcpy(values + i, &numbers, sizeof numbers);
        range_mask |= pack_byte_mask((byte_vector)((numbers >= min_value) & (numbers <= max_value) &
                                                   (numbers <= 9)))
                      << i;
        zero_mask |= pack_byte_mask((byte_vector)(numbers == 0)) << i;
    }
    *zeros = zero_mask;
    return range_mask;
}
