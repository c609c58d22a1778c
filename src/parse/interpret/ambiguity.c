/* Rejects a candidate that has an equally plausible alternative in spacing, polarity or endpoints.
 * A misread maze usually has no route, so a guess that gives no route is rejected too. */
#include "parse/interpret/passes.h"

/* Unique symbols that cover 1/2 of a grid are typical of a line of words or numbers. */
constexpr uint64_t MIN_UNIQUE_FRACTION_INVERSE = 2;
/* The cell count of a 3x3 grid. A shorter row or column is taken as it stands. */
constexpr int32_t MIN_FLATTENED_LENGTH = 9;

static enum ms_status report_ambiguous_polarity(struct ms_interpretation *interpretation,
                                                struct ms_error *error) {
    char wall[MS_SYMBOL_TEXT_SIZE], floor[MS_SYMBOL_TEXT_SIZE];
    ms_symbol_to_text(interpretation->wall, wall);
    ms_symbol_to_text(interpretation->floor, floor);
    return ms_refuse(interpretation, MS_REFUSAL_POLARITY, error,
                     "cannot tell whether '%s' or '%s' is the wall", wall, floor);
}

/* Sets `*is_better` if the inverse polarity has endpoints, and also a route if `needs_route`. */
static enum ms_status test_inverse_candidate(const struct ms_interpretation *interpretation,
                                             bool needs_route, bool *is_better,
                                             struct ms_error *error) {
    char text[MS_SYMBOL_TEXT_SIZE];
    ms_symbol_to_text(interpretation->floor, text);
    struct ms_read_options options = *interpretation->options;
    options.wall = text;
    [[gnu::cleanup(ms_interpretation_release)]] struct ms_interpretation inverse = {};
    struct ms_error inverse_error;
    const enum ms_status status = ms_build_candidate(
        interpretation->input, &options, (struct ms_hypothesis){}, &inverse, &inverse_error);
    *is_better = status == MS_OK && inverse.endpoint_status == MS_OK;
    if (status == MS_NO_MEMORY ||
        (*is_better && needs_route && !ms_test_route(inverse.parsed.maze, is_better)))
        return ms_fail_out_of_memory(error);
    return MS_OK;
}

static enum ms_status check_polarity(struct ms_interpretation *interpretation,
                                     struct ms_error *error) {
    enum ms_polarity_confidence confidence;
    MS_TRY(ms_assess_polarity(interpretation, &confidence, error));
    bool is_ambiguous = confidence == MS_CONFIDENCE_AMBIGUOUS, has_route = true;
    const bool has_endpoints = interpretation->endpoint_status == MS_OK;
    if (confidence == MS_CONFIDENCE_GUESS && has_endpoints &&
        !ms_test_route(interpretation->parsed.maze, &has_route))
        return ms_fail_out_of_memory(error);
    if (!is_ambiguous && confidence != MS_CONFIDENCE_CERTAIN && !(has_endpoints && has_route))
        MS_TRY(test_inverse_candidate(interpretation, has_endpoints, &is_ambiguous, error));
    if (is_ambiguous) return report_ambiguous_polarity(interpretation, error);
    const char *reason = ms_get_polarity_reason(interpretation->polarity_source);
    if (!reason) return MS_OK;
    char text[MS_SYMBOL_TEXT_SIZE];
    ms_symbol_to_text(interpretation->wall, text);
    ms_add_assumption(interpretation, "taking '%s' as wall, since %s", text, reason);
    return MS_OK;
}

/*
 * Fails if an endpoint is guessed from one unconventional symbol, the outer wall has a gap, and no
 * route exists. The symbol may then be an item, and the gap the endpoint.
 */
static enum ms_status check_guessed_endpoint(struct ms_interpretation *interpretation,
                                             struct ms_error *error) {
    const struct ms_border_info *border = &interpretation->parsed.border;
    const bool has_gaps = border->is_wall && border->gap_count;
    if (interpretation->marker_source != MS_MARKERS_LONE_SYMBOL || !has_gaps ||
        interpretation->endpoint_status != MS_OK)
        return MS_OK;
    bool has_route;
    if (!ms_test_route(interpretation->parsed.maze, &has_route))
        return ms_fail_out_of_memory(error);
    if (has_route) return MS_OK;
    return ms_refuse(interpretation, MS_REFUSAL_GUESSED_ENDPOINT, error,
                     "the endpoints are a guess, and no route joins them");
}

/* A single row or column with default endpoints and no route may be a flattened grid, unless
 * the metadata declares that size. */
static enum ms_status check_flattened_grid(struct ms_interpretation *interpretation,
                                           struct ms_error *error) {
    const struct ms_maze *maze = interpretation->parsed.maze;
    const bool is_long_line = MS_MIN(maze->rows, maze->cols) == 1 &&
                              MS_MAX(maze->rows, maze->cols) >= MIN_FLATTENED_LENGTH;
    if (!interpretation->grid || !is_long_line || interpretation->endpoint_status != MS_OK ||
        interpretation->options->endpoints_optional ||
        ms_is_stated_endpoint(interpretation->start_source) ||
        ms_is_stated_endpoint(interpretation->goal_source))
        return MS_OK;
    if (ms_pair_matches_size(interpretation->metadata.pairs[MS_METADATA_SIZE],
                             (struct ms_pos){maze->rows, maze->cols}))
        return MS_OK;
    bool has_route;
    if (!ms_test_route(maze, &has_route)) return ms_fail_out_of_memory(error);
    if (has_route) return MS_OK;
    return ms_refuse(
        interpretation, MS_REFUSAL_OTHER, error,
        "this %dx%d grid is a single %s with no marked endpoints and no route, so it may be a flattened grid; write one row on each line, or mark the start and the goal",
        maze->rows, maze->cols, maze->rows == 1 ? "row" : "column");
}

/* True if an option sets the polarity, or the grid has both its wall and its floor symbol. */
static bool has_terrain_evidence(const struct ms_interpretation *interpretation) {
    return interpretation->polarity_source == MS_POLARITY_EXPLICIT ||
           (ms_grid_builder_find_symbol(interpretation->grid, interpretation->wall) &&
            ms_grid_builder_find_symbol(interpretation->grid, interpretation->floor));
}

/*
 * Fails if the markers are two unconventional symbols, unique symbols cover at least half of the
 * grid, and neither the options nor the terrain indicate a maze.
 */
static enum ms_status check_marker_evidence(struct ms_interpretation *interpretation,
                                            struct ms_error *error) {
    const struct ms_grid_builder *grid = interpretation->grid;
    if (interpretation->marker_source != MS_MARKERS_SYMBOL_PAIR ||
        ms_has_endpoint_options(interpretation->options) || has_terrain_evidence(interpretation))
        return MS_OK;
    uint64_t unique_count = 0;
    for (size_t i = 0; i < grid->symbols.count; i++)
        unique_count += grid->symbols.items[i].count == 1;
    if (unique_count * MIN_UNIQUE_FRACTION_INVERSE < (uint64_t)grid->rows * (uint64_t)grid->cols)
        return MS_OK;
    char start[MS_SYMBOL_TEXT_SIZE], goal[MS_SYMBOL_TEXT_SIZE];
    ms_symbol_to_text(ms_find_symbol_with_role(interpretation, MS_START), start);
    ms_symbol_to_text(ms_find_symbol_with_role(interpretation, MS_GOAL), goal);
    return ms_refuse(
        interpretation, MS_REFUSAL_GUESSED_ENDPOINT, error,
        "this %dx%d grid may not be a maze: it has too few wall and floor cells to infer that '%s' and '%s' are endpoints",
        grid->rows, grid->cols, start, goal);
}

enum ms_status ms_check_ambiguity(struct ms_interpretation *interpretation,
                                  struct ms_error *error) {
    if (interpretation->may_be_spaced)
        return ms_refuse(interpretation, MS_REFUSAL_SPACING, error,
                         "cannot tell whether the spaces are floor or separate the cells");
    MS_TRY(check_polarity(interpretation, error));
    MS_TRY(check_flattened_grid(interpretation, error));
    MS_TRY(check_marker_evidence(interpretation, error));
    return check_guessed_endpoint(interpretation, error);
}
