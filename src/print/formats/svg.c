/* The svg format: a vector image of a maze or its results, or the plots of a study. */
#include "print/plot/plot.h"
#include "print/render/svg_canvas.h"

static enum ms_status print_result(struct ms_printer *printer, const struct ms_result_set *record,
                                   struct ms_error *error) {
    struct ms_scene scene;
    MS_TRY(ms_scene_compute_layout(&scene, record, &printer->options,
                                   record->count ? MS_SCENE_TITLED : MS_SCENE_PLAIN, error));
    const bool has_title = record->count && strcmp(record->maze_id.name, "-") != 0;
    return ms_print_svg_scene(&printer->out, &scene, has_title ? record->maze_id.name : nullptr,
                              error);
}

static enum ms_status print_maze(struct ms_printer *printer, const struct ms_maze *maze,
                                 struct ms_error *error) {
    return print_result(printer, &(struct ms_result_set){.maze = maze}, error);
}

static enum ms_status print_summary(struct ms_printer *printer, const struct ms_summary *summary,
                                    struct ms_error *) {
    ms_print_study_figure(&printer->out, summary);
    return MS_OK;
}

const struct ms_format ms_format_svg = {
    .info = {"svg", "a vector image", "svg", .needs_source = true, .is_graphical = true},
    .print_result = print_result,
    .print_maze = print_maze,
    .print_summary = print_summary,
};
