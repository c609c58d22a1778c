/* The wall follower, by the left-hand or right-hand rule. The robot moves right until a wall is
 * ahead or on the followed side, and then follows that wall. This traces one closed curve, so the
 * first repeated state is the initial one. It cannot distinguish a goal off that curve from an
 * unreachable goal. */
#include <mazesolve/solve.h>
#include <string.h>

static enum ms_direction turn_toward_wall(enum ms_direction heading, bool is_right_handed) {
    return is_right_handed ? ms_rotate_right(heading) : ms_rotate_left(heading);
}

/* Returns the first of `exits`, starting at `heading` and turning away from the followed wall. */
static enum ms_direction find_first_exit(ms_sides exits, enum ms_direction heading,
                                         bool is_right_handed) {
    for (int turns = 0; turns < 3 && !(exits & ms_direction_to_mask(heading)); turns++)
        heading = turn_toward_wall(heading, !is_right_handed);
    return heading;
}

static enum ms_ending follow_wall(struct ms_robot *robot, void *) {
    const bool is_right_handed = strcmp(ms_robot_get_variant(robot), "right") == 0;
    const ms_sides required_exits =
        ms_direction_to_mask(MS_RIGHT) |
        ms_direction_to_mask(turn_toward_wall(MS_RIGHT, is_right_handed));
    while (ms_robot_running(robot) && (ms_robot_exits(robot) & required_exits) == required_exits)
        ms_robot_move(robot, MS_RIGHT);
    if (!ms_robot_exits(robot)) ms_robot_give_up(robot, "it is walled in");

    const enum ms_direction first_heading =
        find_first_exit(ms_robot_exits(robot), MS_RIGHT, is_right_handed);
    struct ms_pos offset = {0, 0}; /* from the first wall contact, by dead reckoning */
    for (enum ms_direction heading = first_heading; ms_robot_running(robot);) {
        ms_robot_move(robot, heading);
        offset = ms_get_neighbor(offset, heading);
        heading = find_first_exit(ms_robot_exits(robot), turn_toward_wall(heading, is_right_handed),
                                  is_right_handed);
        if (offset.row == 0 && offset.col == 0 && heading == first_heading)
            ms_robot_give_up(robot, "it followed the wall all the way round");
    }
    return MS_ENDING_STOPPED;
}

const struct ms_solver ms_solver_wall = {
    .name = "wall",
    .summary = "keeps a hand on the wall: wall:left (the default) or wall:right",
    .variants = (const char *const[]){"left", "right", nullptr},
    .may_give_up = true,
    .explore = follow_wall,
};
