#include "print/render/frame.h"

#include "print/render/font.h"
#include "print/render/route_geometry.h"

typedef void cell_drawer(const struct ms_panel *panel, struct ms_pos cell, uint32_t attributes);

/* Calls `draw_cell` for each cell that has any attribute bit in `mask` set. */
static void draw_matching_cells(const struct ms_panel *panel, uint32_t mask,
                                cell_drawer *draw_cell) {
    const struct ms_maze *maze = panel->scene->maze;
    const uint32_t *attributes = panel->snapshot->layers[MS_LAYER_ATTRIBUTES];
    for (struct ms_pos cell = {}; cell.row < maze->rows; cell.row++)
        for (cell.col = 0; cell.col < maze->cols; cell.col++, attributes++)
            if (*attributes & mask) draw_cell(panel, cell, *attributes);
}

static void draw_cell_background(const struct ms_panel *panel, struct ms_pos cell,
                                 uint32_t attributes) {
    static const enum ms_color_role state_colors[] = {[MS_CELL_STATE_ABANDONED] = MS_COLOR_EXPLORED,
                                                      [MS_CELL_STATE_FRONTIER] = MS_COLOR_FRONTIER,
                                                      [MS_CELL_STATE_EXPANDED] = MS_COLOR_EXPLORED,
                                                      [MS_CELL_STATE_FILLED] = MS_COLOR_FILLED};
    const struct ms_scene *scene = panel->scene;
    const int64_t cell_size = ms_scene_get_cell_size(scene);
    const unsigned annotation = ms_unpack_field(attributes, MS_ATTRIBUTE_COLOR);
    if (annotation)
        ms_panel_fill_cell(panel, cell, cell_size, MS_COLOR_FIRST_ANNOTATION + annotation - 1);
    if (!scene->players) return;

    const enum ms_color_role color = state_colors[ms_unpack_field(attributes, MS_ATTRIBUTE_STATE)];
    if (color == MS_COLOR_FLOOR || (annotation && color == MS_COLOR_EXPLORED)) return;
    /* A half-size square leaves the color below it visible. */
    const bool prefers_half_size = annotation || panel->shades || color == MS_COLOR_FRONTIER;
    ms_panel_fill_cell(panel, cell,
                       prefers_half_size && scene->scale >= MS_MIN_DETAIL_SCALE ? scene->scale / 2
                                                                                : cell_size,
                       color);
}

void ms_draw_cell_backgrounds(const struct ms_panel *panel) {
    draw_matching_cells(panel, MS_ATTRIBUTE_STATE | MS_ATTRIBUTE_COLOR, draw_cell_background);
}

static void draw_route_cell(const struct ms_panel *panel, struct ms_pos cell, uint32_t attributes) {
    if (ms_unpack_field(attributes, MS_ATTRIBUTE_STATE) == MS_CELL_STATE_ON_ROUTE &&
        !ms_pos_equals(cell, panel->scene->maze->start))
        ms_draw_route_segment(panel, cell);
}

/* Draws a hollow square. */
static void draw_record_marker(const struct ms_panel *panel, struct ms_pos cell, uint32_t) {
    ms_panel_fill_cell(panel, cell, panel->scene->scale * 3 / 4, MS_COLOR_START);
    ms_panel_fill_cell(panel, cell, panel->scene->scale * 2 / 5, MS_COLOR_FLOOR);
}

void ms_draw_solver_progress(const struct ms_panel *panel) {
    draw_matching_cells(panel, MS_ATTRIBUTE_STATE, draw_route_cell);
    if (panel->scene->scale >= MS_MIN_DETAIL_SCALE)
        draw_matching_cells(panel, MS_ATTRIBUTE_HAS_RECORD, draw_record_marker);
}

/* Draws `letter` in a box that pads it by one font pixel, and is one font pixel inside `cell`. */
static void draw_cell_label(const struct ms_panel *panel, struct ms_pos cell, const char *letter) {
    constexpr int64_t BOX_SIZE = MS_FONT_ASCENT + 2;
    const int64_t text_scale = ms_scene_get_cell_size(panel->scene) / (BOX_SIZE + 2);
    if (!text_scale) return;
    const struct ms_pixel_rect box = ms_panel_get_cell_rect(panel, cell, BOX_SIZE * text_scale);
    ms_panel_fill_rect(panel, box, MS_COLOR_FLOOR);
    ms_panel_draw_text(panel, box.x + (BOX_SIZE - MS_FONT_COLS) / 2 * text_scale,
                       box.y + (1 + MS_FONT_ASCENT) * text_scale, text_scale, letter);
}

void ms_draw_endpoint_labels(const struct ms_panel *panel) {
    const struct ms_maze *maze = panel->scene->maze;
    for (size_t i = 0; i < maze->goal_count; i++)
        draw_cell_label(panel, maze->goals[i], "G");
    draw_cell_label(panel, maze->start, "S");
}

/* Draws an X in the middle half of `rect`. */
static void draw_crash_marker(const struct ms_panel *panel, struct ms_pixel_rect rect) {
    const int64_t size = rect.width, pen = size / 10 + 1;
    for (int64_t i = size / 4; i + pen <= size * 3 / 4; i++) {
        ms_panel_fill_rect(panel, (struct ms_pixel_rect){rect.x + i, rect.y + i, pen, pen},
                           MS_COLOR_ROBOT);
        ms_panel_fill_rect(panel,
                           (struct ms_pixel_rect){rect.x + size - i - pen, rect.y + i, pen, pen},
                           MS_COLOR_ROBOT);
    }
}

/* An annotated wall covers the thin wall at that side, or with tiles, the cell's outermost
 * pixels. */
static void draw_walls_and_crash(const struct ms_panel *panel, struct ms_pos cell,
                                 uint32_t attributes) {
    const int64_t size = ms_scene_get_cell_size(panel->scene);
    const struct ms_pixel_rect rect = ms_panel_get_cell_rect(panel, cell, size);
    const int64_t outset = panel->scene->wall_width, thickness = MS_MAX(outset, 1);
    const struct ms_pixel_rect wall_rects[4] = {
        [MS_UP] = {rect.x, rect.y - outset, size, thickness},
        [MS_DOWN] = {rect.x, rect.y + size + outset - thickness, size, thickness},
        [MS_LEFT] = {rect.x - outset, rect.y, thickness, size},
        [MS_RIGHT] = {rect.x + size + outset - thickness, rect.y, thickness, size}};
    for (ms_sides walls = ms_unpack_field(attributes, MS_ATTRIBUTE_WALLS); walls;
         walls &= walls - 1)
        ms_panel_fill_rect(panel, wall_rects[ms_get_first_side(walls)], MS_COLOR_FRONTIER);
    if (attributes & MS_ATTRIBUTE_HAS_CRASH) draw_crash_marker(panel, rect);
}

/* Text that is too wide for the cell is drawn at the smallest scale, and then truncated. */
static void draw_text_annotation(const struct ms_panel *panel, struct ms_pos cell) {
    constexpr int64_t CELL_SIZE_PER_TEXT_SCALE = 40;
    struct ms_annotation_text annotation = *ms_snapshot_get_text(panel->snapshot, cell);
    if (!*annotation.text) return;
    const int64_t size = ms_scene_get_cell_size(panel->scene);
    int64_t text_scale = size / CELL_SIZE_PER_TEXT_SCALE + 1;
    if (MS_FONT_ADVANCE * text_scale * (int64_t)strlen(annotation.text) > size) text_scale = 1;
    annotation.text[MS_MIN((size_t)(size / MS_FONT_ADVANCE), sizeof annotation.text - 1)] = '\0';
    const struct ms_pixel_rect rect = ms_panel_get_cell_rect(panel, cell, size);
    ms_panel_draw_text(panel, rect.x + 1, rect.y + 1 + MS_FONT_ASCENT * text_scale, text_scale,
                       annotation.text);
}

void ms_draw_annotations(const struct ms_panel *panel) {
    const struct ms_maze *maze = panel->scene->maze;
    draw_matching_cells(panel, MS_ATTRIBUTE_WALLS | MS_ATTRIBUTE_HAS_CRASH, draw_walls_and_crash);
    if (ms_scene_get_cell_size(panel->scene) < MS_FONT_LINE_HEIGHT) return;
    for (struct ms_pos cell = {}; cell.row < maze->rows; cell.row++)
        for (cell.col = 0; cell.col < maze->cols; cell.col++)
            draw_text_annotation(panel, cell);
}

void ms_draw_robot(const struct ms_panel *panel) {
    /* The minimum size of the robot is 9 pixels or 1/60 of the maze's width, whichever is
     * larger. */
    constexpr int64_t MIN_SIZE = 9;
    constexpr int64_t MAX_MAZE_TO_ROBOT_RATIO = 60;
    /* The triangle's distances from its center, and its outline's width, in half-sizes. */
    constexpr double TIP = 0.85;
    constexpr double BASE = 0.7;
    constexpr double OUTLINE = 0.2;
    const struct ms_scene *scene = panel->scene;
    const int64_t size = MS_MAX(ms_scene_get_cell_size(scene),
                                MS_MAX(scene->maze_size.width / MAX_MAZE_TO_ROBOT_RATIO, MIN_SIZE));
    const struct ms_pixel_rect box =
        ms_panel_get_cell_rect(panel, ms_snapshot_get_robot_cell(panel->snapshot), size);
    const struct ms_heading *heading =
        &ms_headings[panel->snapshot->layers[MS_LAYER_COUNTERS][MS_COUNTER_ROBOT_HEADING]];
    const double unit = (double)size / 2 * hypot(heading->rows, heading->cols);
    for (int64_t y = 0; y < size; y++) {
        for (int64_t x = 0; x < size; x++) {
            /* Rotate the pixel's center into the robot's frame of reference. */
            const double dx = (double)(2 * x + 1 - size) / 2 / unit;
            const double dy = (double)(2 * y + 1 - size) / 2 / unit;
            const double forward = dx * heading->cols + dy * heading->rows;
            const double lateral = fabs(dx * heading->rows - dy * heading->cols);
            const double inset = MS_MIN(forward + BASE, (TIP - forward) / 2 - lateral);
            if (inset > -OUTLINE)
                ms_panel_fill_rect(panel, (struct ms_pixel_rect){box.x + x, box.y + y, 1, 1},
                                   inset > 0 ? MS_COLOR_ROBOT : MS_COLOR_FLOOR);
        }
    }
}
