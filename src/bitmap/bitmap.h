/* A two-dimensional bitmap in row-major order, and rectangles on it. A row of zeros lies above and
 * below, and every row ends in at least one zero, so reading a neighbor needs no bounds check. A
 * bit index counts from the start of `words`. */
#pragma once

#include "util/compiler.h"
#include <mazesolve/maze.h>

/* The number of words past the end that SIMD kernels may read. */
constexpr int MS_BITMAP_PADDING = 8;

struct ms_bitmap {
    uint64_t *words;
    size_t stride; /* words per row */
    int32_t rows, cols;
};

/* An axis-aligned rectangle of cells or bits. */
struct ms_box {
    int32_t top, left, rows, cols;
};

MS_INLINE bool ms_box_contains(struct ms_box box, struct ms_pos pos) {
    return pos.row >= box.top && pos.row < box.top + box.rows && pos.col >= box.left &&
           pos.col < box.left + box.cols;
}

/* The distance from `pos` to `box` in rows and in columns. Both are 0 inside `box`. */
MS_INLINE struct ms_pos ms_box_get_distance(struct ms_box box, struct ms_pos pos) {
    return (struct ms_pos){
        MS_MAX(MS_MAX(box.top - pos.row, pos.row - box.top - box.rows + 1), 0),
        MS_MAX(MS_MAX(box.left - pos.col, pos.col - box.left - box.cols + 1), 0)};
}

/* The bounding box of `a` and `b`. A box with no rows is empty. */
MS_INLINE struct ms_box ms_box_merge(struct ms_box a, struct ms_box b) {
    if (!a.rows || !b.rows) return a.rows ? a : b;
    const int32_t top = MS_MIN(a.top, b.top), left = MS_MIN(a.left, b.left);
    return (struct ms_box){top, left, MS_MAX(a.top + a.rows, b.top + b.rows) - top,
                           MS_MAX(a.left + a.cols, b.left + b.cols) - left};
}

static inline struct ms_box ms_compute_bounding_box(const struct ms_pos *cells, size_t count) {
    struct ms_box box = {};
    for (size_t i = 0; i < count; i++)
        box = ms_box_merge(box, (struct ms_box){cells[i].row, cells[i].col, 1, 1});
    return box;
}

/* Allocates a zeroed bitmap. Returns false if allocation fails; it is safe to free in both cases.
 */
bool ms_bitmap_init(struct ms_bitmap *bitmap, int32_t rows, int32_t cols);
bool ms_bitmap_copy(struct ms_bitmap *copy, const struct ms_bitmap *bitmap);
void ms_bitmap_free(struct ms_bitmap *bitmap);

/* Marks an initialized local bitmap to be freed at the end of its scope. */
#define MS_AUTO_BITMAP [[gnu::cleanup(ms_bitmap_free)]]

/* Sets `count` bits from index `first`. */
void ms_bits_fill(uint64_t *words, size_t first, size_t count);

/* Returns the index of the first bit equal to `value` from `first` up to `end`, or `end` if there
 * is none. */
size_t ms_bits_find(const uint64_t *words, size_t first, size_t end, bool value);

/* Packs `count` bits of `row` into `words`, taking every `step`-th bit from column `first`. */
void ms_gather_bits(const uint64_t *row, size_t first, size_t step, size_t count, uint64_t *words);

uint64_t ms_bitmap_count_set_bits(const struct ms_bitmap *bitmap);

/* Sets every bit whose row and column are both odd. */
void ms_bitmap_set_lattice(const struct ms_bitmap *bitmap);

void ms_bitmap_invert(const struct ms_bitmap *bitmap);

/* The bounding box of the set bits. It has no rows if no bit is set. */
struct ms_box ms_bitmap_compute_bounds(const struct ms_bitmap *bitmap);

MS_INLINE size_t ms_bitmap_get_bit_stride(const struct ms_bitmap *bitmap) {
    return bitmap->stride * 64;
}

MS_INLINE size_t ms_bitmap_get_word_count(const struct ms_bitmap *bitmap) {
    return ((size_t)bitmap->rows + 2) * bitmap->stride;
}

/* The words of `row`, which ranges from -1 to `bitmap->rows` inclusive. */
MS_INLINE uint64_t *ms_bitmap_get_row(const struct ms_bitmap *bitmap, int64_t row) {
    return bitmap->words + (size_t)(row + 1) * bitmap->stride;
}

MS_INLINE size_t ms_bitmap_get_index(const struct ms_bitmap *bitmap, int64_t row, int64_t col) {
    return (size_t)(row + 1) * ms_bitmap_get_bit_stride(bitmap) + (size_t)col;
}

MS_INLINE struct ms_pos ms_bitmap_get_pos(const struct ms_bitmap *bitmap, size_t index) {
    /* Dividing word indexes needs only a 32-bit division, which is faster. */
    const uint32_t row = (uint32_t)(index / 64) / (uint32_t)bitmap->stride;
    return (struct ms_pos){(int32_t)row - 1,
                           (int32_t)(index - row * ms_bitmap_get_bit_stride(bitmap))};
}

/* The value to add to a bit index to move by one in `direction`. Up and left rely on unsigned
 * wraparound. */
MS_INLINE size_t ms_bitmap_get_index_delta(const struct ms_bitmap *bitmap, unsigned direction) {
    size_t distance = direction < MS_LEFT ? ms_bitmap_get_bit_stride(bitmap) : 1;
    return direction & 1 ? distance : -distance;
}

MS_INLINE unsigned ms_get_bit(const uint64_t *words, size_t index) {
    return (unsigned)(words[index / 64] >> index % 64) & 1;
}

MS_INLINE void ms_set_bit(uint64_t *words, size_t index) {
    words[index / 64] |= (uint64_t)1 << index % 64;
}

MS_INLINE void ms_clear_bit(uint64_t *words, size_t index) {
    words[index / 64] &= ~((uint64_t)1 << index % 64);
}

/* Returns the 64 bits from `index` on. Also reads the following word. */
MS_INLINE uint64_t ms_bits_load_word(const uint64_t *words, size_t index) {
    return words[index / 64] >> index % 64 | words[index / 64 + 1] << 1 << (63 - index % 64);
}

/* ORs `bits` into the 64 bits from `index` on. Also accesses the following word. */
MS_INLINE void ms_bits_or_word(uint64_t *words, size_t index, uint64_t bits) {
    words[index / 64] |= bits << index % 64;
    words[index / 64 + 1] |= bits >> 1 >> (63 - index % 64);
}

MS_INLINE bool ms_bitmap_get(const struct ms_bitmap *bitmap, int64_t row, int64_t col) {
    return ms_get_bit(bitmap->words, ms_bitmap_get_index(bitmap, row, col));
}

MS_INLINE void ms_bitmap_set(const struct ms_bitmap *bitmap, int64_t row, int64_t col, bool value) {
    size_t index = ms_bitmap_get_index(bitmap, row, col);
    ms_clear_bit(bitmap->words, index);
    bitmap->words[index / 64] |= (uint64_t)value << index % 64;
}

/* The bits that are set in at least three of the four words. For exit masks, these are the
 * junctions. */
MS_INLINE uint64_t ms_compute_majority_mask(uint64_t n, uint64_t s, uint64_t w, uint64_t e) {
    return (n & s & (e | w)) | (e & w & (n | s));
}

/* The directions in which the bit at `distance` from `index` is set. */
MS_INLINE ms_sides ms_bitmap_get_neighbor_mask(const struct ms_bitmap *bitmap, size_t index,
                                               size_t distance) {
    const uint64_t *word = bitmap->words + index / 64;
    size_t rows = distance * bitmap->stride;
    return (unsigned)(*(word - rows) >> index % 64 & 1) << MS_UP |
           (unsigned)(*(word + rows) >> index % 64 & 1) << MS_DOWN |
           ms_get_bit(bitmap->words, index - distance) << MS_LEFT |
           ms_get_bit(bitmap->words, index + distance) << MS_RIGHT;
}
