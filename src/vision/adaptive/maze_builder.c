#include "vision/adaptive/maze_builder.h"

#include "maze/pixel_coordinates.h"
#include "vision/adaptive/floor_search.h"
#include "vision/adaptive/morphology.h"

static struct ms_point scale_point(struct ms_point point, int32_t scale) {
    return (struct ms_point){point.x * scale, point.y * scale};
}

static enum ms_status build_lattice_maze(const struct ms_sampled_lattice *lattice, int32_t scale,
                                         struct ms_detection *detection, struct ms_error *error) {
    MS_TRY(ms_create_grid_maze(&lattice->grid, &detection->maze, error));
    for (int32_t row = 0; row < lattice->open.rows; row++)
        for (int32_t col = 0; col < lattice->open.cols; col++)
            ms_bitmap_set(&detection->maze->open, row, col, ms_plane_get(lattice->open, row, col));
    const struct ms_grid_transform *transform = &lattice->transform;
    detection->maze->source.transform = (struct ms_grid_transform){
        scale_point(transform->origin, scale), scale_point(transform->col_step, scale),
        scale_point(transform->row_step, scale), transform->corridor_width * scale};
    ms_detection_analyze_border(detection);
    return MS_OK;
}

/* Sets in `open` the center pixel of each block of `scale` by `scale` pixels that is set in
 * `skeleton`, and joins adjacent centers with lines one pixel wide. */
static void upsample_skeleton(struct ms_plane skeleton, int32_t scale,
                              const struct ms_bitmap *open) {
    for (int32_t row = 0; row < skeleton.rows; row++) {
        for (int32_t col = 0; col < skeleton.cols; col++) {
            if (!skeleton.pixels[ms_plane_get_index(skeleton, row, col)]) continue;
            const int32_t top = row * scale + scale / 2, left = col * scale + scale / 2;
            ms_bits_fill(ms_bitmap_get_row(open, top), (size_t)left,
                         ms_plane_get(skeleton, row, col + 1) ? (size_t)scale : 1);
            for (int32_t i = 1; i < scale && ms_plane_get(skeleton, row + 1, col); i++)
                ms_bitmap_set(open, top + i, left, true);
        }
    }
}

/* Returns the cell of `maze` for `position` in the downsampled image. */
static struct ms_pos find_cell(const struct ms_maze *maze, struct ms_point position,
                               int32_t scale) {
    const struct ms_point point = scale_point(position, scale);
    return maze->source.transform.has_pixel_cells
               ? (struct ms_pos){(int32_t)point.y, (int32_t)point.x}
               : ms_find_nearest_open_cell(maze, point);
}

static enum ms_status build_pixel_maze(struct ms_arena *arena,
                                       const struct ms_analysis_input *input,
                                       const struct ms_segmentation_candidate *candidate,
                                       struct ms_maze **maze, struct ms_error *error) {
    /* An open field has no corridors, so its route is drawn as if they were this many pixels wide.
     */
    constexpr double OPEN_FIELD_CORRIDOR_WIDTH = 3;
    if (input->options->has_multiple_goals)
        return ms_fail(
            error, MS_BAD_INPUT,
            "the maze in this image is not on a square grid, so only one --goal is allowed");
    const int32_t scale = input->scaled.scale;
    const bool is_open_field = candidate->params.outline_mode == MS_OUTLINE_OPEN_FIELD;
    const struct ms_plane floor = candidate->segmentation.floor,
                          skeleton = is_open_field ? floor : ms_skeletonize(arena, floor);
    MS_TRY(ms_maze_create(input->image->rows, input->image->cols, MS_WALLS_TILES, maze, error));
    struct ms_grid_transform *transform = &(*maze)->source.transform;
    *transform =
        (struct ms_grid_transform){.origin = {0.5, 0.5},
                                   .col_step = {1, 0},
                                   .row_step = {0, 1},
                                   .corridor_width = candidate->segmentation.corridor_width * scale,
                                   .has_pixel_cells = true};
    if (is_open_field) transform->corridor_width = OPEN_FIELD_CORRIDOR_WIDTH;
    const struct ms_image_endpoint endpoints[2] = {candidate->endpoints.start,
                                                   candidate->endpoints.goal};
    for (size_t i = 0; candidate->has_endpoints && i < 2; i++) {
        ms_connect_to_targets(arena, floor, ms_point_to_index(floor, endpoints[i].position),
                              skeleton);
        if (endpoints[i].is_at_gap)
            transform->exits[transform->exit_count++] =
                (struct ms_route_exit){find_cell(*maze, endpoints[i].position, scale),
                                       scale_point(endpoints[i].outside, scale)};
    }
    upsample_skeleton(skeleton, scale, &(*maze)->open);
    return MS_OK;
}

/* Sets the goals of `maze` to `goal` and every other open cell whose center is in `area`. */
static enum ms_status set_goals(struct ms_maze *maze, struct ms_pos goal, struct ms_box area,
                                int32_t scale, struct ms_error *error) {
    if (!area.rows || maze->source.transform.has_pixel_cells)
        return ms_maze_set_goals(maze, &goal, 1, error);
    MS_AUTO_FREE ms_pos_array goals = {};
    for (struct ms_pos cell = {0, 0}; cell.row < maze->rows; cell.row++) {
        for (cell.col = 0; cell.col < maze->cols; cell.col++) {
            const struct ms_point center = ms_get_cell_center(maze, cell);
            const struct ms_pos pixel = {(int32_t)center.y / scale, (int32_t)center.x / scale};
            const bool is_goal = ms_pos_equals(cell, goal) ||
                                 (ms_box_contains(area, pixel) && ms_maze_is_open(maze, cell));
            if (is_goal && !MS_PUSH(&goals, cell)) return ms_fail_out_of_memory(error);
        }
    }
    return ms_maze_set_goals(maze, goals.items, goals.count, error);
}

enum ms_status ms_build_detected_maze(struct ms_arena *arena, const struct ms_analysis_input *input,
                                      const struct ms_segmentation_candidate *candidate,
                                      struct ms_detection *detection, struct ms_error *error) {
    const int32_t scale = input->scaled.scale;
    detection->may_have_margin = true;
    MS_TRY(candidate->has_lattice
               ? build_lattice_maze(&candidate->lattice, scale, detection, error)
               : build_pixel_maze(arena, input, candidate, &detection->maze, error));
    if (!candidate->has_endpoints) return MS_OK;
    const struct ms_image_endpoints *endpoints = &candidate->endpoints;
    const struct ms_pos start = find_cell(detection->maze, endpoints->start.position, scale),
                        goal = find_cell(detection->maze, endpoints->goal.position, scale);
    detection->start_source = endpoints->start.source;
    detection->goal_source = endpoints->goal.source;
    MS_TRY(ms_maze_set_start(detection->maze, start, error));
    return set_goals(detection->maze, goal, endpoints->goal.goal_area, scale, error);
}
