#include "grade/traits.h"

#include "solve/trial.h"
#include <mazesolve/judge.h>

static bool has_both_exits(const struct ms_maze *maze, struct ms_pos at, enum ms_direction a,
                           enum ms_direction b) {
    const ms_sides both = ms_direction_to_mask(a) | ms_direction_to_mask(b);
    return (ms_maze_get_exits(maze, at) & both) == both;
}

static bool is_top_left_of_void(const struct ms_maze *maze, int32_t row, int32_t col) {
    return has_both_exits(maze, (struct ms_pos){row, col}, MS_DOWN, MS_RIGHT) &&
           has_both_exits(maze, (struct ms_pos){row + 1, col + 1}, MS_UP, MS_LEFT);
}

static bool is_in_void(const struct ms_maze *maze, struct ms_pos at) {
    for (int32_t corner = 0; corner < 4; corner++)
        if (!is_top_left_of_void(maze, at.row - corner / 2, at.col - corner % 2)) return false;
    return true;
}

static void scan_cells(const struct ms_maze *maze, struct ms_traits *traits) {
    for (struct ms_pos at = {0, 0}; at.row < maze->rows; at.row++) {
        for (at.col = 0; at.col < maze->cols; at.col++) {
            const unsigned exits = ms_count_sides(ms_maze_get_exits(maze, at));
            const bool is_inner =
                at.row % MS_MAX(maze->rows - 1, 1) && at.col % MS_MAX(maze->cols - 1, 1);
            traits->floor_count += exits > 0;
            if (exits >= 3) traits->flags |= MS_HAS_JUNCTION;
            if (exits == 4) traits->flags |= MS_HAS_CROSSROADS;
            if (!exits && is_inner) traits->flags |= MS_HAS_INNER_WALL;
            if (exits >= 2 && is_top_left_of_void(maze, at.row, at.col))
                traits->flags |= MS_HAS_VOID;
        }
    }
}

enum ms_status ms_find_reference_route(const struct ms_maze *maze,
                                       const struct ms_solve_options *options,
                                       struct ms_result *result, struct ms_error *error) {
    struct ms_maze unweighted = *maze;
    unweighted.weights = (struct ms_weights){};
    const struct ms_solve_options move_options = {.diagonal =
                                                      options->diagonal && !maze->has_thin_walls,
                                                  .cuts_corners = options->cuts_corners};
    return ms_solve_optimally(&unweighted, &move_options, result, error);
}

enum ms_status ms_compute_traits(const struct ms_maze *maze, const struct ms_solve_options *options,
                                 struct ms_traits *traits, struct ms_error *error) {
    static const unsigned start_traits[] = {0, MS_STARTS_IN_DEAD_END, MS_STARTS_IN_CORRIDOR,
                                            MS_STARTS_AT_JUNCTION, MS_STARTS_AT_JUNCTION};
    struct ms_maze_stats stats;
    MS_TRY(ms_compute_maze_stats(maze, &stats, error));
    if (options->diagonal) {
        struct ms_result route;
        MS_TRY(ms_find_reference_route(maze, options, &route, error));
        stats.shortest = route.counts.length;
        ms_result_free(&route);
    }
    *traits = (struct ms_traits){start_traits[ms_count_sides(ms_maze_get_exits(maze, maze->start))],
                                 0, stats.shortest};
    if (stats.shortest > 0) traits->flags |= MS_HAS_ROUTE;
    if (stats.shortest == MS_NO_COUNT && !ms_describe_blocked_endpoint(maze))
        traits->flags |= MS_IS_UNSOLVABLE;
    if (stats.shortest == 1) traits->flags |= MS_STARTS_NEXT_TO_GOAL;
    if (stats.loops) traits->flags |= MS_HAS_LOOP;
    if (is_in_void(maze, maze->goals[0])) traits->flags |= MS_GOAL_IS_IN_VOID;
    scan_cells(maze, traits);
    return MS_OK;
}
