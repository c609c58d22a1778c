#include "maze/weights.h"

#include <string.h>

static size_t get_item_size(const struct ms_weights *weights) {
    return weights->is_wide ? sizeof(double) : 1;
}

bool ms_weights_reserve(struct ms_weights *weights, size_t extra) {
    return weights->capacity - weights->count >= extra ||
           ms_array_grow(&weights->items, &weights->capacity, weights->count + extra,
                         get_item_size(weights));
}

bool ms_weights_widen(struct ms_weights *weights) {
    double *wide = ms_alloc(weights->capacity * sizeof *wide);
    if (!wide) return false;
    for (size_t i = 0; i < weights->count; i++)
        wide[i] = ms_weights_get(weights, i);
    ms_free(weights->items);
    weights->items = wide;
    return weights->is_wide = true;
}

bool ms_weights_append(struct ms_weights *weights, const struct ms_weights *other) {
    for (size_t i = 0; i < other->count; i++)
        if (!ms_weights_push(weights, ms_weights_get(other, i) > 0 ? ms_weights_get(other, i) : -1))
            return false;
    if (other->has_floor) ms_weights_update_range(weights, other->min_weight);
    return true;
}

static void fill_with_ones(struct ms_weights *weights, size_t first, size_t end) {
    if (!weights->is_wide) memset((uint8_t *)weights->items + first, 1, end - first);
    for (size_t i = first; weights->is_wide && i < end; i++)
        ((double *)weights->items)[i] = 1;
}

bool ms_weights_scatter(struct ms_weights *weights, const struct ms_bitmap *mask) {
    const size_t size = get_item_size(weights), total = 64 * ms_bitmap_get_word_count(mask),
                 cols = (size_t)mask->cols;
    char *items = ms_realloc(weights->items, total * size);
    if (!items) return false;
    weights->items = items;
    MS_AUTO_FREE char *row_items = ms_alloc(cols * size);
    if (!row_items) return false;
    /* Iterate from the last row to the first, because each weight moves in place to a higher
     * index. */
    for (int32_t row = mask->rows; row--;) {
        const size_t left = ms_bitmap_get_index(mask, row, 0), right = left + cols;
        size_t count = 0;
        for (size_t word = 0; word < mask->stride; word++)
            count += ms_count_bits(ms_bitmap_get_row(mask, row)[word]);
        weights->count -= count;
        const char *next = memcpy(row_items, items + weights->count * size, count * size);
        for (size_t index = left, end; index < right; index = end) {
            const size_t first = ms_bits_find(mask->words, index, right, true);
            end = ms_bits_find(mask->words, first, right, false);
            fill_with_ones(weights, index, first);
            memcpy(items + first * size, next, (end - first) * size);
            next += (end - first) * size;
        }
    }
    weights->count = weights->capacity = total;
    return true;
}
