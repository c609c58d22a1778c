#include "print/render/overlay.h"

#include "maze/pixel_coordinates.h"
#include "print/render/route_geometry.h"

/* Fills the rectangle from `first` to `last`, extended by `padding` on each side. All three are in
 * pixels of the background image. */
static void fill_padded_rect(const struct ms_panel *panel, struct ms_point first,
                             struct ms_point last, struct ms_point padding,
                             enum ms_color_role color) {
    const struct ms_point min = ms_panel_map_image_point(
        panel, (struct ms_point){first.x - padding.x, first.y - padding.y});
    const struct ms_point max =
        ms_panel_map_image_point(panel, (struct ms_point){last.x + padding.x, last.y + padding.y});
    const int64_t x = llround(min.x), y = llround(min.y);
    ms_panel_fill_rect(panel, (struct ms_pixel_rect){x, y, llround(max.x) - x, llround(max.y) - y},
                       color);
}

static void draw_explored_cells(const struct ms_panel *panel, const struct ms_bitmap *explored) {
    const struct ms_grid_transform *transform = &panel->scene->maze->source.transform;
    /* Where each pixel is a cell, widen the explored line to match the route. */
    const double min_padding = transform->has_pixel_cells ? transform->corridor_width / 6 : 0;
    const double skew = fabs(transform->col_step.y);
    const struct ms_point padding = {MS_MAX((transform->col_step.x + skew) / 2, min_padding),
                                     MS_MAX((transform->row_step.y + skew) / 2, min_padding)};
    const size_t cols = (size_t)explored->cols;
    for (int32_t row = 0; row < explored->rows; row++) {
        const uint64_t *bits = ms_bitmap_get_row(explored, row);
        for (size_t first = 0, end; (first = ms_bits_find(bits, first, cols, true)) < cols;
             first = end) {
            /* A run on a skewed grid is not an axis-aligned rectangle, so fill it cell by cell. */
            end = skew > 0 ? first + 1 : ms_bits_find(bits, first, cols, false);
            fill_padded_rect(panel, ms_transform_to_pixels(transform, row, (double)first),
                             ms_transform_to_pixels(transform, row, (double)end - 1), padding,
                             MS_COLOR_EXPLORED);
        }
    }
}

/* Fills a square on `cell` that is two thirds as wide as the corridor. */
static void draw_marker(const struct ms_panel *panel, struct ms_pos cell,
                        enum ms_color_role color) {
    const struct ms_point center = ms_get_cell_center(panel->scene->maze, cell);
    const double radius = panel->scene->maze->source.transform.corridor_width / 3;
    fill_padded_rect(panel, center, center, (struct ms_point){radius, radius}, color);
}

bool ms_draw_overlay(const struct ms_panel *panel, const struct ms_result *result) {
    const struct ms_scene *scene = panel->scene;
    const struct ms_maze *maze = scene->maze;
    panel->canvas->draw_background(
        panel->canvas->context, (struct ms_pixel_rect){panel->x, panel->y, scene->maze_size.width,
                                                       scene->maze_size.height});
    struct ms_bitmap explored = maze->open;
    explored.words = result->explored;
    if (explored.words) draw_explored_cells(panel, &explored);
    if (result->moves && !ms_draw_route(panel, result)) return false;
    if (result->verdict == MS_GAVE_UP) draw_marker(panel, result->end, MS_COLOR_ROUTE);

    /* In narrow corridors, or without a grid, endpoint markers would obscure the image. */
    const struct ms_grid_transform *transform = &maze->source.transform;
    if (transform->corridor_width * (double)scene->scale < MS_MIN_DETAIL_SCALE ||
        transform->has_pixel_cells)
        return true;
    for (size_t i = 0; i < maze->goal_count; i++)
        draw_marker(panel, maze->goals[i], MS_COLOR_GOAL);
    draw_marker(panel, maze->start, MS_COLOR_START);
    return true;
}
