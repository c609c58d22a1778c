/* Splits an image into bitmaps of its walls and its markers, with one global threshold. */
#pragma once

#include "image/image.h"
#include "vision/core/detection.h"

/* Each bitmap has one bit per pixel. `start` and `goal` are unallocated if no pixel has the color
 * of that marker. */
struct ms_binary_layers {
    struct ms_bitmap wall, start, goal;
    /* Only two gray levels occur, apart from markers and the output colors of mazesolve. */
    bool is_bilevel;
    bool has_light_walls;
};

/* Fills in *layers, which must be zeroed. Returns false if memory runs out. The caller calls
 * ms_binary_layers_free() in either case. */
[[nodiscard]] bool ms_binarize_image(const struct ms_image *image, enum ms_polarity polarity,
                                     struct ms_binary_layers *layers);

void ms_binary_layers_free(struct ms_binary_layers *layers);

/* Returns the bounding box of the set pixels; it is empty if `layer` is unallocated. */
static inline struct ms_box ms_get_layer_bounds(const struct ms_bitmap *layer) {
    return layer->words ? ms_bitmap_compute_bounds(layer) : (struct ms_box){};
}
