/* The micromouse flood-fill algorithm. It assumes that there are no walls except the observed ones,
 * and always steps along a shortest route on that optimistic map. The map persists between runs, so
 * each run either discovers a wall or is a shortest route. */
#include "solve/explorers/replanner.h"
#include <mazesolve/solve.h>

struct flood_state {
    struct ms_replanner map;
    size_t wall_count;
};

static enum ms_ending run_flood_fill(struct ms_robot *robot, const struct ms_locator *locator,
                                     void *memory) {
    struct flood_state *state = memory;
    struct ms_replanner *map = &state->map;
    if (!map->cells && !ms_replanner_init(map, locator)) return MS_ENDING_NO_MEMORY;

    map->is_on_route = false;
    ms_robot_holds(robot, state->wall_count);
    while (ms_robot_running(robot)) {
        struct ms_pos position = ms_locator_position(locator);
        ms_sides new_walls = ms_replanner_get_exits(map, position) & ~ms_robot_exits(robot),
                 best_exits;
        ms_robot_holds(robot, state->wall_count += ms_count_sides(new_walls));
        if (!ms_replanner_replan(map, position, new_walls, &best_exits)) return MS_ENDING_NO_MEMORY;
        if (!best_exits) return MS_ENDING_NO_ROUTE;
        ms_robot_move(robot, ms_robot_choose(robot, best_exits));
    }
    return MS_ENDING_STOPPED;
}

static void free_state(void *memory) {
    ms_replanner_free(&((struct flood_state *)memory)->map);
}

const struct ms_solver ms_solver_flood = {
    .name = "flood",
    .summary = "maps what it sees, and replans toward the goal",
    .default_order = "toward",
    .navigate = run_flood_fill,
    .memory_size = sizeof(struct flood_state),
    .forget = free_state,
    .records = "Walls seen",
};
