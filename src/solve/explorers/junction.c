/* Depth-first search with a map of junctions. On first reaching a junction, record its position and
 * the arrival heading. Take unvisited exits while there are any. When a junction has none left,
 * look up its arrival heading and leave in the reverse direction. Corridors need no record, because
 * they have only one exit for backtracking. */
#include "heading_map.h"
#include <mazesolve/solve.h>

static enum ms_ending search_junctions(struct ms_robot *robot, const struct ms_locator *locator,
                                       struct ms_heading_map *arrivals) {
    const struct ms_pos start = ms_locator_position(locator);
    if (!ms_heading_map_put(arrivals, start, MS_UP)) return MS_ENDING_NO_MEMORY;
    while (ms_robot_running(robot)) {
        ms_robot_holds(robot, arrivals->count);
        if (!ms_robot_unvisited(robot)) {
            const struct ms_pos position = ms_locator_position(locator);
            if (position.row == start.row && position.col == start.col) return MS_ENDING_NO_ROUTE;
            ms_robot_follow(robot, ms_reverse(ms_heading_map_get(arrivals, position)));
            continue;
        }
        const enum ms_direction direction = ms_robot_choose(robot, ms_robot_unvisited(robot));
        const enum ms_direction heading = ms_robot_follow(robot, direction);
        if (!ms_robot_at_junction(robot))
            ms_robot_follow(robot, ms_reverse(heading)); /* backtrack from a dead end */
        else if (!ms_heading_map_put(arrivals, ms_locator_position(locator), heading))
            return MS_ENDING_NO_MEMORY;
    }
    return MS_ENDING_STOPPED;
}

static enum ms_ending explore_with_map(struct ms_robot *robot, const struct ms_locator *locator,
                                       void *memory) {
    (void)memory;
    struct ms_heading_map arrivals = {0};
    const enum ms_ending ending = search_junctions(robot, locator, &arrivals);
    ms_heading_map_free(&arrivals);
    return ending;
}

const struct ms_solver ms_solver_junction = {
    .name = "junction",
    .summary = "depth-first, with a hash map from each junction to its first arrival",
    .takes_order = true,
    .navigate = explore_with_map,
    .records = "Junction map",
    .records_are_cells = true,
};
