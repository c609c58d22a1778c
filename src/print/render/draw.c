#include "print/render/draw.h"

#include "print/render/caption.h"
#include "print/render/font.h"
#include "print/render/frame.h"
#include "print/render/overlay.h"
#include "print/render/route_geometry.h"
#include "print/render/shading.h"

/* Fills each horizontal run of bits in `bitmap` that equal `value`. */
static void fill_bit_runs(const struct ms_panel *panel, const struct ms_bitmap *bitmap, bool value,
                          enum ms_color_role color) {
    const size_t cols = (size_t)bitmap->cols;
    for (int32_t row = 0; row < bitmap->rows; row++) {
        const uint64_t *bits = ms_bitmap_get_row(bitmap, row);
        for (size_t first = 0, end; (first = ms_bits_find(bits, first, cols, value)) < cols;
             first = end) {
            end = ms_bits_find(bits, first, cols, !value);
            ms_panel_fill_rect(
                panel, ms_panel_get_span_rect(panel, row, (int64_t)first, (int64_t)end), color);
        }
    }
}

/* With thin walls, a cell's shade also covers the passages above it and to its left. */
static void draw_shades(const struct ms_panel *panel) {
    const struct ms_maze *maze = panel->scene->maze;
    const int64_t cols = maze->cols, scale = panel->scene->scale;
    for (int64_t row = 0; row < maze->rows; row++) {
        const uint8_t *shades = panel->shades + row * cols;
        for (int64_t first = 0, end = 0; first < cols; first = end) {
            while (end < cols && shades[end] == shades[first])
                end++;
            const struct ms_pixel_rect rect = {panel->x + first * scale, panel->y + row * scale,
                                               (end - first) * scale, scale};
            if (shades[first])
                ms_panel_fill_rect(panel, rect, MS_COLOR_FIRST_SHADE + shades[first] - 1);
        }
    }
}

/* Over shading by weight, an explored cell gets only a dot; a heat map omits explored cells. */
static void draw_explored_dots(const struct ms_panel *panel, const uint64_t *explored) {
    constexpr int64_t CELL_TO_DOT_RATIO = 6;
    const struct ms_maze *maze = panel->scene->maze;
    const int64_t dot_size = panel->scene->scale / CELL_TO_DOT_RATIO;
    if (panel->scene->is_heat_map || !dot_size) return;
    for (struct ms_pos cell = {}; cell.row < maze->rows; cell.row++)
        for (cell.col = 0; cell.col < maze->cols; cell.col++)
            if (ms_get_bit(explored, ms_maze_get_bit_index(maze, cell)))
                ms_panel_fill_cell(panel, cell, dot_size, MS_COLOR_ROUTE);
}

/* Draws everything below the walls. `explored_words` may be nullptr. */
static void draw_floor(const struct ms_panel *panel, uint64_t *explored_words) {
    struct ms_bitmap explored = panel->scene->maze->open;
    explored.words = explored_words;
    if (panel->shades)
        draw_shades(panel);
    else if (explored_words)
        fill_bit_runs(panel, &explored, true, MS_COLOR_EXPLORED);
    if (panel->snapshot) ms_draw_cell_backgrounds(panel);
    if (panel->shades && explored_words) draw_explored_dots(panel, explored_words);
}

/* A result in a maze with no outer wall gets a one-pixel border, if the cells are large enough
 * that the border is not mistaken for a wall. */
static void draw_walls(const struct ms_panel *panel) {
    constexpr int64_t MIN_BORDER_SCALE = 8;
    const struct ms_scene *scene = panel->scene;
    fill_bit_runs(panel, &scene->maze->open, false, MS_COLOR_WALL);
    if (!scene->result_count || scene->scale < MIN_BORDER_SCALE || ms_is_enclosed(scene->maze))
        return;
    const int64_t x = panel->x, y = panel->y;
    const int64_t width = scene->maze_size.width, height = scene->maze_size.height;
    const struct ms_pixel_rect edges[] = {{x, y, width, 1},
                                          {x, y, 1, height},
                                          {x, y + height - 1, width, 1},
                                          {x + width - 1, y, 1, height}};
    for (size_t i = 0; i < MS_COUNT(edges); i++)
        ms_panel_fill_rect(panel, edges[i], MS_COLOR_WALL);
}

/* Returns the width of the halo that makes a route of 1 or 2 pixels visible when a large image is
 * scaled to fit a screen, or 0 if no halo is needed. */
static int64_t get_halo_width(const struct ms_scene *scene) {
    constexpr int64_t MAX_HALO_SCALE = 2;
    constexpr int64_t MAZE_TO_HALO_RATIO = 160;
    const int64_t width =
        MS_MAX(scene->maze_size.width, scene->maze_size.height) / MAZE_TO_HALO_RATIO;
    return scene->result_count && scene->scale <= MAX_HALO_SCALE && width > scene->scale ? width
                                                                                         : 0;
}

/* Returns the size of an endpoint marker: the cell size, or larger if the halo would obscure it. */
static int64_t get_marker_size(const struct ms_scene *scene) {
    const int64_t halo_width = get_halo_width(scene);
    return halo_width ? 3 * halo_width : ms_scene_get_cell_size(scene);
}

static void draw_endpoints(const struct ms_panel *panel) {
    const struct ms_maze *maze = panel->scene->maze;
    if (maze->lacks_endpoints) return;
    const int64_t size = get_marker_size(panel->scene);
    for (size_t i = 0; i < maze->goal_count; i++)
        ms_panel_fill_cell(panel, maze->goals[i], size, MS_COLOR_GOAL);
    ms_panel_fill_cell(panel, maze->start, size, MS_COLOR_START);
}

static void draw_animation_frame(const struct ms_panel *panel) {
    draw_floor(panel, nullptr);
    draw_walls(panel);
    ms_draw_solver_progress(panel);
    draw_endpoints(panel);
    ms_draw_endpoint_labels(panel);
    ms_draw_annotations(panel);
    ms_draw_robot(panel);
}

/* Draws `result` on a regular grid. Returns false if out of memory. */
static bool draw_still_image(struct ms_panel panel, const struct ms_result *result) {
    /* A program's annotations are in the last snapshot of its recording. */
    [[gnu::cleanup(ms_player_close)]] struct ms_player player = {};
    if (result->recording) {
        if (!ms_player_open(&player, panel.scene->maze, result->recording)) return false;
        ms_player_seek(&player, result->recording->tick_count);
        panel.snapshot = &player.snapshot;
    }
    const int64_t halo_width = get_halo_width(panel.scene);
    draw_floor(&panel, result->explored);
    if (result->moves && halo_width) ms_draw_route_halo(&panel, result->moves, halo_width);
    draw_walls(&panel);
    if (result->moves && !ms_draw_route(&panel, result)) return false;
    if (result->verdict == MS_GAVE_UP)
        ms_panel_fill_cell(&panel, result->end, get_marker_size(panel.scene), MS_COLOR_ROUTE);
    draw_endpoints(&panel);
    if (panel.snapshot) ms_draw_annotations(&panel);
    return true;
}

static void draw_caption(const struct ms_panel *panel, size_t result_index) {
    const struct ms_scene *scene = panel->scene;
    struct ms_caption caption = ms_make_caption(scene->results, scene->result_count, result_index);
    if (scene->players) ms_caption_set_progress(&caption, &scene->players[result_index]);
    const int64_t line_height = MS_FONT_LINE_HEIGHT * scene->text_scale;
    const int64_t top = panel->y + scene->maze_size.height + scene->text_scale;
    ms_panel_draw_text(panel, panel->x, top + line_height, scene->text_scale, caption.name);
    ms_panel_draw_text(panel, panel->x, top + 2 * line_height, scene->text_scale, caption.status);
}

/* Returns false if out of memory. */
static bool draw_result(struct ms_panel panel, size_t result_index) {
    const struct ms_scene *scene = panel.scene;
    const struct ms_result *result = &scene->results[result_index];
    if (scene->players) {
        panel.snapshot = &scene->players[result_index].snapshot;
        draw_animation_frame(&panel);
    } else if (scene->background ? !ms_draw_overlay(&panel, result)
                                 : !draw_still_image(panel, result)) {
        return false;
    }
    if (scene->text_scale) draw_caption(&panel, result_index);
    return true;
}

bool ms_draw_scene(const struct ms_scene *scene, const struct ms_canvas *canvas) {
    MS_AUTO_FREE uint8_t *shades = nullptr;
    if (!ms_compute_shades(scene->maze, scene->is_heat_map, &shades)) return false;
    struct ms_panel panel = {scene, canvas, scene->margin, scene->top_margin, shades};
    if (!scene->result_count) {
        draw_floor(&panel, nullptr);
        draw_walls(&panel);
        draw_endpoints(&panel);
    }
    for (size_t i = 0; i < scene->result_count; i++) {
        const int64_t row = (int64_t)i / scene->panel_cols, col = (int64_t)i % scene->panel_cols;
        panel.x = scene->margin + col * (scene->panel_size.width + scene->margin);
        panel.y = scene->top_margin + row * (scene->panel_size.height + scene->margin);
        if (!draw_result(panel, i)) return false;
    }
    return true;
}
