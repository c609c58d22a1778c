/* Converts a maze to the wall kind, the outer wall and the shape of a sample format. */
#pragma once

#include "sample/format.h"

/* One attempt to adapt a maze. `rules` and `has_outer_wall` may be stricter than the format's. */
struct ms_adaptation {
    const struct ms_sample_format *format;
    struct ms_endpoint_rule rules[2];
    bool has_outer_wall;
    bool keeps_endpoints;
    const struct ms_maze *original;
    struct ms_maze
        *maze; /* the working copy, or nullptr; the caller frees it even after a failure */
};

/* Sets `adaptation->maze` to a reshaped copy of the original, whose endpoints are open. */
enum ms_status ms_reshape_maze(struct ms_adaptation *adaptation, struct ms_error *error);
