/* The layout of an image of a maze and its results: its size, its colors, and a grid of panels with
 * one result in each. All lengths are in pixels. draw.h draws a scene on a canvas. */
#pragma once

#include "image/image.h"
#include "playback/recording.h"
#include "print/core/format.h"
#include "print/render/canvas.h"

struct ms_pixel_size {
    int64_t width, height;
};

struct ms_scene {
    const struct ms_maze *maze;
    const struct ms_result *results;
    size_t result_count;
    const struct ms_player *players;   /* one per result in an animation; otherwise nullptr */
    const struct ms_image *background; /* the maze's source image; nullptr to draw the walls */
    int64_t scale;                     /* the cell pitch, or the magnification of `background` */
    int64_t wall_width;                /* the width of thin walls; 0 for tiles */
    int64_t text_scale;                /* the size of a font pixel; 0 if there are no captions */
    int64_t panel_cols;
    int64_t margin, top_margin; /* around each panel, and above the first row of panels */
    struct ms_pixel_size maze_size, panel_size, size;
    bool is_heat_map;
    unsigned colors[MS_COLOR_ROLE_COUNT]; /* 0xRRGGBB */
};

enum ms_scene_style {
    MS_SCENE_PLAIN,    /* has captions only if there are several results */
    MS_SCENE_TITLED,   /* has captions, and space for a title */
    MS_SCENE_ANIMATED, /* has captions, and smaller panels; the caller sets `players` */
};

/* Fails with MS_BAD_ARGUMENT if `panel_count` results are too many to show side by side. */
enum ms_status ms_check_panel_count(size_t panel_count, struct ms_error *error);

/* Initializes `scene`, which borrows the maze and results of `record`. With no results, the scene
 * has one panel that shows only the maze. */
enum ms_status ms_scene_compute_layout(struct ms_scene *scene, const struct ms_result_set *record,
                                       const struct ms_print_options *options,
                                       enum ms_scene_style style, struct ms_error *error);
