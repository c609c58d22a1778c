/* The kernels for SSE2, which every x86-64 CPU supports. */
#include "simd/vector128.h"
#include <emmintrin.h>

MS_INLINE uint64_t pack_byte_mask(byte_vector flags) {
    return (uint32_t)_mm_movemask_epi8((__m128i)flags);
}

#include "simd/kernel_table.h"

const struct ms_kernels ms_kernels_sse2 = MAKE_KERNEL_TABLE("sse2");
