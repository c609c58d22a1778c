/* One panel of a scene, and the mapping from maze coordinates to its pixels. */
#pragma once

#include "print/render/scene.h"

/* A corridor narrower than this many pixels is drawn in a single color. */
constexpr int MS_MIN_DETAIL_SCALE = 5;

struct ms_panel {
    const struct ms_scene *scene;
    const struct ms_canvas *canvas;
    int64_t x, y;                       /* the top left corner on the canvas */
    const uint8_t *shades;              /* from ms_compute_shades(); may be nullptr */
    const struct ms_snapshot *snapshot; /* may be nullptr */
};

/* Returns the pixel offset of the row or column `index` of the maze's bitmap. */
MS_INLINE int64_t ms_scene_get_offset(const struct ms_scene *scene, int64_t index) {
    return scene->maze->has_thin_walls ? index / 2 * scene->scale + index % 2 * scene->wall_width
                                       : index * scene->scale;
}

/* Returns the pixels of the columns [`first_col`, `end_col`) in one `row` of the maze's bitmap. */
MS_INLINE struct ms_pixel_rect ms_panel_get_span_rect(const struct ms_panel *panel, int64_t row,
                                                      int64_t first_col, int64_t end_col) {
    const struct ms_scene *scene = panel->scene;
    const int64_t x = ms_scene_get_offset(scene, first_col), y = ms_scene_get_offset(scene, row);
    return (struct ms_pixel_rect){panel->x + x, panel->y + y,
                                  ms_scene_get_offset(scene, end_col) - x,
                                  ms_scene_get_offset(scene, row + 1) - y};
}

/* Returns the width and height of a cell, excluding thin walls. */
MS_INLINE int64_t ms_scene_get_cell_size(const struct ms_scene *scene) {
    return scene->scale - scene->wall_width;
}

/* Returns a square of `size` pixels, centered on `cell`. */
MS_INLINE struct ms_pixel_rect ms_panel_get_cell_rect(const struct ms_panel *panel,
                                                      struct ms_pos cell, int64_t size) {
    const struct ms_scene *scene = panel->scene;
    const int64_t offset = scene->wall_width + (ms_scene_get_cell_size(scene) - size) / 2;
    return (struct ms_pixel_rect){panel->x + cell.col * scene->scale + offset,
                                  panel->y + cell.row * scene->scale + offset, size, size};
}

/* Converts `point` from pixels of the background image to pixels of the canvas. */
MS_INLINE struct ms_point ms_panel_map_image_point(const struct ms_panel *panel,
                                                   struct ms_point point) {
    const double scale = (double)panel->scene->scale;
    return (struct ms_point){(double)panel->x + point.x * scale,
                             (double)panel->y + point.y * scale};
}

MS_INLINE void ms_panel_fill_rect(const struct ms_panel *panel, struct ms_pixel_rect rect,
                                  enum ms_color_role color) {
    panel->canvas->fill_rect(panel->canvas->context, rect, color);
}

/* Fills a square of `size` pixels, centered on `cell`. */
MS_INLINE void ms_panel_fill_cell(const struct ms_panel *panel, struct ms_pos cell, int64_t size,
                                  enum ms_color_role color) {
    ms_panel_fill_rect(panel, ms_panel_get_cell_rect(panel, cell, size), color);
}

MS_INLINE void ms_panel_draw_text(const struct ms_panel *panel, int64_t x, int64_t baseline,
                                  int64_t text_scale, const char *text) {
    panel->canvas->draw_text(panel->canvas->context, x, baseline, text_scale, text);
}
