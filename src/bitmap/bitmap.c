#include "bitmap/bitmap.h"

#include "util/memory.h"
#include <string.h>

bool ms_bitmap_init(struct ms_bitmap *bitmap, int32_t rows, int32_t cols) {
    *bitmap = (struct ms_bitmap){.stride = (size_t)cols / 64 + 1, .rows = rows, .cols = cols};
    bitmap->words =
        ms_alloc((ms_bitmap_get_word_count(bitmap) + MS_BITMAP_PADDING) * sizeof(uint64_t));
    return bitmap->words != nullptr;
}

bool ms_bitmap_copy(struct ms_bitmap *copy, const struct ms_bitmap *bitmap) {
    if (!ms_bitmap_init(copy, bitmap->rows, bitmap->cols)) return false;
    memcpy(copy->words, bitmap->words, ms_bitmap_get_word_count(bitmap) * sizeof(uint64_t));
    return true;
}

void ms_bitmap_free(struct ms_bitmap *bitmap) {
    ms_free(bitmap->words);
    bitmap->words = nullptr;
}

void ms_bits_fill(uint64_t *words, size_t first, size_t count) {
    while (count) {
        size_t bit_count = MS_MIN(count, 64 - first % 64);
        words[first / 64] |= ms_make_low_mask(bit_count) << first % 64;
        first += bit_count;
        count -= bit_count;
    }
}

size_t ms_bits_find(const uint64_t *words, size_t first, size_t end, bool value) {
    for (; first < end; first = (first | 63) + 1) {
        uint64_t matches = (words[first / 64] ^ ms_bool_to_mask(!value)) >> first % 64;
        if (matches) return MS_MIN(first + ms_find_lowest_bit(matches), end);
    }
    return end;
}

uint64_t ms_bitmap_count_set_bits(const struct ms_bitmap *bitmap) {
    uint64_t count = 0;
    for (size_t i = 0; i < ms_bitmap_get_word_count(bitmap); i++)
        count += ms_count_bits(bitmap->words[i]);
    return count;
}

void ms_bitmap_set_lattice(const struct ms_bitmap *bitmap) {
    size_t cols = (size_t)bitmap->cols;
    for (int32_t row = 1; row < bitmap->rows; row += 2)
        for (size_t col = 0; col < cols; col += 64)
            ms_bitmap_get_row(bitmap, row)[col / 64] |=
                0xAAAAAAAAAAAAAAAAU & ms_make_low_mask(cols - col);
}

void ms_gather_bits(const uint64_t *row, size_t first, size_t step, size_t count, uint64_t *words) {
    for (size_t word = 0; 64 * word < count; word++) {
        size_t bit_count = MS_MIN(count - 64 * word, 64U), from = first + 64 * word * step;
        words[word] = step == 1 ? ms_bits_load_word(row, from) & ms_make_low_mask(bit_count) : 0;
        for (size_t i = 0; step != 1 && i < bit_count; i++)
            words[word] |= (uint64_t)ms_get_bit(row, from + i * step) << i;
    }
}

struct ms_box ms_bitmap_compute_bounds(const struct ms_bitmap *bitmap) {
    int32_t top = -1, bottom = -1;
    size_t left = SIZE_MAX, right = 0;
    for (int32_t row = 0; row < bitmap->rows; row++) {
        const uint64_t *words = ms_bitmap_get_row(bitmap, row);
        size_t first = ms_bits_find(words, 0, (size_t)bitmap->cols, true),
               last = bitmap->stride - 1;
        if (first == (size_t)bitmap->cols) continue;
        while (!words[last])
            last--;
        left = MS_MIN(left, first);
        right = MS_MAX(right, 64 * last + ms_find_highest_bit(words[last]));
        top = top < 0 ? row : top;
        bottom = row;
    }
    if (top < 0) return (struct ms_box){};
    return (struct ms_box){top, (int32_t)left, bottom - top + 1, (int32_t)(right - left + 1)};
}

void ms_bitmap_invert(const struct ms_bitmap *bitmap) {
    for (int32_t row = 0; row < bitmap->rows; row++)
        for (size_t col = 0; col < (size_t)bitmap->cols; col += 64)
            ms_bitmap_get_row(bitmap, row)[col / 64] ^=
                ms_make_low_mask((size_t)bitmap->cols - col);
}
