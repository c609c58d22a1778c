/* Vector types of VECTOR_BYTES, and the primitives that each instruction set supplies. */
#pragma once

#include "simd/kernels.h"
#include <string.h>

#ifndef VECTOR_BYTES
#define VECTOR_BYTES 16
#endif

constexpr size_t LANE_COUNT = VECTOR_BYTES / 8; /* 64-bit lanes per vector */

typedef uint64_t u64_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t u16_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef char byte_vector __attribute__((vector_size(VECTOR_BYTES)));

/* Packs one bit from each byte of `flags`, like x86 movemask. Each byte must be 0 or 0xFF. */
MS_INLINE uint64_t pack_byte_mask(byte_vector flags);

/* Fills every byte of lane i with byte i of `bits`. */
MS_INLINE byte_vector broadcast_bytes(uint64_t bits);

/* Packs the low byte of each 16-bit element, from `first` and then from `second`. */
MS_INLINE byte_vector pack_low_bytes(u16_vector first, u16_vector second);

MS_INLINE bool has_any_bit(u64_vector vector);

MS_INLINE u64_vector load_vector(const void *source) {
    u64_vector vector;
    memcpy(&vector, source, sizeof vector);
    return vector;
}
