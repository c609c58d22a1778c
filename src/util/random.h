/* The SplitMix64 pseudorandom number generator (Steele, Lea and Flood). A seed gives the same
 * sequence on every platform. Draw at most once per statement, because C does not specify the
 * evaluation order of arguments. */
#pragma once

#include "util/compiler.h"

struct ms_random {
    uint64_t state;
};

/* Independent streams, so that a solver's choices are not correlated with the generator's. */
enum ms_random_stream { MS_STREAM_GENERATOR = 1, MS_STREAM_SOLVER };

MS_INLINE uint64_t ms_random_next(struct ms_random *random) {
    uint64_t z = random->state += 0x9E3779B97F4A7C15U;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
    z = (z ^ z >> 27) * 0x94D049BB133111EBU;
    return z ^ z >> 31;
}

/* Derives the generator for maze number `index` and the given `stream` from `seed`. */
MS_INLINE struct ms_random ms_random_create(uint64_t seed, uint64_t index,
                                            enum ms_random_stream stream) {
    struct ms_random random = {seed};
    random.state = ms_random_next(&random) ^ index;
    random.state = ms_random_next(&random) ^ (uint64_t)stream;
    random.state = ms_random_next(&random);
    return random;
}

/* Returns an integer from 0 to `bound` - 1. The bias is below bound / 2^64, which is negligible. */
MS_INLINE uint64_t ms_random_next_below(struct ms_random *random, uint64_t bound) {
    __extension__ typedef unsigned __int128 uint128;
    return (uint64_t)((uint128)ms_random_next(random) * bound >> 64);
}

/* Returns true with the given `probability`. */
MS_INLINE bool ms_random_next_bool(struct ms_random *random, double probability) {
    return (double)(ms_random_next(random) >> 11) < probability * 0x1p53;
}

/* Returns the index of a uniformly chosen set bit of `mask`, a nonzero four-bit value. */
MS_INLINE unsigned ms_random_choose_bit(struct ms_random *random, unsigned mask) {
    /* For each mask, twelve two-bit slots that are divided evenly among its one to four set bits.
     */
    static const uint32_t slots[16] = {
        0,        0x000000, 0x555555, 0x444444, 0xAAAAAA, 0x888888, 0x999999, 0x924924,
        0xFFFFFF, 0xCCCCCC, 0xDDDDDD, 0xD34D34, 0xEEEEEE, 0xE38E38, 0xE79E79, 0xE4E4E4,
    };
    return slots[mask] >> 2 * ms_random_next_below(random, 12) & 3;
}
