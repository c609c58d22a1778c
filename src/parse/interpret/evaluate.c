/* Finds the valid candidate for an input: the conventional one, or else one in which 0 is the wall
 * or a route is drawn. */
#include "parse/interpret/passes.h"
#include "util/text.h"

/*
 * The maximum symbol count for which each symbol is tested as a drawn route. A solved maze needs
 * five: a wall, a floor, two markers and a route.
 */
constexpr size_t MAX_SOLVED_MAZE_SYMBOLS = 8;
/*
 * The minimum side length for inferring that 0 is the wall. In a smaller grid, a single obstacle
 * can have the shape of maze passages.
 */
constexpr int32_t MIN_ZERO_WALL_SIDE = 7;

/* Builds a candidate for `hypothesis`, and validates it. */
static enum ms_status evaluate_candidate(const struct ms_parse_result *input,
                                         const struct ms_read_options *options,
                                         struct ms_hypothesis hypothesis,
                                         struct ms_interpretation *candidate,
                                         struct ms_error *error) {
    MS_TRY(ms_build_candidate(input, options, hypothesis, candidate, error));
    /* Any other failure takes precedence over that of the endpoints. */
    const enum ms_refusal endpoint_refusal = candidate->refusal;
    candidate->refusal = MS_REFUSAL_OTHER;
    MS_TRY(ms_check_constraints(candidate, error));
    MS_TRY(ms_check_ambiguity(candidate, error));
    candidate->refusal = endpoint_refusal;
    candidate->parsed.maze->lacks_endpoints = candidate->endpoint_status != MS_OK;
    const bool may_lack_endpoints =
        options->endpoints_optional && !ms_has_endpoint_options(options);
    return may_lack_endpoints ? MS_OK : candidate->endpoint_status;
}

/* True if the symbol at `index` could be a drawn route. Normally it must have no role in
 * `baseline`. This program's own solved output always has a route, whose symbol may also be a wall
 * symbol. */
static bool may_be_route_symbol(const struct ms_interpretation *baseline, size_t index) {
    const ms_symbol symbol = baseline->grid->symbols.items[index].symbol;
    return baseline->metadata.is_solved
               ? ms_is_code_point_in_set(symbol, "*o+x=~") &&
                     baseline->polarity_source != MS_POLARITY_EXPLICIT
               : baseline->roles[index] == MS_UNKNOWN_ROLE && symbol != ' ';
}

/* True if `baseline`, a candidate without a route that gave `status`, should be tried with one. */
static bool should_try_routes(const struct ms_interpretation *baseline, enum ms_status status) {
    if (status == MS_OK ? !baseline->input->metadata.is_solved : status != MS_BAD_INPUT)
        return false;
    return baseline->grid && baseline->parsed.maze &&
           baseline->grid->symbols.count <= MAX_SOLVED_MAZE_SYMBOLS;
}

static bool may_have_zero_walls(const struct ms_interpretation *refused) {
    return refused->refusal == MS_REFUSAL_POLARITY &&
           refused->polarity_source == MS_POLARITY_BINARY &&
           MS_MIN(refused->grid->rows, refused->grid->cols) >= MIN_ZERO_WALL_SIDE;
}

/* Replaces `*refused` by its inverse if the zeros form a plain maze that has a route. Otherwise
 * returns MS_BAD_INPUT, and leaves `*error` unchanged. */
static enum ms_status try_zero_walls(struct ms_interpretation *refused, struct ms_error *error) {
    bool is_inverted = false, has_route = false;
    if (!ms_test_inverted_shape(&refused->parsed, &is_inverted))
        return ms_fail_out_of_memory(error);
    if (!is_inverted) return MS_BAD_INPUT;
    [[gnu::cleanup(ms_interpretation_release)]] struct ms_interpretation inverse = {};
    struct ms_error inverse_error;
    const enum ms_status status =
        evaluate_candidate(refused->input, refused->options,
                           (struct ms_hypothesis){.is_zero_wall = true}, &inverse, &inverse_error);
    const bool has_endpoints = status == MS_OK && inverse.endpoint_status == MS_OK;
    if (status == MS_NO_MEMORY ||
        (has_endpoints && !ms_test_route(inverse.parsed.maze, &has_route)))
        return ms_fail_out_of_memory(error);
    if (!has_route) return MS_BAD_INPUT;
    ms_interpretation_release(refused);
    *refused = inverse;
    inverse = (struct ms_interpretation){};
    return MS_OK;
}

enum ms_status ms_evaluate_input(const struct ms_parse_result *input,
                                 const struct ms_read_options *options,
                                 struct ms_interpretation *interpretation, struct ms_error *error) {
    const enum ms_status status =
        evaluate_candidate(input, options, (struct ms_hypothesis){}, interpretation, error);
    if (status == MS_BAD_INPUT && may_have_zero_walls(interpretation))
        return try_zero_walls(interpretation, error);
    if (!should_try_routes(interpretation, status)) return status;
    bool has_rejected_route = false;
    for (size_t i = 0; i < interpretation->grid->symbols.count; i++) {
        if (!may_be_route_symbol(interpretation, i)) continue;
        struct ms_interpretation solved;
        struct ms_error solved_error;
        const enum ms_status solved_status = evaluate_candidate(
            input, options, (struct ms_hypothesis){interpretation->grid->symbols.items[i].symbol},
            &solved, &solved_error);
        if (solved_status == MS_OK) {
            ms_interpretation_release(interpretation);
            *interpretation = solved;
            return MS_OK;
        }
        const bool is_ambiguous =
            solved.refusal == MS_REFUSAL_POLARITY || solved.refusal == MS_REFUSAL_SPACING;
        if (status != MS_OK && is_ambiguous) {
            interpretation->refusal = solved.refusal;
            interpretation->wall = solved.wall;
            interpretation->floor = solved.floor;
            interpretation->polarity_source = solved.polarity_source;
        }
        if (solved_status != MS_BAD_INPUT || (status != MS_OK && is_ambiguous))
            *error = solved_error;
        ms_interpretation_release(&solved);
        if (solved_status != MS_BAD_INPUT) return solved_status;
        has_rejected_route = true;
    }
    if (status == MS_OK && has_rejected_route && *interpretation->assumptions)
        return ms_refuse(
            interpretation,
            interpretation->wall && interpretation->floor ? MS_REFUSAL_POLARITY : MS_REFUSAL_OTHER,
            error, "cannot distinguish the walls of this solved maze from its endpoints");
    return status;
}
