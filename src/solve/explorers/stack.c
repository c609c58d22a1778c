/* Depth-first search with a stack of headings, by a robot that has no access to its position.
 *
 * Push on entering a junction, and record in that entry each exit as it is tried. When no unvisited
 * exit is left, pop, and leave in the reverse of the arrival heading. Backtracking always leads to
 * the junction on top of the stack, so no position is needed to identify it. */
#include "stack.h"

enum ms_ending ms_explore_with_stack(struct ms_robot *robot, struct decision_stack *stack) {
    if (!ms_robot_running(robot)) return MS_ENDING_STOPPED;
    if (!push_decision(stack, MS_UP)) return MS_ENDING_NO_MEMORY; /* the entry for the start cell */
    while (ms_robot_running(robot)) {
        ms_robot_holds(robot, stack->count);
        if (!ms_robot_unvisited(robot)) {
            if (stack->count == 1) return MS_ENDING_NO_ROUTE;
            const struct decision exhausted = pop_decision(stack);
            ms_robot_holds(robot, stack->count);
            ms_robot_follow(robot, ms_reverse(exhausted.arrival));
            continue;
        }
        const enum ms_direction direction = ms_robot_choose(robot, ms_robot_unvisited(robot));
        peek_decision(stack)->departure = (uint8_t)direction;
        const enum ms_direction heading = ms_robot_follow(robot, direction);
        if (!ms_robot_at_junction(robot))
            ms_robot_follow(robot, ms_reverse(heading)); /* backtrack from a dead end */
        else if (ms_robot_running(robot) && !push_decision(stack, heading))
            return MS_ENDING_NO_MEMORY;
    }
    return MS_ENDING_STOPPED;
}

static enum ms_ending run_stack_search(struct ms_robot *robot, void *memory) {
    (void)memory;
    struct decision_stack stack = {0};
    const enum ms_ending ending = ms_explore_with_stack(robot, &stack);
    free(stack.items);
    return ending;
}

const struct ms_solver ms_solver_stack = {
    .name = "stack",
    .summary = "depth-first, with a stack of headings and no coordinates",
    .takes_order = true,
    .has_stack = true,
    .explore = run_stack_search,
    .records = "Stack of headings",
};
