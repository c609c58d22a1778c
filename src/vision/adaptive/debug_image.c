#include "vision/adaptive/debug_image.h"

enum palette_index { EXTERIOR, CLUTTER, WALL, FLOOR, ISOLATED_FLOOR, START, GOAL, PALETTE_SIZE };

static const unsigned palette[PALETTE_SIZE] = {
    [EXTERIOR] = 0xC8C8C8,       [CLUTTER] = 0x999999, [WALL] = 0x222222, [FLOOR] = 0xFFFFFF,
    [ISOLATED_FLOOR] = 0xFFE9A8, [START] = 0x0072B2,   [GOAL] = 0xD55E00};

static enum palette_index classify_point(const struct ms_segmentation_candidate *candidate,
                                         struct ms_point point) {
    /* An endpoint's disk fits in a corridor, but is at least a few pixels wide to be visible. */
    constexpr double RADIUS_PER_CORRIDOR = 0.4;
    constexpr double MIN_RADIUS = 2;
    const struct ms_segmentation *segmentation = &candidate->segmentation;
    const double radius = MS_MAX(RADIUS_PER_CORRIDOR * segmentation->corridor_width, MIN_RADIUS);
    if (candidate->has_endpoints) {
        if (ms_point_distance(point, candidate->endpoints.start.position) < radius) return START;
        if (ms_point_distance(point, candidate->endpoints.goal.position) < radius) return GOAL;
    }
    const size_t index = ms_point_to_index(segmentation->wall, point);
    if (!segmentation->interior.pixels[index])
        return segmentation->wall_components.labels[index] ? CLUTTER : EXTERIOR;
    if (segmentation->wall.pixels[index]) return WALL;
    const uint32_t region = segmentation->regions.labels[index];
    return region && region != segmentation->regions.largest ? ISOLATED_FLOOR : FLOOR;
}

enum ms_status ms_render_debug_image(const struct ms_segmentation_candidate *candidate,
                                     int32_t scale, struct ms_image **image,
                                     struct ms_error *error) {
    struct ms_image *rendering;
    MS_TRY(ms_image_create((*image)->rows, (*image)->cols, true, &rendering, error));
    rendering->palette_size = PALETTE_SIZE;
    for (size_t i = 0; i < PALETTE_SIZE; i++)
        rendering->palette[i] = ms_unpack_rgb(palette[i]);
    uint8_t *pixel = rendering->pixels;
    for (int32_t row = 0; row < rendering->rows; row++)
        for (int32_t col = 0; col < rendering->cols; col++)
            *pixel++ = (uint8_t)classify_point(
                candidate, (struct ms_point){(col + 0.5) / scale, (row + 0.5) / scale});
    ms_free(*image);
    *image = rendering;
    return MS_OK;
}
