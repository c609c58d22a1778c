/* Trémaux's algorithm, which marks passages instead of using the robot's sensor for visited cells.
 * Mark each passage on traversal. If a new passage leads to a cell that already has marks, reverse.
 * Otherwise take an unmarked passage or, if there is none, the passage traversed only once. No
 * passage is traversed more than twice. */
#include "util/memory.h"
#include <mazesolve/solve.h>

/* In a cell's byte, the low nibble has the exits traversed at least once, and the high nibble those
 * traversed twice. */
constexpr unsigned ONCE_MASK = 15;
constexpr unsigned TWICE_SHIFT = 4;

static void mark_passage(uint8_t *cell, enum ms_direction direction) {
    *cell |= (uint8_t)((*cell & ms_direction_to_mask(direction)) << TWICE_SHIFT |
                       ms_direction_to_mask(direction));
}

static enum ms_ending explore_with_marks(struct ms_robot *robot, const struct ms_locator *locator,
                                         void *) {
    const struct ms_pos size = ms_locator_get_size(locator), start = ms_locator_position(locator);
    MS_AUTO_FREE uint8_t *marks = ms_alloc((size_t)size.row * (size_t)size.col);
    if (!marks) return MS_ENDING_NO_MEMORY;
    uint8_t *cell = marks + (ptrdiff_t)start.row * size.col + start.col;
    const ptrdiff_t offsets[4] = {-size.col, size.col, -1, 1};
    enum ms_direction heading = MS_UP;
    bool has_closed_loop = false;
    size_t passage_count = 0;

    while (ms_robot_running(robot)) {
        ms_sides unmarked = ms_robot_exits(robot) & ~(unsigned)*cell;
        ms_sides marked_once = *cell & ONCE_MASK & ~((unsigned)*cell >> TWICE_SHIFT);
        if (has_closed_loop)
            heading = ms_reverse(heading);
        else if (unmarked)
            heading = ms_robot_choose(robot, unmarked);
        else if (marked_once)
            heading = ms_get_first_side(marked_once);
        else
            return MS_ENDING_NO_ROUTE;

        bool is_new = unmarked & ms_direction_to_mask(heading);
        ms_robot_holds(robot, passage_count += is_new);
        mark_passage(cell, heading);
        cell += offsets[heading];
        has_closed_loop = is_new && *cell;
        mark_passage(cell, ms_reverse(heading));
        ms_robot_move(robot, heading);
    }
    return MS_ENDING_STOPPED;
}

const struct ms_solver ms_solver_tremaux = {
    .name = "tremaux",
    .summary = "marks passages, and walks none more than twice",
    .takes_order = true,
    .navigate = explore_with_marks,
    .records = "Marked passages",
};
