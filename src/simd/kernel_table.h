/* Includes all kernels, and defines the initializer of an ms_kernels table. */
#pragma once

#include "simd/kernel_bitboard.h"
#include "simd/kernel_expand.h"
#include "simd/kernel_match.h"
#include "simd/kernel_prune.h"
#include "simd/kernel_relax.h"

#define MAKE_KERNEL_TABLE(name)                                                                    \
    {name,        match_symbols,      match_rows,         parse_digits,                            \
     expand_bits, compute_exit_bytes, build_bitboard_row, prune_dead_ends,                         \
     relax_grid}
