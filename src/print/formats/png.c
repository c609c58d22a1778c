/* The png format: a raster image of a maze, or of its results side by side. */
#include "print/render/png_encoder.h"
#include "print/render/raster.h"

static enum ms_status print_result(struct ms_printer *printer, const struct ms_result_set *record,
                                   struct ms_error *error) {
    struct ms_scene scene;
    MS_AUTO_FREE struct ms_image *image = nullptr;
    MS_TRY(ms_scene_compute_layout(&scene, record, &printer->options, MS_SCENE_PLAIN, error));
    MS_TRY(ms_rasterize_scene(&scene, &image, error));
    return ms_encode_png(image, &printer->out, error);
}

static enum ms_status print_maze(struct ms_printer *printer, const struct ms_maze *maze,
                                 struct ms_error *error) {
    MS_TRY(ms_check_endpoint_markers(printer, maze, error));
    return print_result(printer, &(struct ms_result_set){.maze = maze}, error);
}

/* For the `info` command: writes the image that the parser attached to `maze`, if there is one. */
static enum ms_status print_maze_info(struct ms_printer *printer, struct ms_maze_id,
                                      const struct ms_maze *maze, const struct ms_maze_stats *,
                                      struct ms_error *error) {
    if (maze->source.image) return ms_encode_png(maze->source.image, &printer->out, error);
    return print_result(printer, &(struct ms_result_set){.maze = maze}, error);
}

const struct ms_format ms_format_png = {
    .info = {"png", "a raster image", "png", .needs_source = true, .is_graphical = true,
             .is_binary = true},
    .print_result = print_result,
    .print_maze = print_maze,
    .print_maze_stats = print_maze_info,
};
