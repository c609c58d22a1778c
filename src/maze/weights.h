/* The cost of entering each cell. Weights are stored as bytes until one is not an integer up to
 * 255, and then as doubles. */
#pragma once

#include "bitmap/bitmap.h"
#include "util/memory.h"

/* A dynamic array of weights. Initialize it to zero. A wall has the weight 0. */
struct ms_weights {
    void *items; /* doubles if `is_wide`, and otherwise bytes */
    size_t count, capacity;
    bool is_wide;
    bool has_floor, has_fractions;
    double min_weight, max_weight; /* bounds on the weights of the floor cells */
};

MS_INLINE double ms_weights_get(const struct ms_weights *weights, size_t index) {
    return weights->is_wide ? ((const double *)weights->items)[index]
                            : ((const uint8_t *)weights->items)[index];
}

/* The functions that return bool return false if allocation fails. */
bool ms_weights_reserve(struct ms_weights *weights, size_t extra);

/* Converts the storage from bytes to doubles. */
bool ms_weights_widen(struct ms_weights *weights);

MS_INLINE void ms_weights_update_range(struct ms_weights *weights, double weight) {
    weights->min_weight = weights->has_floor ? MS_MIN(weights->min_weight, weight) : weight;
    weights->max_weight = MS_MAX(weights->max_weight, weight);
    weights->has_fractions |= weight != (double)(int64_t)weight;
    weights->has_floor = true;
}

/* Stores `weight` in the current element type, without updating the bounds. */
MS_INLINE void ms_weights_store(struct ms_weights *weights, size_t index, double weight) {
    if (weights->is_wide)
        ((double *)weights->items)[index] = weight;
    else
        ((uint8_t *)weights->items)[index] = (uint8_t)weight;
}

/* Sets the weight of the floor cell at `index`, which must be less than `weights->count`. */
MS_INLINE bool ms_weights_set(struct ms_weights *weights, size_t index, double weight) {
    ms_weights_update_range(weights, weight);
    if (!weights->is_wide && (weights->has_fractions || weight > UINT8_MAX) &&
        !ms_weights_widen(weights))
        return false;
    ms_weights_store(weights, index, weight);
    return true;
}

/* Appends `weight`, or a wall if `weight` is negative. */
MS_INLINE bool ms_weights_push(struct ms_weights *weights, double weight) {
    if (weights->count == weights->capacity && !ms_weights_reserve(weights, 1)) return false;
    ms_weights_store(weights, weights->count++, 0);
    return weight < 0 || ms_weights_set(weights, weights->count - 1, weight);
}

bool ms_weights_append(struct ms_weights *weights, const struct ms_weights *other);

/* Expands a dense list, with one weight for each set bit of `mask`, to one weight for each bit
 * index of `mask`. Clear bits get the weight 1. */
bool ms_weights_scatter(struct ms_weights *weights, const struct ms_bitmap *mask);
