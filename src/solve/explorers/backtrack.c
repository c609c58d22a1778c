/* Recursive depth-first search. For each unvisited neighbor of a cell, it moves there, recurses,
 * and moves back. The call stack is the only state, with one frame per cell of the current route. A
 * cell is never unmarked, so loops and open areas are traversed once. */
#include <mazesolve/solve.h>

/* Steps are taken in separate functions, so that each frame of the recursion stays small. */
#define OUT_OF_LINE __attribute__((noinline))

OUT_OF_LINE static enum ms_direction step_forward(struct ms_robot *robot) {
    const enum ms_direction direction = ms_robot_choose(robot, ms_robot_unvisited(robot));
    ms_robot_move(robot, direction);
    return direction;
}

OUT_OF_LINE static void step_back(struct ms_robot *robot, enum ms_direction direction) {
    ms_robot_move(robot, ms_reverse(direction));
}

/* Returns true if the run has ended, or false if no goal is reachable from this cell. */
// NOLINTNEXTLINE(misc-no-recursion): the explorer demonstrates recursion
OUT_OF_LINE static bool search_from_cell(struct ms_robot *robot, size_t depth) {
    ms_robot_holds(robot, depth);
    while (ms_robot_running(robot) && ms_robot_unvisited(robot)) {
        const enum ms_direction direction = step_forward(robot);
        if (search_from_cell(robot, depth + 1)) return true;
        step_back(robot, direction);
    }
    if (!ms_robot_running(robot)) return true;
    ms_robot_holds(robot, depth - 1);
    return false;
}

static enum ms_ending explore_recursively(struct ms_robot *robot, void *memory) {
    (void)memory;
    return search_from_cell(robot, 1) ? MS_ENDING_STOPPED : MS_ENDING_NO_ROUTE;
}

const struct ms_solver ms_solver_backtrack = {
    .name = "backtrack",
    .summary = "depth-first search by recursion",
    .takes_order = true,
    .has_stack = true,
    .explore = explore_recursively,
    .is_recursive = true,
    .records = "Call stack",
};
