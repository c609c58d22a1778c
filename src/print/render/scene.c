#include "print/render/scene.h"

#include "image/palette.h"
#include "print/render/caption.h"
#include "print/render/font.h"
#include "print/render/svg_writer.h"
#include "util/text.h"
#include <stdlib.h>

/* Without --scale, the maze's longer side is fitted to these sizes, up to a maximum cell pitch. */
constexpr int32_t DEFAULT_IMAGE_SIZE = 800;
constexpr int32_t DEFAULT_PANEL_SIZE = 480;
constexpr int32_t MAX_DEFAULT_SCALE = 48;

/* The minimum cell pitch that fits a thin wall and an adjacent route. */
constexpr int32_t MIN_THIN_WALL_SCALE = 4;

/* The cell pitch divided by the width of a thin wall. */
constexpr int64_t CELL_TO_WALL_RATIO = 8;

/* In a narrower corridor, a route is hard to distinguish from walls of the same width. */
constexpr int MIN_LEGIBLE_CORRIDOR = 3;

constexpr size_t MAX_PANELS = 64;
constexpr int64_t MAX_PANEL_COLS = 3;

/* `text_scale` increases by 1 per this many pixels of maze width. */
constexpr int64_t WIDTH_PER_TEXT_SCALE = 300;
constexpr int64_t MIN_TEXT_SCALE = 2;

/* In font pixels. */
constexpr int64_t PANEL_MARGIN = 8;
constexpr int64_t TITLE_HEIGHT = 12;
constexpr int64_t CAPTION_PADDING = 3;

/* True if the record must be drawn on a regular grid, and not over the maze's source image. */
static bool needs_grid(const struct ms_result_set *record, bool is_heat_map,
                       enum ms_scene_style style) {
    for (size_t i = 0; i < record->count; i++)
        if (record->results[i].recording && record->results[i].recording->has_annotations)
            return true;
    return !record->count || is_heat_map || style == MS_SCENE_ANIMATED;
}

/* `scale` is the requested cell pitch, or 0 to fit the maze to `default_size`. */
static void compute_maze_size(struct ms_scene *scene, int32_t scale, int32_t default_size) {
    const struct ms_maze *maze = scene->maze;
    if (scene->background) {
        const double source_pitch =
            maze->source.transform.col_step.x * (double)ms_maze_get_cell_stride(maze);
        scene->scale = MS_MAX(llround(scale / source_pitch), 1);
        scene->maze_size = (struct ms_pixel_size){scene->background->cols * scene->scale,
                                                  scene->background->rows * scene->scale};
        return;
    }
    if (!scale) scale = MS_MIN(default_size / MS_MAX(maze->rows, maze->cols), MAX_DEFAULT_SCALE);
    scene->scale = MS_MAX(scale, maze->has_thin_walls ? MIN_THIN_WALL_SCALE : 1);
    scene->wall_width = maze->has_thin_walls ? MS_MAX(scene->scale / CELL_TO_WALL_RATIO, 1) : 0;
    scene->maze_size = (struct ms_pixel_size){maze->cols * scene->scale + scene->wall_width,
                                              maze->rows * scene->scale + scene->wall_width};
}

/* Counts the pixels of `image`, sampled every `stride`, that could be mistaken for `color`. */
static size_t count_similar_pixels(const struct ms_image *image, size_t stride, unsigned color) {
    constexpr int MIN_DISTINCT_DISTANCE = 190; /* L1 distance in RGB; a quarter of the maximum */
    const struct ms_rgb rgb = ms_unpack_rgb(color);
    size_t count = 0;
    for (size_t i = 0; i < (size_t)image->rows * (size_t)image->cols; i += stride) {
        const struct ms_rgb pixel = ms_image_get_pixel(image, i);
        count +=
            abs(rgb.red - pixel.red) + abs(rgb.green - pixel.green) + abs(rgb.blue - pixel.blue) <
            MIN_DISTINCT_DISTANCE;
    }
    return count;
}

/* Chooses a route color that contrasts with `image`. */
static unsigned choose_overlay_color(const struct ms_image *image, bool has_narrow_corridors) {
    /* Images that mazesolve writes have four colors. A fifth would double the bit depth, so reuse
     * the goal color. */
    if (has_narrow_corridors && image->palette_size == 4)
        for (size_t i = 0; i < image->palette_size; i++)
            if (ms_pack_rgb(image->palette[i]) == MS_VERMILION) return MS_VERMILION;

    constexpr size_t SAMPLE_COUNT = 4099; /* prime, to avoid aliasing with the grid */
    const size_t pixel_count = (size_t)image->rows * (size_t)image->cols;
    const size_t stride = pixel_count / SAMPLE_COUNT + 1;
    /* 1% of the samples; biases the choice to the default */
    const size_t bias = pixel_count / stride / 100;
    return count_similar_pixels(image, stride, MS_OUTPUT_ALTERNATE_OVERLAY_COLOR) + bias <
                   count_similar_pixels(image, stride, MS_OUTPUT_OVERLAY_COLOR)
               ? MS_OUTPUT_ALTERNATE_OVERLAY_COLOR
               : MS_OUTPUT_OVERLAY_COLOR;
}

/* Interpolates from cream to teal. Lightness is monotonic, so the ramp also works in grayscale. */
static unsigned compute_shade_color(int level) {
    static const int lightest[3] = {0xFF, 0xF9, 0xD6}, darkest[3] = {0x2F, 0x8F, 0x86};
    unsigned color = 0;
    for (size_t i = 0; i < 3; i++)
        color = color << 8 |
                (unsigned)(lightest[i] + (darkest[i] - lightest[i]) * level / (MS_SHADE_COUNT - 1));
    return color;
}

static void choose_colors(struct ms_scene *scene) {
    static const unsigned default_colors[] = {[MS_COLOR_FLOOR] = MS_WHITE,
                                              [MS_COLOR_WALL] = MS_NEAR_BLACK,
                                              [MS_COLOR_ROUTE] = MS_OUTPUT_ROUTE_COLOR,
                                              [MS_COLOR_EXPLORED] = MS_OUTPUT_EXPLORED_COLOR,
                                              [MS_COLOR_START] = MS_BLUE,
                                              [MS_COLOR_GOAL] = MS_VERMILION,
                                              [MS_COLOR_HALO] = MS_OUTPUT_HALO_COLOR,
                                              [MS_COLOR_FRONTIER] = 0xA8327F,
                                              [MS_COLOR_FILLED] = 0xB4B4B4,
                                              [MS_COLOR_ROBOT] = 0x000000};
    unsigned *colors = scene->colors;
    memcpy(colors, default_colors, sizeof default_colors);
    memcpy(colors + MS_COLOR_FIRST_ANNOTATION, ms_annotation_colors, sizeof ms_annotation_colors);
    for (int level = 0; level < MS_SHADE_COUNT; level++)
        colors[MS_COLOR_FIRST_SHADE + level] = compute_shade_color(level);
    if (scene->background) {
        colors[MS_COLOR_ROUTE] = choose_overlay_color(
            scene->background, scene->maze->source.transform.corridor_width < MIN_LEGIBLE_CORRIDOR);
    } else if (scene->result_count && scene->scale < MIN_LEGIBLE_CORRIDOR) {
        /* Increase the route's contrast, and reduce that of the walls. */
        colors[MS_COLOR_ROUTE] = MS_VERMILION;
        colors[MS_COLOR_WALL] = 0x808080;
    }
}

/* Sets the text scale and margin, and enlarges the panels to fit the longest caption. */
static void reserve_caption_space(struct ms_scene *scene, bool is_animated) {
    size_t max_length = is_animated ? MS_PROGRESS_CAPTION_LENGTH : 0;
    for (size_t i = 0; i < scene->result_count; i++) {
        const struct ms_caption caption = ms_make_caption(scene->results, scene->result_count, i);
        max_length = MS_MAX(max_length, MS_MAX(ms_get_display_width(caption.name),
                                               ms_get_display_width(caption.status)));
    }
    scene->text_scale = MS_MAX(scene->maze_size.width / WIDTH_PER_TEXT_SCALE, MIN_TEXT_SCALE);
    scene->margin = PANEL_MARGIN * scene->text_scale;
    scene->panel_size.width =
        MS_MAX(scene->maze_size.width, MS_FONT_ADVANCE * scene->text_scale * (int64_t)max_length);
    scene->panel_size.height += (2 * MS_FONT_LINE_HEIGHT + CAPTION_PADDING) * scene->text_scale;
}

static void arrange_panels(struct ms_scene *scene, bool has_title) {
    const int64_t panel_count = MS_MAX((int64_t)scene->result_count, 1);
    const int64_t panel_rows = (panel_count + MAX_PANEL_COLS - 1) / MAX_PANEL_COLS;
    scene->panel_cols = (panel_count + panel_rows - 1) / panel_rows;
    scene->top_margin = scene->margin + (has_title ? TITLE_HEIGHT * scene->text_scale : 0);
    scene->size = (struct ms_pixel_size){
        scene->margin + scene->panel_cols * (scene->panel_size.width + scene->margin),
        scene->top_margin + panel_rows * (scene->panel_size.height + scene->margin)};
}

enum ms_status ms_check_panel_count(size_t panel_count, struct ms_error *error) {
    if (panel_count <= MAX_PANELS) return MS_OK;
    return ms_fail(error, MS_BAD_ARGUMENT,
                   "an image or HTML page can show at most %zu runs, but there are %zu", MAX_PANELS,
                   panel_count);
}

enum ms_status ms_scene_compute_layout(struct ms_scene *scene, const struct ms_result_set *record,
                                       const struct ms_print_options *options,
                                       enum ms_scene_style style, struct ms_error *error) {
    MS_TRY(ms_check_panel_count(record->count, error));
    *scene = (struct ms_scene){record->maze, record->results, record->count,
                               .is_heat_map = options->heat_map};
    if (!needs_grid(record, options->heat_map, style))
        scene->background = record->maze->source.image;
    const bool is_animated = style == MS_SCENE_ANIMATED;
    compute_maze_size(scene, options->scale,
                      record->count > 1 || is_animated ? DEFAULT_PANEL_SIZE : DEFAULT_IMAGE_SIZE);
    choose_colors(scene);
    scene->panel_size = scene->maze_size;
    if (record->count > 1 || (record->count && style != MS_SCENE_PLAIN))
        reserve_caption_space(scene, is_animated);
    arrange_panels(scene, style == MS_SCENE_TITLED);
    return MS_OK;
}
