/* The interface between the code that draws a scene and the back ends (raster.c, svg_canvas.c).
 * A scene is described entirely by calls to these four primitives, in back-to-front order. */
#pragma once

#include "image/transform.h"
#include "playback/snapshot.h"

/* The number of levels in the color ramp for distances and weights. */
constexpr int MS_SHADE_COUNT = 24;

/* The purpose of a color. The scene maps each role to an RGB value. */
enum ms_color_role {
    MS_COLOR_FLOOR,
    MS_COLOR_WALL,
    MS_COLOR_ROUTE,
    MS_COLOR_EXPLORED,
    MS_COLOR_START,
    MS_COLOR_GOAL,
    MS_COLOR_HALO,
    MS_COLOR_FRONTIER, /* also used for annotated walls */
    MS_COLOR_FILLED,
    MS_COLOR_ROBOT,
    MS_COLOR_FIRST_SHADE, /* the lightest of MS_SHADE_COUNT */
    MS_COLOR_FIRST_ANNOTATION = MS_COLOR_FIRST_SHADE + MS_SHADE_COUNT,
    MS_COLOR_ROLE_COUNT = MS_COLOR_FIRST_ANNOTATION + MS_COUNT(ms_annotation_colors)
};

struct ms_pixel_rect {
    int64_t x, y, width, height;
};

enum ms_pen_shape {
    MS_PEN_SQUARE,
    MS_PEN_ROUND,
    MS_PEN_ROUND_DIAGONALS, /* round, but a raster back end keeps axis-aligned segments square */
};

struct ms_stroke {
    int64_t width; /* in pixels */
    enum ms_pen_shape pen;
    enum ms_color_role color;
};

struct ms_canvas {
    void *context; /* the first argument of each primitive */

    /* Over a background image, MS_COLOR_EXPLORED must leave the image's walls visible. */
    void (*fill_rect)(void *context, struct ms_pixel_rect rect, enum ms_color_role color);

    /* `point_count` is at least 1. */
    void (*draw_polyline)(void *context, const struct ms_point *points, size_t point_count,
                          struct ms_stroke stroke);

    /* Draws the scene's background image, scaled to `rect`. */
    void (*draw_background)(void *context, struct ms_pixel_rect rect);

    /* `text_scale` is the size of a font pixel; font.h has the metrics. */
    void (*draw_text)(void *context, int64_t x, int64_t baseline, int64_t text_scale,
                      const char *text);
};
