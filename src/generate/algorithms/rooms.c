/* A grid of 15x15 rooms, with one opening at a random position in each shared wall. */
#include "generate/core/canvas.h"

constexpr int32_t PERIOD = 16; /* a room and one wall */

/* Returns the size of the room that starts at `first`. The last room is extended to `end` if the
 * remainder is too small for another room. */
static int32_t compute_room_size(int32_t first, int32_t end) {
    return end - first <= PERIOD ? end - first : PERIOD - 1;
}

static bool carve_rooms(struct ms_canvas *canvas) {
    const int32_t bottom = canvas->open.rows - 1, right = canvas->open.cols - 1;
    for (int32_t top = 1; top < bottom; top += PERIOD) {
        for (int32_t left = 1; left < right; left += PERIOD) {
            struct ms_box room = {top, left, compute_room_size(top, bottom),
                                  compute_room_size(left, right)};
            ms_canvas_open_box(canvas, room);
            if (top > 1)
                ms_bitmap_set(&canvas->open, top - 1,
                              left + ms_canvas_choose_int(canvas, 0, room.cols - 1), true);
            if (left > 1)
                ms_bitmap_set(&canvas->open, top + ms_canvas_choose_int(canvas, 0, room.rows - 1),
                              left - 1, true);
        }
    }
    return true;
}

const struct ms_class ms_class_rooms = {
    .info = {"rooms", "a grid of rooms, with a door in each wall"},
    .carve = carve_rooms,
};
