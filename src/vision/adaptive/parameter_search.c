#include "vision/adaptive/parameter_search.h"

#include "vision/adaptive/debug_image.h"
#include "vision/adaptive/drawn_route.h"
#include "vision/adaptive/maze_builder.h"
#include "vision/adaptive/morphology.h"
#include "vision/adaptive/outline.h"
#include "vision/adaptive/prefilter.h"
#include "vision/adaptive/score.h"
#include "vision/adaptive/walls.h"

/* The analysis uses about 40 bytes per pixel. */
constexpr int MAX_SCALED_PIXELS = 1 << 26;

/* The second threshold removes stains, and the third also shadows and ruled lines. They are tried
 * in ascending order, since a route that is found with more walls crosses no faint wall. */
static const uint8_t contrast_thresholds[] = {MS_BASE_CONTRAST_THRESHOLD, 80, 130};

struct parameter_search {
    struct ms_analysis_input input;
    struct ms_image **image;
    struct ms_detection *detection;
    struct ms_error *error;
    struct ms_arena *arena;
    struct ms_segmentation_candidate candidate; /* the last candidate evaluated */
    struct ms_score_history history;
    struct ms_segmentation_params best_params;
};

/* Builds `search->candidate` on `walls`, a result of ms_segment_walls(), and returns its score. */
static ms_score evaluate_candidate(struct parameter_search *search,
                                   const struct ms_segmentation *walls,
                                   struct ms_segmentation_params params) {
    struct ms_segmentation_candidate *candidate = &search->candidate;
    struct ms_score_history *history = &search->history;
    *candidate = (struct ms_segmentation_candidate){params, *walls};
    ms_find_outline(search->arena, &search->input.contrast, params, &candidate->segmentation);
    if (!candidate->segmentation.regions.largest) return ms_get_penalty(MS_TERM_NO_FLOOR);
    ms_score score = ms_get_penalty(MS_TERM_NOT_A_MAZE);
    if (ms_has_maze_proportions(&search->input, history, candidate)) {
        ms_complete_candidate(search->arena, &search->input, candidate);
        score = ms_score_candidate(&search->input, history, candidate);
        ms_record_outline(history, candidate);
    }
    if (score < history->best_score) {
        history->best_score = score;
        search->best_params = params;
    }
    return score;
}

/* Each try_ function varies some of the parameters. It returns true as soon as `search->candidate`
 * has a score of 0, and then leaves that candidate's memory in the arena. */

/* Closing cracks can also close a narrow passage, so a failure is retried without it. */
static bool try_crack_closing(struct parameter_search *search, const struct ms_segmentation *walls,
                              struct ms_segmentation_params params) {
    const size_t checkpoint = ms_arena_get_checkpoint(search->arena);
    for (int closes_cracks = !search->input.contrast.is_sharp; closes_cracks >= 0;
         closes_cracks--) {
        params.closes_cracks = closes_cracks;
        const ms_score score = evaluate_candidate(search, walls, params);
        if (!score) return true;
        ms_arena_rewind(search->arena, checkpoint);
        if (ms_is_score_acceptable(score) || score >= ms_get_penalty(MS_TERM_NOT_A_MAZE)) break;
    }
    return false;
}

static bool try_outline_modes(struct parameter_search *search, struct ms_plane foreground,
                              struct ms_segmentation_params params) {
    const struct ms_analysis_input *input = &search->input;
    const size_t checkpoint = ms_arena_get_checkpoint(search->arena);
    const struct ms_segmentation walls =
        ms_segment_walls(search->arena, &input->contrast, foreground, params);
    if (walls.corridor_width > 0) {
        if (params.has_light_walls == input->expects_light_walls)
            ms_record_markers(&search->history, &walls);
        if (try_crack_closing(search, &walls, params)) return true;
        const bool tries_frame = params.outline_mode == MS_OUTLINE_WITHOUT_FRAME &&
                                 search->candidate.segmentation.has_frame;
        params.outline_mode = MS_OUTLINE_WITH_FRAME;
        if (tries_frame && try_crack_closing(search, &walls, params)) return true;
    }
    ms_arena_rewind(search->arena, checkpoint);
    return false;
}

/* Tries the foreground without a drawn route, then unchanged, then with its wide areas added. */
static bool try_wall_masks(struct parameter_search *search, struct ms_plane foreground,
                           struct ms_segmentation_params params) {
    params.route_hue = ms_find_route_hue(search->arena, &search->input.contrast, foreground);
    if (params.route_hue && try_outline_modes(search, foreground, params)) return true;
    params.route_hue = MS_HUE_NONE;
    if (try_outline_modes(search, foreground, params)) return true;
    params.has_wide_walls = true;
    return search->input.contrast.has_wide_foreground &&
           try_outline_modes(search, foreground, params);
}

static void set_polarity(struct parameter_search *search, bool has_light_walls) {
    search->history.max_floor_area = 0;
    search->input.contrast =
        ms_compute_contrast_map(search->arena, &search->input.scaled, has_light_walls);
    if (has_light_walls == search->input.expects_light_walls)
        search->history.is_sharp = search->input.contrast.is_sharp;
}

/* Tries each threshold with the polarity `has_light_walls`. Thresholds in the noise range are tried
 * last. A higher threshold only removes walls, so the search stops at MS_TERM_NO_ROUTE. */
static bool try_thresholds(struct parameter_search *search, bool has_light_walls) {
    const struct ms_analysis_input *input = &search->input;
    const size_t checkpoint = ms_arena_get_checkpoint(search->arena);
    set_polarity(search, has_light_walls);
    size_t count = input->contrast.is_sharp ? 1 : MS_COUNT(contrast_thresholds);
    struct ms_plane deferred[MS_COUNT(contrast_thresholds)] = {};
    for (size_t i = 0; i < count; i++) {
        const struct ms_segmentation_params params = {has_light_walls, contrast_thresholds[i]};
        const struct ms_plane foreground = ms_threshold_contrast(
            search->arena, &input->scaled, &input->contrast, params.threshold);
        if (ms_is_threshold_in_noise(&input->scaled, &input->contrast, foreground,
                                     params.threshold))
            deferred[i] = foreground;
        else if (try_wall_masks(search, foreground, params))
            return true;
        else if (search->history.best_score == ms_get_penalty(MS_TERM_NO_ROUTE))
            count = 0;
    }
    for (size_t i = 0; i < count; i++) {
        const struct ms_segmentation_params params = {has_light_walls, contrast_thresholds[i]};
        if (deferred[i].pixels && try_wall_masks(search, deferred[i], params)) return true;
    }
    ms_arena_rewind(search->arena, checkpoint);
    return false;
}

static bool try_polarities(struct parameter_search *search) {
    struct ms_analysis_input *input = &search->input;
    const bool is_auto = input->options->polarity == MS_POLARITY_AUTO;
    input->expects_light_walls =
        is_auto ? input->scaled.is_mostly_dark : input->options->polarity == MS_LIGHT_WALLS;
    return try_thresholds(search, input->expects_light_walls) ||
           (is_auto && try_thresholds(search, !input->expects_light_walls));
}

/* The final fallback: scores the expected polarity without an outline. */
static void try_open_field(struct parameter_search *search) {
    const struct ms_analysis_input *input = &search->input;
    const size_t checkpoint = ms_arena_get_checkpoint(search->arena);
    const struct ms_segmentation_params params = {input->expects_light_walls,
                                                  MS_BASE_CONTRAST_THRESHOLD,
                                                  .outline_mode = MS_OUTLINE_OPEN_FIELD};
    set_polarity(search, params.has_light_walls);
    try_wall_masks(
        search,
        ms_threshold_contrast(search->arena, &input->scaled, &input->contrast, params.threshold),
        params);
    ms_arena_rewind(search->arena, checkpoint);
}

/* Only the parameters of the best candidate are kept, so that one candidate at a time is in memory.
 */
static void rebuild_best_candidate(struct parameter_search *search) {
    const struct ms_analysis_input *input = &search->input;
    const struct ms_segmentation_params params = search->best_params;
    set_polarity(search, params.has_light_walls);
    const struct ms_plane foreground =
        ms_threshold_contrast(search->arena, &input->scaled, &input->contrast, params.threshold);
    const struct ms_segmentation walls =
        ms_segment_walls(search->arena, &input->contrast, foreground, params);
    evaluate_candidate(search, &walls, params);
    if (ms_score_has_term(search->history.best_score, MS_TERM_NO_ENDPOINTS))
        search->candidate.has_endpoints = false;
}

/* Fails unless `score`, the best nonzero score of a search, is acceptable. The error message is
 * that of its largest term. */
static enum ms_status check_best_score(ms_score score, bool allows_missing_endpoints,
                                       struct ms_error *error) {
    static const char *const messages[MS_TERM_COUNT] = {
        [MS_TERM_NO_ENDPOINTS] =
            "cannot locate the start and the goal; give --from=X,Y and --to=X,Y in image pixels",
        [MS_TERM_UNCERTAIN_NO_ROUTE] =
            "found no route, but the image is too unclear to prove that none exists; try a sharper image, or other endpoints with --from=X,Y and --to=X,Y",
        [MS_TERM_DISPLACED_ENDPOINT] =
            "an endpoint is not on the floor of the maze, or beside it; give --from=X,Y and --to=X,Y inside its corridors",
        [MS_TERM_NOT_A_MAZE] =
            "found no maze in this image; crop it to the maze, or try a sharper image"};
    if (ms_score_has_term(score, MS_TERM_NO_FLOOR))
        return ms_fail(error, MS_BAD_INPUT, "%s", messages[MS_TERM_NOT_A_MAZE]);
    if (allows_missing_endpoints || ms_is_score_acceptable(score)) return MS_OK;
    enum ms_score_term term = MS_TERM_NOT_A_MAZE;
    while (!ms_score_has_term(score, term))
        term--;
    return ms_fail(error, MS_BAD_INPUT, "%s; `mazesolve info FILE -o seen.png` shows what was read",
                   messages[term]);
}

static enum ms_status run_search(struct ms_arena *arena, void *context) {
    struct parameter_search *search = context;
    struct ms_analysis_input *input = &search->input;
    search->arena = arena;
    input->scaled = ms_downsample_image(arena, input->image);
    if (ms_plane_get_size(input->scaled.route_mask) > MAX_SCALED_PIXELS)
        return ms_fail(
            search->error, MS_OVER_LIMIT,
            "the image exceeds the limit of %d pixels after downsampling; crop it, or convert it to exact black and white",
            MAX_SCALED_PIXELS);
    search->history.best_score = ms_get_penalty(MS_TERM_NO_FLOOR);
    const bool may_be_maze = ms_may_contain_maze(arena, &input->scaled);
    if (!may_be_maze || !try_polarities(search)) {
        if (may_be_maze && ms_may_be_open_field(input, &search->history)) try_open_field(search);
        MS_TRY(check_best_score(search->history.best_score,
                                input->options->allows_missing_endpoints, search->error));
        rebuild_best_candidate(search);
    }
    MS_TRY(
        ms_build_detected_maze(arena, input, &search->candidate, search->detection, search->error));
    if (!input->options->makes_debug_image) return MS_OK;
    return ms_render_debug_image(&search->candidate, input->scaled.scale, search->image,
                                 search->error);
}

static enum ms_status check_cell_bounds(const struct ms_image *image, const char *option_name,
                                        const struct ms_pos *cell, struct ms_error *error) {
    /* A negative row or column counts from the end. */
    const struct ms_box bounds = {-image->rows, -image->cols, 2 * image->rows, 2 * image->cols};
    if (!cell || ms_box_contains(bounds, *cell)) return MS_OK;
    return ms_fail(error, MS_BAD_INPUT,
                   "--%s=%d,%d is outside the image, which has %d rows and %d columns of pixels",
                   option_name, cell->row, cell->col, image->rows, image->cols);
}

enum ms_status ms_detect_maze_adaptively(struct ms_image **image,
                                         const struct ms_detection_options *options,
                                         struct ms_detection *detection, struct ms_error *error) {
    MS_TRY(check_cell_bounds(*image, "start", options->start.cell, error));
    MS_TRY(check_cell_bounds(*image, "goal", options->goal.cell, error));
    struct parameter_search search = {{options, *image}, image, detection, error};
    return ms_run_with_morphology(run_search, &search, error);
}
