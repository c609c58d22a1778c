/* Recursive division: split a room across its longer side with a wall that has one opening, and
 * repeat on both halves until only corridors remain. Rooms are measured in cells. */
#include "generate/core/canvas.h"

static struct ms_box transpose_box(struct ms_box room) {
    return (struct ms_box){room.left, room.top, room.cols, room.rows};
}

static void divide_room(struct ms_canvas *canvas, struct ms_box room, struct ms_box halves[2]) {
    bool is_vertical =
        room.cols != room.rows ? room.cols > room.rows : ms_canvas_choose_int(canvas, 0, 1);
    if (is_vertical) room = transpose_box(room);
    int32_t split = ms_canvas_choose_int(canvas, 1, room.rows - 1), wall = 2 * (room.top + split);
    int32_t opening = 2 * (room.left + ms_canvas_choose_int(canvas, 0, room.cols - 1)) + 1;
    ms_bitmap_set(&canvas->open, is_vertical ? opening : wall, is_vertical ? wall : opening, true);
    halves[0] = (struct ms_box){room.top, room.left, split, room.cols};
    halves[1] = (struct ms_box){room.top + split, room.left, room.rows - split, room.cols};
    for (size_t i = 0; is_vertical && i < 2; i++)
        halves[i] = transpose_box(halves[i]);
}

static bool carve_division(struct ms_canvas *canvas) {
    MS_AUTO_FREE MS_ARRAY(struct ms_box) rooms = {};
    const struct ms_pos size = ms_canvas_get_lattice_size(canvas);
    if (!MS_PUSH(&rooms, (struct ms_box){0, 0, size.row, size.col})) return false;
    while (rooms.count) {
        if (!MS_RESERVE(&rooms, 1)) return false;
        struct ms_box room = rooms.items[--rooms.count];
        if (room.rows == 1 || room.cols == 1) {
            ms_canvas_open_box(canvas, (struct ms_box){2 * room.top + 1, 2 * room.left + 1,
                                                       2 * room.rows - 1, 2 * room.cols - 1});
        } else {
            divide_room(canvas, room, rooms.items + rooms.count);
            rooms.count += 2;
        }
    }
    return true;
}

const struct ms_class ms_class_division = {
    .info = {"division", "perfect, by recursive division"},
    .carve = carve_division,
    .is_lattice = true,
};
