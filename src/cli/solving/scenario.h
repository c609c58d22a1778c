/* Solves the queries of a MovingAI scenario on one map, with each solver prepared once. */
#pragma once

#include "solving/runner.h"

enum exit_code solve_scenario(struct runner *runner, const char *map_name,
                              const struct ms_maze *map, const char *scenario_path);
