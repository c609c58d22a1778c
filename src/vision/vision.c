#include "vision/vision.h"

#include "maze/pixel_coordinates.h"
#include "maze/reachability.h"
#include "vision/adaptive/parameter_search.h"
#include "vision/exact/exact.h"

static enum ms_status check_pixel_bounds(const struct ms_image *image, const char *option_name,
                                         const struct ms_pixel *pixel, struct ms_error *error) {
    /* The right and bottom edges count as inside. */
    const struct ms_box bounds = {0, 0, image->rows + 1, image->cols + 1};
    if (!pixel || ms_box_contains(bounds, (struct ms_pos){pixel->y, pixel->x})) return MS_OK;
    return ms_fail(error, MS_BAD_INPUT,
                   "--%s=%d,%d is outside the image, which is %d pixels wide and %d high",
                   option_name, pixel->x, pixel->y, image->cols, image->rows);
}

/* If there is no gap, marker or endpoint option, the parser uses the corner cells as endpoints.
 * Fails if both of those cells are open and no route connects them. */
static enum ms_status check_default_corners(const struct ms_detection *detection,
                                            const struct ms_detection_options *options,
                                            struct ms_error *error) {
    const struct ms_maze *maze = detection->maze;
    const bool has_gaps = detection->border.is_wall && detection->border.gap_count;
    if (has_gaps || options->allows_missing_endpoints ||
        ms_is_endpoint_known(detection->start_source, options->start) ||
        ms_is_endpoint_known(detection->goal_source, options->goal))
        return MS_OK;
    const int32_t inset = !maze->has_thin_walls && detection->border.is_wall;
    struct ms_pos goal = {maze->rows - 1 - inset, maze->cols - 1 - inset};
    struct ms_maze view = *maze;
    view.start = (struct ms_pos){inset, inset}, view.goals = &goal, view.goal_count = 1;
    if (!ms_maze_is_open(maze, view.start) || !ms_maze_is_open(maze, goal)) return MS_OK;
    MS_AUTO_BITMAP struct ms_bitmap floor = {};
    bool has_route = false;
    if (!ms_bitmap_copy(&floor, &maze->open) || !ms_check_goal_reachable(&view, &floor, &has_route))
        return ms_fail_out_of_memory(error);
    if (has_route) return MS_OK;
    return ms_fail(
        error, MS_BAD_INPUT,
        "no start or goal is marked, and no route joins the corner cells; give --from=X,Y and --to=X,Y in the image's pixels");
}

/* Returns the largest fraction, up to 1, of the way from `from` to `to` that stays within the
 * centers of `length` pixels. */
static double clip_fraction(double from, double to, int32_t length) {
    const double clipped = MS_MAX(MS_MIN(to, length - 0.5), 0.5);
    return clipped == to || from == to ? 1 : MS_MAX((clipped - from) / (to - from), 0);
}

/* Shortens the extension of a route beyond each gap, so that it ends within `image`. */
static void clip_exits(const struct ms_image *image, struct ms_maze *maze) {
    struct ms_grid_transform *transform = &maze->source.transform;
    for (size_t i = 0; i < transform->exit_count; i++) {
        const struct ms_point from = ms_get_cell_center(maze, transform->exits[i].cell),
                              to = transform->exits[i].outside;
        transform->exits[i].outside =
            ms_interpolate_points(from, to,
                                  MS_MIN(clip_fraction(from.x, to.x, image->cols),
                                         clip_fraction(from.y, to.y, image->rows)));
    }
}

enum ms_status ms_detect_maze(struct ms_image **image, const struct ms_detection_options *options,
                              struct ms_detection *detection, struct ms_error *error) {
    MS_TRY(check_pixel_bounds(*image, "from", options->start.pixel, error));
    MS_TRY(check_pixel_bounds(*image, "to", options->goal.pixel, error));
    enum ms_status status = ms_detect_exact_maze(*image, options, detection, error);
    const bool is_exact = detection->maze;
    if (status == MS_OK && !is_exact)
        status = ms_detect_maze_adaptively(image, options, detection, error);
    if (status == MS_OK) {
        clip_exits(*image, detection->maze);
        status = check_default_corners(detection, options, error);
    }
    if (is_exact && options->makes_debug_image) {
        /* An exact detection needs no debug image, since the rendered maze shows the same data. */
        ms_free(*image);
        *image = nullptr;
    }
    if (status != MS_OK) ms_detection_clear(detection);
    return status;
}
