/*
 * Validates a route that is given as positions. The index base and the direction are inferred from
 * the endpoints. The axis order is not inferred: an answer with rows and columns swapped is invalid
 * unless it declares that order.
 */
#include "analyze/validation.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* One interpretation of a list of positions. */
struct position_view {
    const struct ms_pos *positions;
    size_t count;
    bool is_transposed, is_reversed;
    int32_t origin; /* the number of the first row and column */
};

static struct ms_pos get_position(const struct position_view *view, size_t index) {
    const struct ms_pos given =
        view->positions[view->is_reversed ? view->count - 1 - index : index];
    return (struct ms_pos){(view->is_transposed ? given.col : given.row) - view->origin,
                           (view->is_transposed ? given.row : given.col) - view->origin};
}

static bool matches_endpoints(const struct ms_maze *maze, const struct position_view *view) {
    return ms_pos_equals(get_position(view, 0), maze->start) &&
           ms_maze_is_goal(maze, get_position(view, view->count - 1));
}

/*
 * Returns true if the route in `view` is valid. Skips consecutive duplicate positions, which occur
 * in an edge list.
 */
static bool follow_positions(struct ms_walk *walk, const struct position_view *view) {
    ms_walk_reset(walk);
    const struct ms_pos first = get_position(view, 0), start = walk->maze->start;
    if (!ms_pos_equals(first, start))
        ms_report_route_error(walk, MS_ANSWER_ERROR_WRONG_START, &first,
                              "it starts at %d,%d, but the start is %d,%d", first.row, first.col,
                              start.row, start.col);
    for (size_t i = 1; i < view->count && !ms_has_route_error(walk); i++) {
        const struct ms_pos from = walk->position, to = get_position(view, i);
        if (abs(to.row - from.row) > 1 || abs(to.col - from.col) > 1) {
            walk->result.error_move_index = walk->result.length + 1;
            ms_report_route_error(
                walk, MS_ANSWER_ERROR_JUMP, &from, "move %" PRId64 " jumps from %d,%d to %d,%d",
                walk->result.error_move_index, from.row, from.col, to.row, to.col);
        } else if (!ms_pos_equals(from, to)) {
            ms_walk_move(walk, ms_get_heading_to(from, to));
        }
    }
    ms_walk_finish(walk);
    return !ms_has_route_error(walk);
}

/*
 * Validates the route for each origin and direction that maps its ends to the endpoints. If none is
 * valid, keeps the error of the first, or of `view`, and returns false.
 */
static bool follow_matching_views(struct ms_walk *walk, struct position_view view) {
    struct position_view reported = view;
    bool has_match = false;
    for (int variant = 0; variant < 4; variant++) {
        view.is_reversed = variant % 2;
        view.origin = variant / 2;
        if (!matches_endpoints(walk->maze, &view)) continue;
        if (follow_positions(walk, &view)) return true;
        if (!has_match) reported = view;
        has_match = true;
    }
    return follow_positions(walk, &reported);
}

void ms_validate_positions(struct ms_walk *walk, const struct ms_pos *positions, size_t count,
                           enum ms_axis_order axis_order) {
    const struct position_view view = {positions, count, axis_order >= MS_AXES_COL_ROW},
                               transposed = {positions, count, !view.is_transposed};
    if (follow_matching_views(walk, view)) return;
    const bool is_transposed = follow_matching_views(walk, transposed);
    if (is_transposed && axis_order == MS_AXES_X_Y) return;
    follow_matching_views(walk, view);
    if (!is_transposed) return;
    struct ms_route_validation *result = &walk->result;
    const size_t size = strlen(result->reason);
    result->error_kind = MS_ANSWER_ERROR_TRANSPOSED;
    snprintf(result->reason + size, sizeof result->reason - size,
             "; its rows and columns are swapped");
}
