/* Integer costs for routes with orthogonal and diagonal moves. */
#pragma once

#include "util/compiler.h"

/* The ratio is a convergent of the square root of 2, so these costs order any two routes exactly
 * unless their move counts differ by about 10^9. */
constexpr uint64_t MS_ORTHOGONAL_COST = 1311738121;
constexpr uint64_t MS_DIAGONAL_COST = 1855077841;

/* Returns the minimum cost of moving by `rows` and `cols` on a grid without walls. */
MS_INLINE uint64_t ms_compute_octile_distance(uint64_t rows, uint64_t cols) {
    return MS_MAX(rows, cols) * MS_ORTHOGONAL_COST +
           MS_MIN(rows, cols) * (MS_DIAGONAL_COST - MS_ORTHOGONAL_COST);
}
