/* The kernels that expand bits to bytes: characters, and exit masks. */
#pragma once

#include "simd/vector.h"

/* Expands each low bit of `bits` to a byte of 0 or 0xFF. */
MS_INLINE byte_vector expand_to_bytes(uint64_t bits) {
    const byte_vector bit_mask = (byte_vector)((u64_vector){0} + 0x8040201008040201U);
    return (byte_vector)((broadcast_bytes(bits) & bit_mask) == bit_mask);
}

/* Expands each low bit of `bits` to a 16-bit element of 0 or 0xFFFF. */
MS_INLINE u16_vector expand_to_u16(uint64_t bits) {
    static const uint16_t bit_masks[16] = {1 << 0,  1 << 1,  1 << 2,  1 << 3, 1 << 4,  1 << 5,
                                           1 << 6,  1 << 7,  1 << 8,  1 << 9, 1 << 10, 1 << 11,
                                           1 << 12, 1 << 13, 1 << 14, 1 << 15};
    const u16_vector bit_mask = (u16_vector)load_vector(bit_masks);
    return (u16_vector)((bit_mask & (uint16_t)bits) == bit_mask);
}

/* Fills a vector with `symbol`, alternating with `separator` unless that is 0. */
MS_INLINE byte_vector broadcast_char(char symbol, char separator) {
    if (!separator) return (byte_vector){0} + symbol;
    return (byte_vector)((u16_vector){0} + (uint16_t)((uint8_t)symbol | (uint8_t)separator << 8));
}

MS_INLINE void expand_bits_inline(bool has_separator, const uint64_t *bits, const uint64_t *marks,
                                  size_t count, struct ms_cell_chars chars, char *text) {
    const byte_vector clear = broadcast_char(chars.clear, chars.separator),
                      set = broadcast_char(chars.set, chars.separator);
    const byte_vector marked = broadcast_char(chars.marked, chars.separator);
    for (size_t word = 0; word * 64 < count; word++) {
        const uint64_t bit = bits[word], mark = marks[word];
        for (size_t i = 0; i < 64; i += VECTOR_BYTES >> has_separator, text += VECTOR_BYTES) {
            byte_vector is_set =
                has_separator ? (byte_vector)expand_to_u16(bit >> i) : expand_to_bytes(bit >> i);
            byte_vector is_marked =
                has_separator ? (byte_vector)expand_to_u16(mark >> i) : expand_to_bytes(mark >> i);
            byte_vector unmarked = clear ^ (is_set & (set ^ clear));
            byte_vector out = unmarked ^ (is_marked & (marked ^ unmarked));
            memcpy(text, &out, sizeof out);
        }
    }
}

static void expand_bits(const uint64_t *bits, const uint64_t *marks, size_t count,
                        struct ms_cell_chars chars, char *text) {
    if (chars.separator)
        expand_bits_inline(true, bits, marks, count, chars, text);
    else
        expand_bits_inline(false, bits, marks, count, chars, text);
}

static void compute_exit_bytes(const struct ms_bitmap *open, size_t first, size_t end,
                               uint8_t *exit_bytes) {
    const uint64_t *const bits = open->words;
    const size_t stride = open->stride, word_count = ms_bitmap_get_word_count(open);
    for (size_t word = first; word < end; word++) {
        const uint64_t up = word >= stride ? bits[word - stride] : 0,
                       down = word + stride < word_count ? bits[word + stride] : 0,
                       left = word ? ms_bits_load_word(bits, 64 * word - 1) : 0,
                       right = ms_bits_load_word(bits, 64 * word + 1);
        for (size_t i = 0; i < 64; i += VECTOR_BYTES) {
            const byte_vector exits = (expand_to_bytes(up >> i) & 0x10) |
                                      (expand_to_bytes(down >> i) & 0x20) |
                                      (expand_to_bytes(left >> i) & 0x40) |
                                      (expand_to_bytes(right >> i) & (char)0x80) | 0x0F;
            memcpy(exit_bytes + 64 * word + i, &exits, sizeof exits);
        }
    }
}
