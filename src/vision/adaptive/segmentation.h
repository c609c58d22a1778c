/* The division of an image into walls, markers, floor and exterior, and the parameters that select
 * one such division. All positions and lengths are in pixels of the downsampled image. */
#pragma once

#include "vision/adaptive/components.h"
#include "vision/core/color.h"

/* How the outline of the maze is found. No route may leave the outline. */
enum ms_outline_mode {
    MS_OUTLINE_WITHOUT_FRAME, /* a plain line around or beside the maze is decoration */
    MS_OUTLINE_WITH_FRAME,    /* a plain line around the maze is the outer wall */
    MS_OUTLINE_OPEN_FIELD /* there is no outer wall: the outline is the obstacles' bounding box */
};

struct ms_segmentation_params {
    bool has_light_walls;
    uint8_t threshold;     /* the minimum contrast of a wall */
    enum ms_hue route_hue; /* the hue of a drawn solution, which is floor; or MS_HUE_NONE */
    bool has_wide_walls;   /* wide foreground is wall, rather than the surroundings of the page */
    bool closes_cracks;    /* a very narrow opening is a drawing error, and is treated as wall */
    enum ms_outline_mode outline_mode;
};

/* A blob that may mark the start or the goal. */
struct ms_marker {
    struct ms_point center;
    double size; /* the square root of its area */
    enum ms_hue hue;
    struct ms_box box;
    bool is_composite; /* it consists of adjacent blobs, such as the four cells of a goal */
};

/* A segment of the outline at which the floor adjoins the exterior. */
struct ms_outline_gap {
    struct ms_point center;
    double width;
    uint32_t region; /* the label of that floor */
};

/* At most two markers or gaps are endpoints; the others are stored for merging and filtering. */
constexpr size_t MS_MAX_MARKERS = 12;
constexpr size_t MS_MAX_OUTLINE_GAPS = 8;

/* A shorter wall component, relative to the corridor width, may be a letter or an arrow. */
constexpr double MS_MIN_MAZE_WALL_LENGTH = 2.5;

/* A narrower gap, relative to the corridor width, is a drawing error rather than an entrance. */
constexpr double MS_MIN_ENTRANCE_WIDTH = 0.4;

struct ms_segmentation {
    /* Set by ms_segment_walls(). */
    struct ms_plane wall;
    struct ms_components wall_components;
    double corridor_width; /* 0 if there are no corridors */
    double wall_thickness;
    struct ms_marker markers[MS_MAX_MARKERS]; /* largest first */
    size_t marker_count;
    double min_marker_size;
    bool has_endpoint_markers; /* there are two colored markers, which must be the endpoints */

    /* Set by ms_find_outline(). */
    struct ms_plane interior, floor; /* the area within the outline, and its walkable subset */
    struct ms_components regions;    /* of the floor */
    bool *region_has_gap;            /* by region label */
    uint16_t *clearance;             /* by pixel index: the distance to the nearest wall */
    struct ms_outline_gap gaps[MS_MAX_OUTLINE_GAPS]; /* the gaps of large regions */
    size_t gap_count;                                /* may exceed MS_MAX_OUTLINE_GAPS */
    bool has_dead_end_gap; /* an entrance leads only into a small region */
    bool is_unenclosed;    /* some gap is too wide to be an entrance */
    /* If true, MS_OUTLINE_WITH_FRAME would give a different outline. */
    bool has_frame;
};

/* Returns the label of the floor region at `point`, or 0. */
static inline uint32_t ms_get_region_label(const struct ms_segmentation *segmentation,
                                           struct ms_point point) {
    return segmentation->regions.labels[ms_point_to_index(segmentation->floor, point)];
}

/* True if region `label` is comparable in area to the largest one. */
static inline bool ms_is_large_region(const struct ms_segmentation *segmentation, uint32_t label) {
    /* A region smaller than the largest by more than this ratio was probably isolated by
     * clutter. */
    constexpr size_t MAX_AREA_RATIO = 12;
    const struct ms_components *regions = &segmentation->regions;
    return label &&
           MAX_AREA_RATIO * regions->items[label].area >= regions->items[regions->largest].area;
}
