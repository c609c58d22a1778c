/* A micromouse maze: a start with one exit, and a goal room with one entrance. A corridor surrounds
 * that room, so its walls are connected to no others and a wall follower never reaches it. */
#include "generate/algorithms/dfs.h"
#include <stdlib.h>

constexpr double LOOP_PROBABILITY = 0.06; /* adds cycles, so that several routes exist */

static void open_goal_room(struct ms_canvas *canvas) {
    const struct ms_pos post = ms_canvas_get_center(canvas);
    ms_canvas_open_box(canvas, (struct ms_box){post.row - 3, post.col - 3, 7, 7});
    for (int32_t row = -2; row <= 2; row++)
        for (int32_t col = -2; col <= 2; col++)
            ms_bitmap_set(&canvas->open, post.row + row, post.col + col,
                          abs(row) < 2 && abs(col) < 2);
    enum ms_direction side = (enum ms_direction)ms_canvas_choose_int(canvas, 0, 3);
    enum ms_direction lateral =
        ms_canvas_choose_int(canvas, 0, 1) ? ms_rotate_left(side) : ms_rotate_right(side);
    struct ms_pos entrance =
        ms_get_neighbor(ms_get_neighbor(ms_get_neighbor(post, side), side), lateral);
    ms_bitmap_set(&canvas->open, entrance.row, entrance.col, true);
}

static bool carve_micromouse(struct ms_canvas *canvas) {
    const struct ms_pos post = ms_canvas_get_center(canvas), start = {canvas->open.rows - 2, 1};
    MS_AUTO_BITMAP struct ms_bitmap unvisited = {};
    if (!ms_canvas_make_cell_bitmap(canvas, &unvisited)) return false;
    ms_bitmap_set_lattice(&canvas->open); /* the tree omits the start and the goals */
    for (int32_t i = 0; i < 4; i++)
        ms_bitmap_set(&unvisited, post.row - 1 + i / 2 * 2, post.col - 1 + i % 2 * 2, false);
    ms_bitmap_set(&unvisited, start.row, start.col, false);
    if (!ms_carve_dfs_tree(canvas, &unvisited,
                           ms_bitmap_get_index(&unvisited, start.row - 2, start.col)))
        return false;

    ms_canvas_open_loops(canvas, LOOP_PROBABILITY);
    ms_bitmap_set(&canvas->open, start.row - 1, start.col, true);
    ms_bitmap_set(&canvas->open, start.row, start.col + 1, false);
    open_goal_room(canvas);
    canvas->start = start;
    return true;
}

const struct ms_class ms_class_micromouse = {
    .info = {"micromouse", "a contest maze; --format=lines or num counts it in its 16x16 cells"},
    .carve = carve_micromouse,
    .min_side = 13,
    .is_micromouse = true,
    .is_lattice = true,
};
