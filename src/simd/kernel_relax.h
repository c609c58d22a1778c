/* The Gauss-Seidel relaxation kernel, a row at a time. Each element gets the same arithmetic at
 * every vector width, so the results are identical. */
#pragma once

#include "simd/vector.h"

typedef float f32_vector
    __attribute__((vector_size(VECTOR_BYTES), aligned(sizeof(float)), may_alias));
typedef int32_t i32_vector __attribute__((vector_size(VECTOR_BYTES)));

constexpr int FLOAT_LANE_COUNT = VECTOR_BYTES / sizeof(float);
constexpr int VECTORS_PER_ROW = MS_RELAXATION_GRID_SIZE / FLOAT_LANE_COUNT;

/* The unaligned vector at `row` and `col` of `values`. `col` may reach into an adjacent row. */
MS_INLINE f32_vector *get_vector(float (*values)[MS_RELAXATION_GRID_SIZE], int row, int col) {
    return (f32_vector *)((char *)values +
                          (ptrdiff_t)sizeof(float) * (row * MS_RELAXATION_GRID_SIZE + col));
}

MS_INLINE f32_vector make_alternating_vector(float even, float odd) {
    f32_vector pattern = {};
    for (int i = 0; i < FLOAT_LANE_COUNT; i++)
        pattern[i] = i % 2 ? odd : even;
    return pattern;
}

/* Computes each element's conductance, and its gain: the factor from the sum of its neighbors'
 * potentials to its own. */
MS_INLINE void compute_gains(struct ms_relaxation_grid *grid) {
    for (int row = grid->first_row; row <= grid->last_row; row++) {
        const float *prior = grid->prior_ratio[row & 1];
        const f32_vector open = make_alternating_vector(grid->row_samples.open[0][row],
                                                        grid->row_samples.open[1][row]) +
                                make_alternating_vector(prior[0], prior[1]) * grid->prior_weight,
                         total = make_alternating_vector(grid->row_samples.total[0][row],
                                                         grid->row_samples.total[1][row]) +
                                 grid->prior_weight;
        for (int col = 0; col < MS_RELAXATION_GRID_SIZE; col += FLOAT_LANE_COUNT) {
            const f32_vector ratio = (open + *get_vector(grid->col_samples.open, row & 1, col)) /
                                     (total + *get_vector(grid->col_samples.total, row & 1, col));
            const f32_vector own_conductance = *get_vector(grid->known_open, row, col) +
                                               *get_vector(grid->unknown, row, col) * ratio * ratio;
            *get_vector(grid->conductance, row, col) =
                own_conductance + *get_vector(grid->sink, row, col);
            *get_vector(grid->gain, row, col) =
                (f32_vector)((i32_vector)own_conductance &
                             (*get_vector(grid->source, row, col) < 1));
        }
    }
    for (int row = grid->first_row; row <= grid->last_row; row++)
        for (int col = 0; col < MS_RELAXATION_GRID_SIZE; col += FLOAT_LANE_COUNT)
            *get_vector(grid->gain, row, col) /= *get_vector(grid->conductance, row, col - 1) +
                                                 *get_vector(grid->conductance, row, col + 1) +
                                                 *get_vector(grid->conductance, row - 1, col) +
                                                 *get_vector(grid->conductance, row + 1, col) +
                                                 grid->damping;
}

MS_INLINE void sweep_rows(struct ms_relaxation_grid *grid, int row, int end, int step) {
    f32_vector previous_row[VECTORS_PER_ROW] = {};
    for (; row != end; row += step) {
        for (int i = 0, col = 0; i < VECTORS_PER_ROW; i++, col += FLOAT_LANE_COUNT)
            previous_row[i] = (*get_vector(grid->potential, row, col - 1) +
                               *get_vector(grid->potential, row, col + 1) +
                               *get_vector(grid->potential, row + step, col) + previous_row[i]) *
                                  *get_vector(grid->gain, row, col) +
                              *get_vector(grid->source, row, col);
        for (int i = 0; i < VECTORS_PER_ROW; i++)
            *get_vector(grid->potential, row, i * FLOAT_LANE_COUNT) = previous_row[i];
    }
}

static void relax_grid(struct ms_relaxation_grid *grid, unsigned round_count) {
    compute_gains(grid);
    while (round_count--) {
        sweep_rows(grid, grid->first_row, grid->last_row + 1, 1);
        sweep_rows(grid, grid->last_row, grid->first_row - 1, -1);
    }
}
