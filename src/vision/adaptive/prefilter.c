#include "vision/adaptive/prefilter.h"

#include "vision/adaptive/components.h"

/* Sets in `mask` the pixels of `box` that are darker than its midrange, unless it is uniform. */
static void threshold_block(struct ms_plane level, struct ms_box box, struct ms_plane mask) {
    constexpr int MIN_RANGE = 36; /* gray levels; above sensor noise and paper texture */
    uint8_t min = UINT8_MAX, max = 0;
    for (int32_t row = box.top; row < box.top + box.rows; row++) {
        const uint8_t *line = level.pixels + ms_plane_get_index(level, row, box.left);
        for (int32_t col = 0; col < box.cols; col++)
            min = MS_MIN(min, line[col]), max = MS_MAX(max, line[col]);
    }
    if (max - min < MIN_RANGE) return;
    const uint8_t threshold = (uint8_t)((min + max) / 2);
    for (int32_t row = box.top; row < box.top + box.rows; row++) {
        const size_t first = ms_plane_get_index(level, row, box.left);
        for (size_t i = first; i < first + (size_t)box.cols; i++)
            mask.pixels[i] = level.pixels[i] < threshold;
    }
}

/* True if one component of `mask` has a large fraction of the total perimeter. Also true if the
 * total is 0, as in an empty mask, since the test is then inconclusive. */
static bool has_dominant_component(struct ms_arena *arena, struct ms_plane mask) {
    constexpr size_t MAX_PERIMETER_RATIO = 16; /* allows for a maze that blur has cut into parts */
    const size_t checkpoint = ms_arena_get_checkpoint(arena);
    const struct ms_components components = ms_label_components(arena, mask, 4);
    size_t total = 0, max = 0;
    for (uint32_t label = 1; label < components.end; label++) {
        total += components.items[label].perimeter;
        max = MS_MAX(max, components.items[label].perimeter);
    }
    ms_arena_rewind(arena, checkpoint);
    return MAX_PERIMETER_RATIO * max >= total;
}

bool ms_may_contain_maze(struct ms_arena *arena, const struct ms_scaled_image *image) {
    /* Smaller images skip the prefilter, since their parameter search is fast. */
    constexpr size_t MIN_PIXELS = 3 << 20;
    constexpr int32_t BLOCK_SIDE = 64; /* spans a wall period, which downsampling bounds */
    const struct ms_plane level = image->channels[1];
    const size_t size = ms_plane_get_size(level), checkpoint = ms_arena_get_checkpoint(arena);
    if (size < MIN_PIXELS) return true;
    const struct ms_plane mask = ms_plane_create_like(arena, level);
    for (int32_t top = 0; top < level.rows; top += BLOCK_SIDE)
        for (int32_t left = 0; left < level.cols; left += BLOCK_SIDE)
            threshold_block(level,
                            (struct ms_box){top, left, MS_MIN(BLOCK_SIDE, level.rows - top),
                                            MS_MIN(BLOCK_SIDE, level.cols - left)},
                            mask);
    bool may_contain_maze = has_dominant_component(arena, mask);
    if (!may_contain_maze) {
        for (size_t i = 0; i < size; i++)
            mask.pixels[i] ^= 1;
        may_contain_maze = has_dominant_component(arena, mask);
    }
    ms_arena_rewind(arena, checkpoint);
    return may_contain_maze;
}
