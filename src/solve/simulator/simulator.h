/* Simulates one run of a robot: creates the robot, passes it to a controller, and fills in the
 * result from its counts. */
#pragma once

#include "solve/core/solver_kind.h"

/* Runs a solver's `explore` or `navigate` callback. */
extern const struct ms_solver_kind ms_explorer_kind;

/* A function that moves `robot` until the run ends. */
typedef enum ms_ending ms_robot_controller(struct ms_robot *robot, struct ms_run_context *context,
                                           struct ms_result *result);

/* Runs `controller`, and sets the verdict, route and counts of `result`, except for `total` and the
 * score. Returns false if out of memory. */
[[nodiscard]] bool ms_simulate_run(struct ms_run_context *context, ms_robot_controller *controller,
                                   struct ms_result *result);
