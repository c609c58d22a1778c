/* Connected-component labeling of a mask, by union-find on its horizontal runs. Leptonica's version
 * copies the bounding box of each component, which is very slow for concentric rings. */
#pragma once

#include "bitmap/bitmap.h"
#include "vision/adaptive/plane.h"

struct ms_component {
    struct ms_box box;
    size_t area;
    size_t perimeter; /* pixel sides that adjoin a clear pixel within the plane */
    struct ms_point centroid;
};

/* Labels start at 1. Label 0 is the background, and `items[0]` is zeroed. */
struct ms_components {
    uint32_t *labels;           /* by pixel index */
    struct ms_component *items; /* by label */
    uint32_t end;               /* one past the last label */
    uint32_t largest;           /* the label with the greatest area, or 0 if there is none */
};

/* `connectivity` is 4, or 8 to connect diagonal neighbors too. */
struct ms_components ms_label_components(struct ms_arena *arena, struct ms_plane mask,
                                         int connectivity);

/* Sets the pixels of `plane` that belong to component `label` to `value`. */
void ms_fill_component(struct ms_plane plane, const struct ms_components *components,
                       uint32_t label, uint8_t value);

/* Returns the longer side of the bounding box. */
static inline int32_t ms_component_get_length(const struct ms_component *component) {
    return MS_MAX(component->box.rows, component->box.cols);
}

/* Returns the shorter side of the bounding box. */
static inline int32_t ms_component_get_width(const struct ms_component *component) {
    return MS_MIN(component->box.rows, component->box.cols);
}

/* Returns the mean stroke width. */
static inline double ms_component_get_thickness(const struct ms_component *component) {
    return 2 * (double)component->area / (double)MS_MAX(component->perimeter, 1U);
}

/* True for a blob: its aspect ratio is below 2, and it fills over half of its bounding box. */
static inline bool ms_component_is_compact(const struct ms_component *component) {
    return 2 * ms_component_get_width(component) > ms_component_get_length(component) &&
           2 * component->area > (size_t)component->box.rows * (size_t)component->box.cols;
}
