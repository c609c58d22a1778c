#include "bitmap/flood_fill.h"

#include "util/memory.h"

/* The bits of one word from which the fill must continue. */
struct seed_word {
    size_t word_index;
    uint64_t bits;
};

/* Returns the runs of set bits in `word` that contain a bit of `seeds`. Carry propagation fills
 * upward, and a Kogge-Stone scan fills downward. */
static uint64_t select_seeded_runs(uint64_t word, uint64_t seeds) {
    uint64_t filled = (((word + seeds) ^ word) & word) | seeds;
    for (unsigned distance = 1; distance < 64; distance *= 2) {
        filled |= word & filled >> distance;
        word &= word >> distance;
    }
    return filled;
}

int64_t ms_flood_clear(const struct ms_bitmap *bitmap, size_t index) {
    MS_AUTO_FREE MS_ARRAY(struct seed_word) pending = {};
    uint64_t *words = bitmap->words;
    int64_t cleared_count = 0;
    if (!MS_PUSH(&pending, (struct seed_word){index / 64, (uint64_t)1 << index % 64})) return -1;
    while (pending.count) {
        struct seed_word seed = pending.items[--pending.count];
        uint64_t region =
            select_seeded_runs(words[seed.word_index], seed.bits & words[seed.word_index]);
        words[seed.word_index] &= ~region;
        cleared_count += ms_count_bits(region);
        if (!MS_RESERVE(&pending, 4)) return -1;
        const struct seed_word neighbors[4] = {{seed.word_index - bitmap->stride, region},
                                               {seed.word_index + bitmap->stride, region},
                                               {seed.word_index - 1, region << 63},
                                               {seed.word_index + 1, region >> 63}};
        for (size_t i = 0; i < 4; i++) {
            pending.items[pending.count] = neighbors[i];
            pending.count += (neighbors[i].bits & words[neighbors[i].word_index]) != 0;
        }
    }
    return cleared_count;
}
