/* The cost model. A route costs the weight of each cell that it enters, times the square root of 2
 * for a diagonal move, plus `turn_cost` for each quarter turn. */
#pragma once

#include "maze/heading.h"
#include <mazesolve/solve.h>

/* The running cost of a sequence of moves. */
struct ms_cost_accumulator {
    const struct ms_maze *maze;
    double turn_cost;
    /* The heading of the last move, or the initial heading; may be MS_NO_HEADING. */
    unsigned heading;
    double orthogonal_weight; /* total weight of the cells entered by orthogonal moves */
    double diagonal_weight;   /* total weight of the cells entered by diagonal moves */
    uint64_t turn_eighths;    /* total rotation, in units of 45 degrees */
};

/* Returns whether weights or a turn cost can make the cheapest route differ from the shortest. */
static inline bool ms_has_nonuniform_costs(const struct ms_maze *maze,
                                           const struct ms_solve_options *options) {
    return maze->weights.items || options->turn_cost > 0;
}

/* Returns whether a result for `maze` and `options` includes a cost. */
static inline bool ms_should_report_cost(const struct ms_maze *maze,
                                         const struct ms_solve_options *options) {
    return ms_has_nonuniform_costs(maze, options) || options->report_cost;
}

static inline struct ms_cost_accumulator
ms_make_cost_accumulator(const struct ms_maze *maze, const struct ms_solve_options *options) {
    return (struct ms_cost_accumulator){
        maze, options->turn_cost,
        options->has_facing ? ms_direction_to_heading(options->facing) : MS_NO_HEADING};
}

/* Adds a move in direction `heading` that enters the cell at bitmap index `index`. */
MS_INLINE void ms_accumulate_move(struct ms_cost_accumulator *accumulator, unsigned heading,
                                  size_t index) {
    *(heading % 2 ? &accumulator->diagonal_weight : &accumulator->orthogonal_weight) +=
        ms_maze_get_weight_at(accumulator->maze, index);
    accumulator->turn_eighths += ms_count_eighth_turns(accumulator->heading, heading);
    accumulator->heading = heading;
}

static inline double ms_compute_total_cost(const struct ms_cost_accumulator *accumulator) {
    return accumulator->orthogonal_weight + M_SQRT2 * accumulator->diagonal_weight +
           accumulator->turn_cost * (double)accumulator->turn_eighths / 2;
}

/* Returns the cost of the route `moves` from the start of the maze. */
static inline double ms_compute_route_cost(struct ms_cost_accumulator accumulator,
                                           const char *moves) {
    for (struct ms_pos from = accumulator.maze->start, to; *moves; from = to) {
        to = ms_route_consume_move(&moves, from);
        ms_accumulate_move(&accumulator, ms_get_heading_to(from, to),
                           ms_maze_get_bit_index(accumulator.maze, to));
    }
    return ms_compute_total_cost(&accumulator);
}
