/* The kernels for AVX2. Only this file is compiled with AVX2, BMI and POPCNT enabled. */
#define VECTOR_BYTES 32
#include "simd/vector.h"
#include <immintrin.h>

MS_INLINE uint64_t pack_byte_mask(byte_vector flags) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)flags);
}

MS_INLINE byte_vector broadcast_bytes(uint64_t bits) {
    const u64_vector source = {0, 0x0101010101010101U, 0x0202020202020202U, 0x0303030303030303U};
    return (byte_vector)_mm256_shuffle_epi8(_mm256_set1_epi32((int)bits), (__m256i)source);
}

MS_INLINE byte_vector pack_low_bytes(u16_vector first, u16_vector second) {
    __m256i packed = _mm256_packus_epi16((__m256i)(first & 0xFF), (__m256i)(second & 0xFF));
    return (byte_vector)_mm256_permute4x64_epi64(packed, 0xD8);
}

MS_INLINE bool has_any_bit(u64_vector vector) {
    return !_mm256_testz_si256((__m256i)vector, (__m256i)vector);
}

#include "simd/kernel_table.h"

const struct ms_kernels ms_kernels_avx2 = MAKE_KERNEL_TABLE("avx2");
