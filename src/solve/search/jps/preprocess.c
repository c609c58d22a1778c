/* Preprocessing for jump point search: the bitmaps of the cells that stop a scan. */
#include "solve/search/jps/jps.h"

#include <string.h>

/* Transposes a 64x64 bit matrix in place. */
static void transpose_block(uint64_t block[64]) {
    uint64_t low_mask = 0xFFFFFFFFU;
    for (unsigned distance = 32; distance; distance /= 2, low_mask ^= low_mask << distance) {
        for (unsigned i = 0; i < 64; i = (i + distance + 1) & ~distance) {
            const uint64_t swapped = (block[i] >> distance ^ block[i + distance]) & low_mask;
            block[i] ^= swapped << distance;
            block[i + distance] ^= swapped;
        }
    }
}

/* Initializes `transposed` as the transpose of `bitmap`. Returns false if out of memory. */
static bool transpose_bitmap(const struct ms_bitmap *bitmap, struct ms_bitmap *transposed) {
    if (!ms_bitmap_init(transposed, bitmap->cols, bitmap->rows)) return false;
    for (int64_t top = 0; top < bitmap->rows; top += 64) {
        for (int64_t left = 0; left < bitmap->cols; left += 64) {
            uint64_t block[64] = {};
            for (int64_t i = 0; i < MS_MIN(bitmap->rows - top, 64); i++)
                block[i] = ms_bitmap_get_row(bitmap, top + i)[left / 64];
            transpose_block(block);
            for (int64_t i = 0; i < MS_MIN(bitmap->cols - left, 64); i++)
                ms_bitmap_get_row(transposed, left + i)[top / 64] = block[i];
        }
    }
    return true;
}

/* Initializes the stop bitmaps for scans toward lower (`backward`) and higher (`forward`) columns.
 * A cell is a jump point if an adjacent row changes from wall to open there (a forced neighbor),
 * or with `cuts_corners`, at the next cell. Returns false if out of memory. */
static bool compute_stops(const struct ms_bitmap *open, bool cuts_corners,
                          struct ms_bitmap *backward, struct ms_bitmap *forward) {
    if (!ms_bitmap_init(backward, open->rows, open->cols) ||
        !ms_bitmap_init(forward, open->rows, open->cols))
        return false;
    const size_t end = ms_bitmap_get_word_count(open) - open->stride;
    memset(backward->words, 0xFF, open->stride * sizeof(uint64_t));
    for (size_t i = open->stride; i < end; i++) {
        backward->words[i] = forward->words[i] = ~open->words[i];
        for (size_t adjacent = i - open->stride; adjacent <= i + open->stride;
             adjacent += 2 * open->stride) {
            const uint64_t word = open->words[adjacent],
                           previous_word = adjacent ? open->words[adjacent - 1] : 0;
            const uint64_t left = word << 1 | previous_word >> 63,
                           right = ms_bits_load_word(open->words + adjacent, 1);
            forward->words[i] |= cuts_corners ? right & ~word : word & ~left;
            backward->words[i] |= cuts_corners ? left & ~word : word & ~right;
        }
    }
    return true;
}

bool ms_jps_init(struct ms_jps *jps, const struct ms_bitmap *open, bool cuts_corners) {
    MS_AUTO_BITMAP struct ms_bitmap transposed = {};
    struct ms_bitmap *stops = jps->stops;
    const bool succeeded =
        transpose_bitmap(open, &transposed) &&
        compute_stops(&transposed, cuts_corners, &stops[MS_UP], &stops[MS_DOWN]) &&
        compute_stops(open, cuts_corners, &stops[MS_LEFT], &stops[MS_RIGHT]) &&
        (jps->point_indices =
             ms_alloc(64 * ms_bitmap_get_word_count(open) * sizeof *jps->point_indices));

    if (!succeeded) ms_jps_free(jps);
    return succeeded;
}

void ms_jps_free(struct ms_jps *jps) {
    for (size_t i = 0; i < MS_COUNT(jps->stops); i++)
        ms_bitmap_free(&jps->stops[i]);
    ms_free(jps->point_indices);
    ms_free(jps->points.items);
    ms_free(jps->frontier.items);
    *jps = (struct ms_jps){};
}
