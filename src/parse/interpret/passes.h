/*
 * The passes of the interpreter, in execution order. Each determines one property, and calls only
 * the passes declared before it.
 */
#pragma once

#include "parse/interpret/interpretation.h"

/* normalize.c: crops the grid to the maze by removing spacing, margins and labels. */
enum ms_status ms_normalize_grid(struct ms_interpretation *interpretation, struct ms_error *error);

struct ms_role_assignment;

/* markers.c: assigns the symbols that --start and --goal name. Fails if one does not occur. */
enum ms_status ms_assign_named_markers(struct ms_role_assignment *assignment,
                                       struct ms_error *error);

/* markers.c: assigns the first conventional pair that occurs, preferring one with a single goal. */
void ms_assign_marker_pair(struct ms_role_assignment *assignment);

/* markers.c: assigns the missing markers, once the wall and the floor are assigned. */
void ms_assign_remaining_markers(struct ms_role_assignment *assignment);

/* markers.c: if nothing specifies an endpoint, the outer wall has one gap, and one unique symbol is
 * left, makes that symbol the goal. */
void ms_assign_leftover_goal(struct ms_role_assignment *assignment);

/* markers.c: moves one of the two `goals` of MS_MARKERS_TWIN to the start. */
void ms_split_twin_marker(struct ms_interpretation *interpretation, ms_pos_array *goals);

/* markers.c: records as an assumption the guessed markers that the endpoints use. */
void ms_record_guessed_markers(struct ms_interpretation *interpretation);

/*
 * polarity.c: chooses the wall and floor symbols, if neither is specified. Returns the convention
 * that applies, or nullptr if there is none.
 */
const struct ms_convention *ms_choose_polarity(struct ms_role_assignment *assignment);

enum ms_polarity_confidence {
    MS_CONFIDENCE_CERTAIN,
    MS_CONFIDENCE_LIKELY,    /* accepted unless only the inverse has endpoints */
    MS_CONFIDENCE_GUESS,     /* also rejected if only the inverse has a route */
    MS_CONFIDENCE_AMBIGUOUS, /* an option must specify the polarity */
};

/* polarity.c: sets `*confidence` to the reliability of the polarity of a complete candidate. */
enum ms_status ms_assess_polarity(const struct ms_interpretation *interpretation,
                                  enum ms_polarity_confidence *confidence, struct ms_error *error);

/* polarity.c: sets `*is_inverted` if the floor of a candidate, without its markers, has the shape
 * of the walls of a plain maze. Returns false if memory runs out. */
bool ms_test_inverted_shape(const struct ms_parsed_maze *parsed, bool *is_inverted);

/*
 * polarity.c: returns the user-visible reason for a polarity from `source`, or nullptr if there is
 * none.
 */
const char *ms_get_polarity_reason(enum ms_polarity_source source);

/* legend.c: assigns a role to every symbol, and creates the maze. */
enum ms_status ms_choose_legend(struct ms_interpretation *interpretation, struct ms_error *error);

/* drawn_route.c: finds the cells of the drawn route with fewer than two neighbors on it, counting
 * markers as part of it. Stores the first two in `ends`, and returns their number, up to 3. */
size_t ms_find_route_ends(const struct ms_parsed_maze *parsed, struct ms_pos ends[2]);

/* drawn_route.c: fails unless the drawn route, if any, is a path from the start to a goal. */
enum ms_status ms_check_drawn_route(struct ms_interpretation *interpretation,
                                    struct ms_error *error);

static inline bool ms_has_endpoint_options(const struct ms_read_options *options) {
    return options->start || options->goal_count || options->from || options->to ||
           options->start_symbol || options->goal_symbol;
}

/* True if an option or the input states an endpoint from `source`, rather than a default. */
static inline bool ms_is_stated_endpoint(enum ms_endpoint_source source) {
    return ms_is_endpoint_option(source) || source == MS_ENDPOINT_MARKER ||
           source == MS_ENDPOINT_METADATA || source == MS_ENDPOINT_GOAL_LIST;
}

/* positions.c: true if the metadata's positions are valid in some axis order and base. */
bool ms_has_valid_positions(const struct ms_interpretation *interpretation);

/*
 * positions.c: swaps the start and goal markers if the metadata's positions match them in reverse
 * order.
 */
enum ms_status ms_match_markers_to_positions(struct ms_interpretation *interpretation,
                                             struct ms_error *error);

/* positions.c: applies the metadata's positions to the endpoints that are still unset. */
enum ms_status ms_apply_stated_positions(struct ms_interpretation *interpretation,
                                         struct ms_error *error);

/* endpoints.c: determines the positions of the start and the goals. */
enum ms_status ms_resolve_endpoints(struct ms_interpretation *interpretation,
                                    struct ms_error *error);

/* endpoints.c: describes the source of the start, or of the goal if `is_goal`, for the user.
 * Returns nullptr if that endpoint is unset. */
const char *ms_describe_endpoint_source(const struct ms_interpretation *interpretation,
                                        bool is_goal);

/* candidate.c: runs normalization, legend and endpoints, without validating the result. If only the
 * endpoints fail, returns MS_OK and leaves that failure in `endpoint_status` and `*error`. The
 * caller releases `*candidate` in any case. */
enum ms_status ms_build_candidate(const struct ms_parse_result *input,
                                  const struct ms_read_options *options,
                                  struct ms_hypothesis hypothesis,
                                  struct ms_interpretation *candidate, struct ms_error *error);

/* constraints.c: fails if the candidate is inconsistent with the input. */
enum ms_status ms_check_constraints(struct ms_interpretation *interpretation,
                                    struct ms_error *error);

/* ambiguity.c: fails if another spacing, polarity or endpoint is equally plausible. */
enum ms_status ms_check_ambiguity(struct ms_interpretation *interpretation, struct ms_error *error);

/* evaluate.c: runs all of the passes above, for each plausible hypothesis. A refusal states only
 * its cause. The caller releases `*interpretation` in any case. */
enum ms_status ms_evaluate_input(const struct ms_parse_result *input,
                                 const struct ms_read_options *options,
                                 struct ms_interpretation *interpretation, struct ms_error *error);

/* refusal.c: appends to `*error`, the refusal of `refused`, the options that are verified to
 * resolve it. Returns MS_BAD_INPUT, unless memory runs out. */
enum ms_status ms_explain_refusal(const struct ms_interpretation *refused, struct ms_error *error);

static inline bool ms_has_cost_options(const struct ms_read_options *options) {
    return options->weights || options->symbol_cost_count;
}

/* costs.c: sets the weight of each cell. Moves the parsed weights from `input` to the maze. */
enum ms_status ms_assign_costs(struct ms_interpretation *interpretation,
                               struct ms_parse_result *input, struct ms_error *error);
