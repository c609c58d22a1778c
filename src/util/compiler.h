/* Attributes for GCC and Clang, and small arithmetic and bit operations. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define MS_INLINE static inline __attribute__((always_inline))
#define MS_COLD __attribute__((cold, noinline))
#define MS_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define MS_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#define MS_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define MS_MIN(a, b) ((a) < (b) ? (a) : (b))
#define MS_MAX(a, b) ((a) > (b) ? (a) : (b))
/* Three-way comparison: -1, 0 or 1, as qsort() expects. */
#define MS_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && sizeof(size_t) == 8,
              "bitmaps are read as bytes and as words, and indexed by size_t");

/* The index of the lowest set bit. `word` must not be 0. */
MS_INLINE unsigned ms_find_lowest_bit(uint64_t word) {
    return (unsigned)__builtin_ctzll(word);
}

/* The index of the highest set bit. `word` must not be 0. */
MS_INLINE unsigned ms_find_highest_bit(uint64_t word) {
    return 63U - (unsigned)__builtin_clzll(word);
}

MS_INLINE unsigned ms_count_bits(uint64_t word) {
    return (unsigned)__builtin_popcountll(word);
}

/* The greatest common divisor, by Euclid's algorithm. */
MS_INLINE size_t ms_gcd(size_t a, size_t b) {
    while (a) {
        size_t remainder = b % a;
        b = a;
        a = remainder;
    }
    return b;
}

/* A mask of the lowest `count` bits, or of all 64 if `count` is larger. */
MS_INLINE uint64_t ms_make_low_mask(size_t count) {
    return count >= 64 ? ~(uint64_t)0 : ((uint64_t)1 << count) - 1;
}

/* All ones if `condition` is nonzero, otherwise 0. */
MS_INLINE uint64_t ms_bool_to_mask(unsigned condition) {
    return -(uint64_t)(condition != 0);
}

/* Assigns the value of the system call `call` to `result`, and retries it on EINTR. Requires
 * errno.h. */
#define MS_RETRY(result, call)                                                                     \
    while (((result) = (call)) < 0 && errno == EINTR)                                              \
    continue
