/* The robot operations that the library needs in addition to those in <mazesolve/explorer.h>. */
#pragma once

#include <mazesolve/solve.h>

/* Visits the start cell, which begins the run of an initialized robot. */
void ms_robot_start(struct ms_robot *robot);

/* Stops a running robot, and stores `reason` and `text` in the result. */
void ms_robot_stop(struct ms_robot *robot, enum ms_stop_reason reason, const char *text);

/* Returns true once the robot has stopped on a goal. */
bool ms_robot_has_arrived(const struct ms_robot *robot);

/* Like ms_robot_move(), but entering a goal does not end the run. */
void ms_robot_pass_through(struct ms_robot *robot, enum ms_direction direction);

/* Counts a `move` into a wall, without ending the run. */
void ms_robot_count_crash(struct ms_robot *robot, const char *move);

/* Resets the robot's position to the start. The counts and the visited cells are preserved. */
void ms_robot_reset_position(struct ms_robot *robot);
