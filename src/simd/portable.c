/* The kernels for any CPU. The compiler maps the vector types to NEON or to scalar words. */
#include "simd/vector128.h"

MS_INLINE uint64_t pack_byte_mask(byte_vector flags) {
    u64_vector selected = (u64_vector)flags & 0x8040201008040201U;
    return selected[0] * 0x0101010101010101U >> 56 | selected[1] * 0x0101010101010101U >> 56 << 8;
}

#include "simd/kernel_table.h"

const struct ms_kernels ms_kernels_portable = MAKE_KERNEL_TABLE("portable");
