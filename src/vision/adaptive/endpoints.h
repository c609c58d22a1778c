/* Locates the start and the goal in a segmentation. Each is the point that the user gave, a marker,
 * a gap in the outline, or a chamber at the center of the maze. */
#pragma once

#include "maze/source.h"
#include "vision/adaptive/segmentation.h"

/* In corridor widths. A marker this near a gap labels it, and may be drawn outside. */
constexpr double MS_MAX_MARKER_TO_GAP_DISTANCE = 2;

struct ms_image_endpoint {
    struct ms_point position; /* on the floor */
    enum ms_endpoint_source source;
    bool is_across_wall; /* a wall separates it from the point that the user gave */
    /* The bounding box of the marker if every cell in it is a goal; otherwise empty. */
    struct ms_box goal_area;
    bool is_at_gap;
    struct ms_point outside; /* if `is_at_gap`, a point just beyond the gap */
};

struct ms_image_endpoints {
    struct ms_image_endpoint start, goal;
    bool are_connected; /* both endpoints are in the same region */
};

/* The points that the user gave. */
struct ms_endpoint_overrides {
    bool has_start, has_goal;
    struct ms_point start, goal;
};

/* Returns false if the image does not determine an endpoint that `given` lacks. */
[[nodiscard]] bool ms_locate_endpoints(struct ms_arena *arena,
                                       const struct ms_segmentation *segmentation,
                                       const struct ms_endpoint_overrides *given,
                                       struct ms_image_endpoints *endpoints);
