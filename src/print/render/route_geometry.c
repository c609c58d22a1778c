#include "print/render/route_geometry.h"
#include "maze/pixel_coordinates.h"

#include <stdlib.h>

/* A route is 2/5 as wide as a cell. A cell too small for detail is filled, except between the thin
 * walls of a still image, where the route would merge with them. */
static struct ms_stroke get_grid_stroke(const struct ms_scene *scene) {
    const bool fills_cells =
        scene->scale < MS_MIN_DETAIL_SCALE && (!scene->maze->has_thin_walls || scene->players);
    return (struct ms_stroke){fills_cells ? ms_scene_get_cell_size(scene) : scene->scale * 2 / 5,
                              MS_PEN_SQUARE, MS_COLOR_ROUTE};
}

/* Returns a stroke narrower than the grid stroke, so that a diagonal run does not overlap the wall
 * corners on either side. */
static struct ms_stroke get_half_step_stroke(const struct ms_scene *scene) {
    return (struct ms_stroke){MS_MAX(scene->scale / 4, 1), MS_PEN_ROUND_DIAGONALS, MS_COLOR_ROUTE};
}

/* Returns a stroke of 1/3 of the corridor width, or one that fills tiles too small for detail. */
static struct ms_stroke get_overlay_stroke(const struct ms_scene *scene) {
    const struct ms_grid_transform *transform = &scene->maze->source.transform;
    const double corridor = transform->corridor_width * (double)scene->scale;
    const bool fills_tiles = corridor < MS_MIN_DETAIL_SCALE && !scene->maze->has_thin_walls &&
                             !transform->has_pixel_cells;
    return (struct ms_stroke){MS_MAX(llround(fills_tiles ? corridor : corridor / 3), 1),
                              transform->has_pixel_cells ? MS_PEN_ROUND : MS_PEN_ROUND_DIAGONALS,
                              MS_COLOR_ROUTE};
}

/* Returns the point of the canvas at which `stroke` crosses `cell`: its center, which for a square
 * pen is rounded so that the stroke's edges fall between pixels. */
static struct ms_point get_stroke_center(const struct ms_panel *panel, struct ms_pos cell,
                                         struct ms_stroke stroke) {
    const int64_t size =
        stroke.pen == MS_PEN_SQUARE ? stroke.width : ms_scene_get_cell_size(panel->scene);
    const struct ms_pixel_rect rect = ms_panel_get_cell_rect(panel, cell, size);
    return (struct ms_point){(double)rect.x + (double)size / 2, (double)rect.y + (double)size / 2};
}

/* Returns the transform from the maze's bitmap to the center line of `stroke` on the canvas. */
static struct ms_grid_transform make_grid_transform(const struct ms_panel *panel,
                                                    struct ms_stroke stroke) {
    const struct ms_maze *maze = panel->scene->maze;
    const struct ms_point center = get_stroke_center(panel, (struct ms_pos){0, 0}, stroke);
    const double pitch = (double)panel->scene->scale / (double)ms_maze_get_cell_stride(maze);
    const double offset = maze->has_thin_walls ? pitch : 0; /* the pixel offset of the first cell */
    return (struct ms_grid_transform){
        {center.x - offset, center.y - offset}, {pitch, 0}, {0, pitch}};
}

bool ms_draw_route(const struct ms_panel *panel, const struct ms_result *result) {
    const struct ms_scene *scene = panel->scene;
    const struct ms_stroke stroke = scene->background    ? get_overlay_stroke(scene)
                                    : result->half_steps ? get_half_step_stroke(scene)
                                                         : get_grid_stroke(scene);
    /* The polyline is computed under the maze's transform, so replace that in a shallow copy. */
    struct ms_maze maze = *scene->maze;
    if (!scene->background) maze.source.transform = make_grid_transform(panel, stroke);
    size_t point_count;
    MS_AUTO_FREE struct ms_point *points =
        result->half_steps ? ms_make_half_step_polyline(&maze, &maze.source.transform,
                                                        result->half_steps, &point_count)
                           : ms_make_route_polyline(&maze, result->moves, &point_count);
    if (!points) return false;
    for (size_t i = 0; scene->background && i < point_count; i++)
        points[i] = ms_panel_map_image_point(panel, points[i]);
    panel->canvas->draw_polyline(panel->canvas->context, points, point_count, stroke);
    return true;
}

void ms_draw_route_segment(const struct ms_panel *panel, struct ms_pos cell) {
    const struct ms_stroke stroke = get_grid_stroke(panel->scene);
    const struct ms_point points[] = {
        get_stroke_center(panel, ms_snapshot_get_predecessor(panel->snapshot, cell), stroke),
        get_stroke_center(panel, cell, stroke)};
    panel->canvas->draw_polyline(panel->canvas->context, points, MS_COUNT(points), stroke);
}

/* Stroking every turn with a pen of `width` is slow. Instead the route is sampled at intervals of
 * `width` / 3, and the bounding box of each pair of samples is filled. */
void ms_draw_route_halo(const struct ms_panel *panel, const char *moves, int64_t width) {
    const int64_t stride = width / panel->scene->scale / 3 + 1;
    struct ms_pos cell = panel->scene->maze->start;
    while (*moves) {
        const struct ms_pixel_rect from = ms_panel_get_cell_rect(panel, cell, width);
        for (int64_t i = 0; i < stride && *moves; i++)
            cell = ms_route_consume_move(&moves, cell);
        const struct ms_pixel_rect to = ms_panel_get_cell_rect(panel, cell, width);
        ms_panel_fill_rect(panel,
                           (struct ms_pixel_rect){MS_MIN(from.x, to.x), MS_MIN(from.y, to.y),
                                                  llabs(to.x - from.x) + width,
                                                  llabs(to.y - from.y) + width},
                           MS_COLOR_HALO);
    }
}
