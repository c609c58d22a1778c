/* The primitives for 128-bit vectors that need no intrinsics, shared by sse2.c and portable.c. */
#pragma once

#include "simd/vector.h"

MS_INLINE byte_vector broadcast_bytes(uint64_t bits) {
    return (byte_vector)(u64_vector){(bits & 0xFF) * 0x0101010101010101U,
                                     (bits >> 8 & 0xFF) * 0x0101010101010101U};
}

MS_INLINE byte_vector pack_low_bytes(u16_vector first, u16_vector second) {
    return __builtin_shufflevector((byte_vector)first, (byte_vector)second, 0, 2, 4, 6, 8, 10, 12,
                                   14, 16, 18, 20, 22, 24, 26, 28, 30);
}

MS_INLINE bool has_any_bit(u64_vector vector) {
    return (vector[0] | vector[1]) != 0;
}
