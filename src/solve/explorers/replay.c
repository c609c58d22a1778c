/* Explores once, then replays the stored route. The first run is that of `stack`, which pops every
 * dead end, so the final stack contains the route's decisions in order. Later runs read it from the
 * bottom: they follow each corridor, and take the recorded exit at each decision cell. */
#include "stack.h"

struct replay_state {
    struct decision_stack stack;
    enum ms_ending first_ending;
};

static enum ms_ending replay_route(struct ms_robot *robot, const struct decision_stack *stack) {
    ms_robot_holds(robot, stack->count);
    for (size_t i = 0; i < stack->count && ms_robot_running(robot); i++) {
        ms_robot_recalls(robot, stack->items[i].departure);
        ms_robot_follow(robot, stack->items[i].departure);
    }
    if (ms_robot_running(robot)) ms_robot_give_up(robot, "its first run did not reach a goal");
    return MS_ENDING_STOPPED;
}

static enum ms_ending explore_or_replay(struct ms_robot *robot, void *memory) {
    struct replay_state *state = memory;
    if (ms_robot_run(robot) == 1)
        return state->first_ending = ms_explore_with_stack(robot, &state->stack);
    if (state->first_ending != MS_ENDING_STOPPED) return state->first_ending;
    return replay_route(robot, &state->stack);
}

static void free_state(void *memory) {
    free(((struct replay_state *)memory)->stack.items);
}

const struct ms_solver ms_solver_replay = {
    .name = "replay",
    .summary = "explores as stack does, then repeats the route from that stack",
    .takes_order = true,
    .has_stack = true,
    .default_runs = 2,
    .explore = explore_or_replay,
    .memory_size = sizeof(struct replay_state),
    .forget = free_state,
    .records = "Stack of headings",
};
