/* A small grid of floats on which a kernel solves a discrete Laplace equation, as for a resistor
 * network, by Gauss-Seidel relaxation. Each element has a conductance and a potential. */
#pragma once

/* A multiple of every vector width. The outermost elements must stay 0. */
constexpr int MS_RELAXATION_GRID_SIZE = 40;

/* For each row or each column, the number of known elements and of those that are open. The first
 * index is the parity of the position along that row or column. */
struct ms_sample_counts {
    float open[2][MS_RELAXATION_GRID_SIZE], total[2][MS_RELAXATION_GRID_SIZE];
};

struct ms_relaxation_grid {
    int first_row, last_row; /* the range of rows in use */
    float damping;           /* the conductance from each element to potential 0 */

    /* The inputs. Each is 0 where it does not apply. */
    float known_open[MS_RELAXATION_GRID_SIZE]
                    [MS_RELAXATION_GRID_SIZE]; /* 1 where the conductance is known to be 1 */
    float unknown[MS_RELAXATION_GRID_SIZE]
                 [MS_RELAXATION_GRID_SIZE]; /* 1 where the conductance must be estimated */
    float sink[MS_RELAXATION_GRID_SIZE]
              [MS_RELAXATION_GRID_SIZE]; /* the conductance of an element fixed at 0 */
    /* 1 where the potential is fixed at 1. Elsewhere a tiny value prevents underflow. */
    float source[MS_RELAXATION_GRID_SIZE][MS_RELAXATION_GRID_SIZE];

    /* An unknown conductance is the square of the open ratio among the samples of its row and
     * column, smoothed with `prior_weight` pseudo-samples of the prior for its parity. */
    struct ms_sample_counts row_samples, col_samples;
    float prior_ratio[2][2], prior_weight;

    /* Scratch space for the kernel. */
    float conductance[MS_RELAXATION_GRID_SIZE][MS_RELAXATION_GRID_SIZE],
        gain[MS_RELAXATION_GRID_SIZE][MS_RELAXATION_GRID_SIZE];

    /* The result: each element's potential, multiplied by its conductance. */
    float potential[MS_RELAXATION_GRID_SIZE][MS_RELAXATION_GRID_SIZE];
};
