/* The planners that other planners call. For both, `plan->memory` must begin with a struct
 * ms_parent_map. */
#pragma once

#include "solve/core/plan.h"

enum ms_status ms_plan_bfs(struct ms_plan *plan);
enum ms_status ms_plan_astar(struct ms_plan *plan);
