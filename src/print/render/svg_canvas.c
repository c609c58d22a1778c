#include "print/render/svg_canvas.h"

#include "print/render/data_url.h"
#include "print/render/draw.h"
#include "print/render/font.h"
#include "print/render/svg_writer.h"

/* The maximum number of rectangles or segments in a path. Some viewers reject long attributes. */
constexpr size_t MAX_PATH_LENGTH = 4096;

/* Consecutive rectangles of one color are merged into one <path>. */
struct svg_canvas {
    struct ms_output *out;
    const struct ms_scene *scene;
    enum ms_color_role path_color;
    size_t rect_count; /* the rectangles in the open path; 0 if no path is open */
};

static void close_path(struct svg_canvas *canvas) {
    if (canvas->rect_count) ms_write_text(canvas->out, "\"/>\n");
    canvas->rect_count = 0;
}

static void write_coordinate(struct ms_output *out, char prefix, int64_t value) {
    ms_write_char(out, prefix);
    if (value < 0) ms_write_char(out, '-');
    ms_write_unsigned(out, (uint64_t)(value < 0 ? -value : value));
}

static void fill_rect(void *context, struct ms_pixel_rect rect, enum ms_color_role color) {
    struct svg_canvas *canvas = context;
    if (color != canvas->path_color || canvas->rect_count == MAX_PATH_LENGTH) close_path(canvas);
    if (!canvas->rect_count++)
        ms_write_formatted(canvas->out,
                           "<path shape-rendering=\"crispEdges\" fill=\"#%06X\"%s d=\"",
                           canvas->scene->colors[color],
                           color == MS_COLOR_EXPLORED && canvas->scene->background
                               ? " style=\"mix-blend-mode:multiply\""
                               : "");
    canvas->path_color = color;
    write_coordinate(canvas->out, 'M', rect.x);
    write_coordinate(canvas->out, ' ', rect.y);
    write_coordinate(canvas->out, 'h', rect.width);
    write_coordinate(canvas->out, 'v', rect.height);
    write_coordinate(canvas->out, 'h', -rect.width);
    ms_write_char(canvas->out, 'z');
}

/* Writes coordinates in half pixels, so that they are integers. */
static void draw_polyline(void *context, const struct ms_point *points, size_t point_count,
                          struct ms_stroke stroke) {
    struct svg_canvas *canvas = context;
    close_path(canvas);
    for (size_t first = 0; first == 0 || first + 1 < point_count; first += MAX_PATH_LENGTH) {
        ms_write_formatted(
            canvas->out,
            "<path transform=\"scale(.5)\" fill=\"none\" stroke=\"#%06X\" stroke-width=\"%ld\" %s d=\"",
            canvas->scene->colors[stroke.color], 2 * stroke.width,
            stroke.pen == MS_PEN_SQUARE ? "stroke-linecap=\"square\" shape-rendering=\"crispEdges\""
                                        : "stroke-linecap=\"round\" stroke-linejoin=\"round\"");
        for (size_t i = first; i < point_count && i <= first + MAX_PATH_LENGTH; i++) {
            write_coordinate(canvas->out, i == first ? 'M' : 'L', llround(2 * points[i].x));
            write_coordinate(canvas->out, ' ', llround(2 * points[i].y));
        }
        ms_write_text(canvas->out, "\"/>\n");
    }
}

/* Embeds the background once, for draw_background() to reference from each panel. */
static enum ms_status define_background(struct ms_output *out, const struct ms_scene *scene,
                                        struct ms_error *error) {
    ms_write_formatted(
        out,
        "<defs><image id=\"picture\" width=\"%ld\" height=\"%ld\" style=\"image-rendering:pixelated\" xlink:href=\"",
        scene->maze_size.width, scene->maze_size.height);
    MS_TRY(ms_print_data_url(scene->background, out, error));
    ms_write_text(out, "\"/></defs>\n");
    return MS_OK;
}

static void draw_background(void *context, struct ms_pixel_rect rect) {
    struct svg_canvas *canvas = context;
    close_path(canvas);
    ms_write_formatted(canvas->out, "<use xlink:href=\"#picture\" x=\"%ld\" y=\"%ld\"/>\n", rect.x,
                       rect.y);
}

static void draw_text(void *context, int64_t x, int64_t baseline, int64_t text_scale,
                      const char *text) {
    struct svg_canvas *canvas = context;
    close_path(canvas);
    ms_write_formatted(canvas->out, "<g font-size=\"%ld\">", MS_FONT_ROWS * text_scale);
    ms_svg_draw_text(canvas->out, x, baseline, MS_TEXT_STYLE(), text);
    ms_write_text(canvas->out, "</g>\n");
}

enum ms_status ms_print_svg_scene(struct ms_output *out, const struct ms_scene *scene,
                                  const char *title, struct ms_error *error) {
    struct svg_canvas svg = {out, scene};
    const struct ms_canvas canvas = {&svg, fill_rect, draw_polyline, draw_background, draw_text};
    ms_svg_begin(out, scene->size.width, scene->size.height);
    if (scene->background) MS_TRY(define_background(out, scene, error));
    if (title)
        draw_text(&svg, scene->margin,
                  scene->top_margin - MS_FONT_LINE_HEIGHT / 2 * scene->text_scale,
                  scene->text_scale, title);
    if (!ms_draw_scene(scene, &canvas)) return ms_fail_out_of_memory(error);
    close_path(&svg);
    ms_svg_end(out);
    return MS_OK;
}
