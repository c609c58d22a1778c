/* Like `voids`, but the goal touches no wall, so a wall follower cannot reach it. */
#include "generate/algorithms/prim.h"

const struct ms_class ms_class_arena = {
    .info = {"arena", "voids, with the goal in the middle of one"},
    .carve = ms_carve_prim,
    .min_side = 7,
    .default_void_count = 4,
    .has_goal_in_void = true,
    .is_lattice = true,
};
