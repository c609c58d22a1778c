/* A random walk: each step chooses uniformly among the exits. */
#include <mazesolve/solve.h>

static enum ms_ending run_random_walk(struct ms_robot *robot, void *) {
    if (!ms_robot_exits(robot)) ms_robot_give_up(robot, "it is walled in");
    while (ms_robot_running(robot))
        ms_robot_move(robot, ms_robot_choose(robot, ms_robot_exits(robot)));
    return MS_ENDING_STOPPED;
}

const struct ms_solver ms_solver_mouse = {
    .name = "mouse",
    .summary = "a random walk, until its step limit",
    .default_order = "random",
    .may_give_up = true,
    .may_not_finish = true,
    .explore = run_random_walk,
};
