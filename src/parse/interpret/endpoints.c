/* Resolves the start and the goals. For each, the first of these sources applies: options, markers,
 * positions in the metadata, two open corners, two gaps in the outer wall, and the format's
 * default. The ends of a drawn route override the last three. */
#include "bitmap/border.h"
#include "maze/pixel_coordinates.h"
#include "parse/interpret/passes.h"
#include <stdio.h>

/* The side lengths of classic and half-size micromouse mazes. */
constexpr int32_t MICROMOUSE_SIZE = 16;
constexpr int32_t HALF_SIZE_MICROMOUSE_SIZE = 32;

struct endpoints {
    struct ms_pos start, goals[4]; /* a maze's center has up to four cells */
    size_t goal_count;
    enum ms_endpoint_source source;
};

static bool has_both_endpoints(const struct ms_interpretation *interpretation) {
    return interpretation->start_source && interpretation->goal_source;
}

static bool is_image(const struct ms_interpretation *interpretation) {
    return interpretation->parsed.maze->source.transform.corridor_width > 0;
}

/* Copies the start from `endpoints` if `sets_start`, and the goals if `sets_goal`. */
static enum ms_status apply_endpoints(struct ms_interpretation *interpretation,
                                      const struct endpoints *endpoints, bool sets_start,
                                      bool sets_goal, struct ms_error *error) {
    struct ms_maze *maze = interpretation->parsed.maze;
    if (sets_start) {
        interpretation->start_source = endpoints->source;
        MS_TRY(ms_maze_set_start(maze, endpoints->start, error));
    }
    if (!sets_goal) return MS_OK;
    interpretation->goal_source = endpoints->source;
    return ms_maze_set_goals(maze, endpoints->goals, endpoints->goal_count, error);
}

static struct ms_pos get_cell_at_pixel(const struct ms_maze *maze, const struct ms_pixel *pixel) {
    return ms_find_nearest_open_cell(maze, (struct ms_point){pixel->x + 0.5, pixel->y + 0.5});
}

/* Applies the options, the markers and the format's list of goals, in that order of precedence. */
static enum ms_status apply_options_and_markers(struct ms_interpretation *interpretation,
                                                struct ms_error *error) {
    const struct ms_read_options *options = interpretation->options;
    const ms_pos_array *goal_list = &interpretation->input->goals;
    const struct ms_parsed_maze *parsed = &interpretation->parsed;
    struct ms_maze *maze = parsed->maze;
    interpretation->start_source = options->from              ? MS_ENDPOINT_FROM_OPTION
                                   : options->start           ? MS_ENDPOINT_START_OPTION
                                   : parsed->has_start_marker ? MS_ENDPOINT_MARKER
                                                              : MS_ENDPOINT_UNSET;
    interpretation->goal_source = options->to               ? MS_ENDPOINT_TO_OPTION
                                  : options->goal_count     ? MS_ENDPOINT_GOAL_OPTION
                                  : parsed->has_goal_marker ? MS_ENDPOINT_MARKER
                                  : goal_list->count        ? MS_ENDPOINT_GOAL_LIST
                                                            : MS_ENDPOINT_UNSET;
    /* For a maze that is traced pixel by pixel, image analysis has already applied the options. */
    if (maze->source.transform.has_pixel_cells) return MS_OK;
    if (options->from)
        maze->start = get_cell_at_pixel(maze, options->from);
    else if (options->start)
        MS_TRY(ms_maze_set_start(maze, *options->start, error));
    switch (interpretation->goal_source) {
    case MS_ENDPOINT_TO_OPTION:
        return ms_maze_set_goals(maze, (struct ms_pos[]){get_cell_at_pixel(maze, options->to)}, 1,
                                 error);
    case MS_ENDPOINT_GOAL_OPTION:
        return ms_maze_set_goals(maze, options->goals, options->goal_count, error);
    case MS_ENDPOINT_GOAL_LIST:
        return ms_maze_set_goals(maze, goal_list->items, goal_list->count, error);
    default: return MS_OK;
    }
}

/* The top left and bottom right cells, `inset` cells from the edges. */
static struct endpoints make_corner_endpoints(const struct ms_maze *maze, int32_t inset) {
    return (struct endpoints){
        {inset, inset}, {{maze->rows - 1 - inset, maze->cols - 1 - inset}}, 1, MS_ENDPOINT_CORNERS};
}

static struct endpoints make_micromouse_endpoints(const struct ms_maze *maze) {
    struct endpoints endpoints = {{maze->rows - 1, 0}, .source = MS_ENDPOINT_MICROMOUSE_RULES};
    endpoints.goal_count = ms_maze_get_center_cells(maze, endpoints.goals);
    return endpoints;
}

/* True if `maze` has thin walls, a micromouse size, and no walls inside its central 2x2 cells. */
static bool has_micromouse_shape(const struct ms_maze *maze) {
    const int32_t size = maze->rows, half = size / 2;
    const bool is_standard_size = size == MICROMOUSE_SIZE || size == HALF_SIZE_MICROMOUSE_SIZE;
    if (!maze->has_thin_walls || size != maze->cols || !is_standard_size) return false;
    const ms_sides up_left = ms_direction_to_mask(MS_UP) | ms_direction_to_mask(MS_LEFT),
                   down_right = ms_direction_to_mask(MS_DOWN) | ms_direction_to_mask(MS_RIGHT);
    return !(~ms_maze_get_exits(maze, (struct ms_pos){half - 1, half - 1}) & down_right) &&
           !(~ms_maze_get_exits(maze, (struct ms_pos){half, half}) & up_left);
}

static bool is_micromouse_maze(const struct ms_interpretation *interpretation) {
    const enum ms_default_endpoints rule = interpretation->input->default_endpoints;
    const struct ms_maze *maze = interpretation->parsed.maze;
    if (rule == MS_DEFAULT_MICROMOUSE) return true;
    if (rule == MS_DEFAULT_CORNERS_REVERSED || interpretation->parsed.border.gap_count)
        return false;
    return has_micromouse_shape(maze) ||
           (interpretation->options->uses_micromouse_rules && maze->has_thin_walls);
}

/* Fails because no endpoint is marked and there is no default, for the given `reason`. */
static enum ms_status report_missing_endpoints(struct ms_interpretation *interpretation,
                                               const char *reason, struct ms_error *error) {
    const bool uses_pixels = is_image(interpretation);
    return ms_refuse(interpretation, uses_pixels ? MS_REFUSAL_OTHER : MS_REFUSAL_ENDPOINTS, error,
                     "no start or goal is marked, and %s%s", reason,
                     uses_pixels ? "; give --from=X,Y and --to=X,Y in the image's pixels" : "");
}

static bool is_binary_grid(const struct ms_grid_builder *grid) {
    return grid && grid->symbols.count <= 2 && ms_grid_builder_find_symbol(grid, '0') &&
           ms_grid_builder_find_symbol(grid, '1');
}

/* Finds the corners of a tile maze, inside its outer wall if it has one. They must be open, except
 * that a binary grid without an outer wall may have one blocked corner. */
static enum ms_status find_tile_corners(struct ms_interpretation *interpretation,
                                        struct endpoints *endpoints, struct ms_error *error) {
    const struct ms_maze *maze = interpretation->parsed.maze;
    const bool has_outer_wall = interpretation->parsed.border.is_wall;
    *endpoints = make_corner_endpoints(maze, has_outer_wall);
    const int blocked_count =
        (!interpretation->start_source && !ms_maze_is_open(maze, endpoints->start)) +
        (!interpretation->goal_source && !ms_maze_is_open(maze, endpoints->goals[0]));
    const int max_blocked = is_binary_grid(interpretation->grid) && !has_outer_wall;
    if (blocked_count <= max_blocked) return MS_OK;
    return report_missing_endpoints(interpretation, "a corner is a wall", error);
}

/* Finds the endpoints of a maze whose file specifies neither. */
static enum ms_status find_default_endpoints(struct ms_interpretation *interpretation,
                                             struct endpoints *endpoints, struct ms_error *error) {
    const struct ms_maze *maze = interpretation->parsed.maze;
    const struct ms_border_info *border = &interpretation->parsed.border;
    const enum ms_default_endpoints rule = interpretation->input->default_endpoints;
    const struct endpoints corners = make_corner_endpoints(maze, 0);
    const size_t gap_count = border->is_wall ? border->gap_count : 0;
    *endpoints = corners;
    if (!maze->has_thin_walls && rule == MS_DEFAULT_CORNERS) {
        if (ms_maze_is_open(maze, corners.start) && ms_maze_is_open(maze, corners.goals[0]))
            return MS_OK;
    }
    if (gap_count == 2) {
        *endpoints =
            (struct endpoints){border->gaps[0], {border->gaps[1]}, 1, MS_ENDPOINT_BORDER_GAP};
        return MS_OK;
    }
    if (rule == MS_DEFAULT_CORNERS_IF_WALLED && !(border->is_wall && maze->has_thin_walls))
        return report_missing_endpoints(interpretation, "no outer wall with two gaps was found",
                                        error);
    if (gap_count && rule != MS_DEFAULT_MICROMOUSE) {
        char reason[64];
        snprintf(reason, sizeof reason, "the outer wall has %zu gap%s, not two", gap_count,
                 gap_count == 1 ? "" : "s");
        return report_missing_endpoints(interpretation, reason, error);
    }
    if (!maze->has_thin_walls) return find_tile_corners(interpretation, endpoints, error);
    if (is_micromouse_maze(interpretation))
        *endpoints = make_micromouse_endpoints(maze);
    else if (rule == MS_DEFAULT_CORNERS_REVERSED)
        *endpoints = (struct endpoints){corners.goals[0], {corners.start}, 1, corners.source};
    return MS_OK;
}

/* Finds the missing endpoint of a maze whose file specifies one: by the micromouse rules, or as the
 * only other gap. No other default is safe, because the file may be truncated. */
static enum ms_status find_second_endpoint(struct ms_interpretation *interpretation,
                                           struct endpoints *endpoints, struct ms_error *error) {
    const struct ms_maze *maze = interpretation->parsed.maze;
    const struct ms_border_info *border = &interpretation->parsed.border;
    const bool needs_start = !interpretation->start_source;
    *endpoints = make_micromouse_endpoints(maze);
    if (is_micromouse_maze(interpretation) && !border->gap_count) return MS_OK;
    const struct ms_pos known = needs_start ? maze->goals[0] : maze->start;
    size_t other_gap_count = 0;
    for (size_t i = 0; i < MS_MIN(border->gap_count, MS_COUNT(border->gaps)); i++)
        if (!ms_pos_equals(border->gaps[i], known) && !other_gap_count++)
            *endpoints =
                (struct endpoints){border->gaps[i], {border->gaps[i]}, 1, MS_ENDPOINT_BORDER_GAP};
    if (border->is_wall && other_gap_count == 1 && border->gap_count <= 2) return MS_OK;
    if (is_image(interpretation))
        return ms_fail(error, MS_BAD_INPUT,
                       "only one endpoint was found in this image; give --%s=X,Y in its pixels",
                       needs_start ? "from" : "to");
    return ms_refuse(interpretation, MS_REFUSAL_ENDPOINTS, error, "this maze has a %s but no %s",
                     needs_start ? "goal" : "start", needs_start ? "start" : "goal");
}

/* Returns true if a drawn route has exactly one end for each missing endpoint. Its ends then
 * replace
 * `*endpoints`, unless `has_defaults` is true and they are the same cells. */
static bool use_route_ends(struct ms_interpretation *interpretation, bool has_defaults,
                           struct endpoints *endpoints) {
    const struct ms_parsed_maze *parsed = &interpretation->parsed;
    struct ms_pos ends[2] = {{-1, -1}, {-1, -1}};
    const size_t missing_count =
        !interpretation->start_source + (size_t)!interpretation->goal_source;
    if (!parsed->route.words || ms_find_route_ends(parsed, ends) != missing_count) return false;
    const struct ms_pos first = ends[0], last = ends[missing_count - 1];
    bool matches_goal = has_defaults && interpretation->goal_source;
    for (size_t i = 0; has_defaults && i < endpoints->goal_count; i++)
        matches_goal |=
            ms_pos_equals(endpoints->goals[i], first) || ms_pos_equals(endpoints->goals[i], last);
    const bool matches_start = interpretation->start_source ||
                               ms_pos_equals(endpoints->start, first) ||
                               ms_pos_equals(endpoints->start, last);
    if (!matches_start || !matches_goal)
        *endpoints = (struct endpoints){first, {last}, 1, MS_ENDPOINT_DRAWN_ROUTE};
    if (missing_count == 2 && !matches_goal)
        ms_add_assumption(interpretation, "taking the first end of the drawn route as the start");
    return true;
}

/* True if only the start is stated, and the outer wall has other gaps of one cell each. The size
 * must be known, because the last row of a truncated file has gaps too. */
static bool has_several_exits(const struct ms_interpretation *interpretation) {
    const struct ms_border_info *border = &interpretation->parsed.border;
    const struct ms_maze *maze = interpretation->parsed.maze;
    const struct ms_metadata *metadata = &interpretation->metadata;
    const bool has_stated_start =
        interpretation->parsed.has_start_marker || metadata->pairs[MS_METADATA_START].line;
    if (!interpretation->grid || !has_stated_start || interpretation->goal_source) return false;
    const bool is_size_known = interpretation->input->is_delimited ||
                               ms_pair_matches_size(metadata->pairs[MS_METADATA_SIZE],
                                                    (struct ms_pos){maze->rows, maze->cols});
    const bool starts_in_gap =
        ms_pos_equals(maze->start, border->gaps[0]) || ms_pos_equals(maze->start, border->gaps[1]);
    return is_size_known && border->is_wall && border->max_gap_width == 1 &&
           border->gap_count >= 2 + (size_t)starts_in_gap;
}

/* Makes every open cell of the border a goal, except for the start. */
static enum ms_status use_gaps_as_goals(struct ms_interpretation *interpretation,
                                        struct ms_error *error) {
    struct ms_maze *maze = interpretation->parsed.maze;
    MS_AUTO_FREE ms_pos_array goals = {};
    for (struct ms_pos cell = {}; cell.row < maze->rows; cell.row++) {
        const int32_t step = cell.row % (maze->rows - 1) ? maze->cols - 1 : 1;
        for (cell.col = 0; cell.col < maze->cols; cell.col += step)
            if (ms_maze_is_open(maze, cell) && !ms_pos_equals(cell, maze->start) &&
                !MS_PUSH(&goals, cell))
                return ms_fail_out_of_memory(error);
    }
    interpretation->goal_source = MS_ENDPOINT_BORDER_GAP;
    ms_add_assumption(interpretation, "taking every gap in the outer wall as a goal");
    return ms_maze_set_goals(maze, goals.items, goals.count, error);
}

/* True if the endpoints are the default corners of a closed maze with thin walls, whose goal could
 * also be its center. Images report their endpoints anyway. */
static bool has_guessed_corners(const struct ms_interpretation *interpretation) {
    const struct ms_maze *maze = interpretation->parsed.maze;
    const bool uses_corners =
        interpretation->start_source == MS_ENDPOINT_CORNERS &&
        interpretation->goal_source == MS_ENDPOINT_CORNERS &&
        interpretation->input->default_endpoints != MS_DEFAULT_CORNERS_REVERSED;
    const bool has_center = maze->has_thin_walls && MS_MIN(maze->rows, maze->cols) > 2;
    return uses_corners && has_center && !is_image(interpretation) &&
           !interpretation->options->endpoints_optional;
}

/* Fills in the endpoints that no option, marker or metadata specifies. */
static enum ms_status infer_endpoints(struct ms_interpretation *interpretation,
                                      struct ms_error *error) {
    const struct ms_metadata *metadata = &interpretation->metadata;
    const struct ms_parsed_maze *parsed = &interpretation->parsed;
    /* A pair of numbers with an unknown label could be an endpoint, unless it is the size. */
    const struct ms_number_pair unknown = metadata->pairs[MS_METADATA_UNKNOWN];
    if (metadata->unknown_pair_count >
        ms_pair_matches_size(unknown, (struct ms_pos){parsed->maze->rows, parsed->maze->cols}))
        return ms_refuse_at(interpretation, MS_REFUSAL_ENDPOINTS, error,
                            ((struct ms_source_location){unknown.line, 1}),
                            "this may be the position of an endpoint");
    if (has_several_exits(interpretation)) return use_gaps_as_goals(interpretation, error);
    const bool file_has_endpoint =
        interpretation->start_source
            ? parsed->has_start_marker || metadata->pairs[MS_METADATA_START].line
            : parsed->has_goal_marker || metadata->pairs[MS_METADATA_GOAL].line;
    struct endpoints endpoints;
    const enum ms_status status = file_has_endpoint
                                      ? find_second_endpoint(interpretation, &endpoints, error)
                                      : find_default_endpoints(interpretation, &endpoints, error);
    if (!use_route_ends(interpretation, status == MS_OK, &endpoints)) MS_TRY(status);
    MS_TRY(apply_endpoints(interpretation, &endpoints, !interpretation->start_source,
                           !interpretation->goal_source, error));
    if (has_guessed_corners(interpretation))
        ms_add_assumption(interpretation,
                          "taking the top left cell as the start and the bottom right as the goal");
    return MS_OK;
}

/* True if the file puts one endpoint, by position, on the marker of the other. */
static bool has_position_on_marker(const struct ms_interpretation *interpretation) {
    const struct ms_parsed_maze *parsed = &interpretation->parsed;
    return !ms_has_endpoint_options(interpretation->options) &&
           parsed->has_start_marker != parsed->has_goal_marker &&
           ms_maze_is_goal(parsed->maze, parsed->maze->start);
}

static enum ms_status choose_endpoints(struct ms_interpretation *interpretation,
                                       struct ms_error *error) {
    const uint64_t unclear_line = interpretation->metadata.invalid_endpoint_line;
    MS_TRY(ms_match_markers_to_positions(interpretation, error));
    MS_TRY(apply_options_and_markers(interpretation, error));
    if (!has_both_endpoints(interpretation) && unclear_line)
        return ms_refuse_at(interpretation, MS_REFUSAL_ENDPOINTS, error,
                            ((struct ms_source_location){unclear_line, 1}),
                            "cannot tell which positions this line specifies");
    MS_TRY(ms_apply_stated_positions(interpretation, error));
    if (!has_both_endpoints(interpretation)) return infer_endpoints(interpretation, error);
    if (has_position_on_marker(interpretation))
        return ms_refuse(interpretation, MS_REFUSAL_ENDPOINTS, error,
                         "the position of one endpoint is that of the other's marker");
    interpretation->has_explicit_endpoints = true;
    return MS_OK;
}

/* Records the pixel position of the start, or of the goal if `is_goal`, as an assumption: a route
 * length alone does not show whether an image was analyzed correctly. */
static void record_image_endpoint(struct ms_interpretation *interpretation, bool is_goal) {
    const struct ms_maze *maze = interpretation->parsed.maze;
    if (ms_is_endpoint_option(is_goal ? interpretation->goal_source : interpretation->start_source))
        return;
    const struct ms_point center = ms_get_cell_center(maze, is_goal ? maze->goals[0] : maze->start);
    ms_add_assumption(interpretation, "taking the %s from %s, at %d,%d", is_goal ? "goal" : "start",
                      ms_describe_endpoint_source(interpretation, is_goal), (int)center.x,
                      (int)center.y);
}

const char *ms_describe_endpoint_source(const struct ms_interpretation *interpretation,
                                        bool is_goal) {
    const struct ms_parsed_maze *parsed = &interpretation->parsed;
    enum ms_endpoint_source source =
        is_goal ? interpretation->goal_source : interpretation->start_source;
    if (is_goal ? interpretation->options->goal_symbol : interpretation->options->start_symbol)
        source = is_goal ? MS_ENDPOINT_GOAL_OPTION : MS_ENDPOINT_START_OPTION;
    const char *marker_name = is_goal ? parsed->goal_marker_name : parsed->start_marker_name;
    return source == MS_ENDPOINT_MARKER && marker_name ? marker_name
                                                       : ms_get_endpoint_source_text(source);
}

enum ms_status ms_resolve_endpoints(struct ms_interpretation *interpretation,
                                    struct ms_error *error) {
    if (!is_image(interpretation) && (interpretation->options->from || interpretation->options->to))
        return ms_fail(
            error, MS_BAD_ARGUMENT,
            "--from and --to apply only to images; give --start=ROW,COL and --goal=ROW,COL");
    const char *symbol = interpretation->options->start_symbol
                             ? interpretation->options->start_symbol
                             : interpretation->options->goal_symbol;
    if (symbol && !interpretation->grid)
        return ms_fail_at(
            error, ms_parse_result_get_location(interpretation->input),
            "this maze has no symbol for each cell, so '%.40s' cannot name an endpoint; give its ROW,COL",
            symbol);
    MS_TRY(choose_endpoints(interpretation, error));
    if (!is_image(interpretation) || interpretation->parsed.has_exact_markers) return MS_OK;
    record_image_endpoint(interpretation, false);
    record_image_endpoint(interpretation, true);
    return MS_OK;
}
