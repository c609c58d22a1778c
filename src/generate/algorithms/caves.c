/* A cellular automaton: start from random noise, and repeatedly set each tile to the majority of
 * its 3x3 neighborhood. Only the largest connected cave is kept. */
#include "bitmap/flood_fill.h"
#include "generate/core/canvas.h"
#include <string.h>

/* The usual parameters of this automaton, which give smooth and mostly connected caves. */
constexpr int GENERATION_COUNT = 4;
constexpr double OPEN_PROBABILITY = 0.55;

constexpr int64_t MIN_CAVE_SIZE = 2; /* one cell for the start and one for the goal */

/* 64 two-bit counters, stored as one word for each bit position. */
struct sliced_counters {
    uint64_t ones, twos;
};

/* A full adder on each of the 64 bit positions. */
static struct sliced_counters add_bits(uint64_t a, uint64_t b, uint64_t c) {
    return (struct sliced_counters){a ^ b ^ c, (a & b) | (c & (a ^ b))};
}

/* For each bit of `row[word]`, counts the set bits among it and its two horizontal neighbors. */
static struct sliced_counters count_row_neighbors(const uint64_t *row, size_t word) {
    uint64_t carry = word ? row[word - 1] >> 63 : 0;
    return add_bits(row[word] << 1 | carry, row[word], ms_bits_load_word(row, 64 * word + 1));
}

static void copy_bits(const struct ms_bitmap *destination, const struct ms_bitmap *source) {
    memcpy(destination->words, source->words,
           ms_bitmap_get_word_count(source) * sizeof *source->words);
}

/* Computes the next generation of `open` in place. `previous` is scratch space. */
static void apply_majority_rule(const struct ms_bitmap *open, const struct ms_bitmap *previous) {
    copy_bits(previous, open);
    for (int32_t row = 1; row < open->rows - 1; row++) {
        for (size_t word = 0; 64 * word < (size_t)open->cols - 1; word++) {
            struct sliced_counters above =
                count_row_neighbors(ms_bitmap_get_row(previous, row - 1), word);
            struct sliced_counters middle =
                count_row_neighbors(ms_bitmap_get_row(previous, row), word);
            struct sliced_counters below =
                count_row_neighbors(ms_bitmap_get_row(previous, row + 1), word);
            struct sliced_counters low = add_bits(above.ones, middle.ones, below.ones);
            struct sliced_counters high = add_bits(above.twos, middle.twos, below.twos);
            uint64_t majority =
                (high.twos & (high.ones | low.twos | low.ones)) | (high.ones & low.twos & low.ones);
            uint64_t interior = ms_make_interior_mask(open, 64 * word);
            ms_bitmap_get_row(open, row)[word] = majority & interior;
        }
    }
}

/* Closes all caves except the largest. Returns its size, or -1 if allocation fails. */
static int64_t keep_largest_cave(const struct ms_bitmap *open, const struct ms_bitmap *scratch) {
    const size_t word_count = ms_bitmap_get_word_count(open);
    int64_t max_size = 0;
    size_t largest_index = 0;
    copy_bits(scratch, open);
    for (size_t index = 0;
         (index = ms_bits_find(scratch->words, index, 64 * word_count, true)) < 64 * word_count;) {
        int64_t size = ms_flood_clear(scratch, index);
        if (size < 0) return size;
        if (size > max_size) largest_index = index;
        max_size = MS_MAX(max_size, size);
    }
    copy_bits(scratch, open);
    if (max_size) max_size = ms_flood_clear(scratch, largest_index);
    for (size_t i = 0; i < word_count; i++)
        open->words[i] ^= scratch->words[i];
    return max_size;
}

static bool carve_caves(struct ms_canvas *canvas) {
    const struct ms_bitmap *open = &canvas->open;
    MS_AUTO_BITMAP struct ms_bitmap scratch = {};
    if (!ms_bitmap_copy(&scratch, open)) return false;
    int64_t size = 0;
    /* Retry, because a small maze can become all wall. */
    while (size >= 0 && size < MIN_CAVE_SIZE) {
        memset(open->words, 0, ms_bitmap_get_word_count(open) * sizeof *open->words);
        ms_canvas_open_random_tiles(canvas, OPEN_PROBABILITY);
        for (int i = 0; i < GENERATION_COUNT; i++)
            apply_majority_rule(open, &scratch);
        size = keep_largest_cave(open, &scratch);
    }
    return size > 0;
}

const struct ms_class ms_class_caves = {
    .info = {"caves", "one cave system, grown by a cellular automaton"},
    .carve = carve_caves,
    .min_side = 8,
};
