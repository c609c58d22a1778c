/** The robot interface for explorers. The simulator owns the maze and the counts. */
#ifndef MAZESOLVE_EXPLORER_H
#define MAZESOLVE_EXPLORER_H

#include "maze.h"

/** A simulated robot, which senses only its four neighbors. */
struct ms_robot;

/** Provides the robot's position and the goals. Only a `navigate` callback receives one. */
struct ms_locator;

/** An explorer's return value. It is ignored if the robot has reached a goal. */
enum ms_ending {
    MS_ENDING_STOPPED,  /**< ms_robot_running() returned false, or the explorer gives up */
    MS_ENDING_NO_ROUTE, /**< the explorer has proved that no goal is reachable */
    MS_ENDING_NO_MEMORY,
};

/** Returns false once the robot has reached a goal, reached its step limit, or hit a wall. */
MS_API bool ms_robot_running(const struct ms_robot *robot);

/** Returns the directions in which there is no wall. */
MS_API ms_sides ms_robot_exits(const struct ms_robot *robot);

/** Returns the exits that lead to a cell not yet visited in this run. */
MS_API ms_sides ms_robot_unvisited(const struct ms_robot *robot);

/** Selects one of `options`, which must not be empty, by the solver's ORDER. */
MS_API enum ms_direction ms_robot_choose(struct ms_robot *robot, ms_sides options);

/** Takes one step in `direction`. Does nothing once the robot has stopped running. */
MS_API void ms_robot_move(struct ms_robot *robot, enum ms_direction direction);

/** Returns true if the robot's cell has three or more exits. */
MS_API bool ms_robot_at_junction(const struct ms_robot *robot);

/** Takes one step in `direction`, and follows the corridor to the next junction, dead end or the
 *  start. If the first cell was unvisited, the robot also stops before a visited cell. Returns the
 *  final heading. */
MS_API enum ms_direction ms_robot_follow(struct ms_robot *robot, enum ms_direction direction);

/** Reports the explorer's current number of records, for the `stored` count. */
MS_API void ms_robot_holds(struct ms_robot *robot, size_t record_count);

/** Emits MS_EVENT_REPLAY: the next step, in `direction`, was read from the explorer's memory. */
MS_API void ms_robot_recalls(struct ms_robot *robot, enum ms_direction direction);

/** Stops the robot, and copies `reason` into the result. */
MS_API void ms_robot_give_up(struct ms_robot *robot, const char *reason);

/** Returns the 1-based number of the current run on this maze. */
MS_API unsigned ms_robot_run(const struct ms_robot *robot);

/** Returns the VARIANT of NAME:VARIANT, or an empty string. */
MS_API const char *ms_robot_get_variant(const struct ms_robot *robot);

/** Returns the robot's cell. */
MS_API struct ms_pos ms_locator_position(const struct ms_locator *locator);

/** Returns the array of goals, and stores its length in `count`. */
MS_API const struct ms_pos *ms_locator_get_goals(const struct ms_locator *locator, size_t *count);

/** Returns whether walls lie between cells or fill whole cells. */
MS_API enum ms_wall_kind ms_locator_get_wall_kind(const struct ms_locator *locator);

/** Returns the maze's row and column counts. */
MS_API struct ms_pos ms_locator_get_size(const struct ms_locator *locator);

#endif
