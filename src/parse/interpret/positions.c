/* Interprets the positions of the endpoints in the metadata. They may be ROW,COL or x,y, and are
 * 0-based unless only 1-based ones are valid. */
#include "parse/interpret/passes.h"

/* Two axis orders for each of two bases. */
constexpr int32_t NOTATION_COUNT = 4;

/* Converts `pair`, whose coordinates count from `base`, to `*cell`. Returns true if that cell is a
 * valid endpoint, or if `pair` is absent. */
static bool convert_position(const struct ms_interpretation *interpretation,
                             struct ms_number_pair pair, bool is_x_first, int32_t base,
                             struct ms_pos *cell) {
    const struct ms_maze *maze = interpretation->parsed.maze;
    if (!pair.line) return true;
    if (pair.axes != MS_BOTH_AXES || MS_MAX(pair.first, pair.second) > MS_MAX_SIDE) return false;
    is_x_first &= !pair.is_ordered;
    *cell = (struct ms_pos){(int32_t)(is_x_first ? pair.second : pair.first) - base,
                            (int32_t)(is_x_first ? pair.first : pair.second) - base};
    return interpretation->metadata.is_exact ? ms_maze_contains(maze, *cell)
                                             : ms_maze_is_open(maze, *cell);
}

/* Converts both positions of the metadata. Returns true if each is valid or absent. */
static bool convert_positions(const struct ms_interpretation *interpretation, bool is_x_first,
                              int32_t base, struct ms_stated_positions *positions) {
    const struct ms_number_pair start = interpretation->metadata.pairs[MS_METADATA_START],
                                goal = interpretation->metadata.pairs[MS_METADATA_GOAL];
    *positions = (struct ms_stated_positions){.has_start = start.line, .has_goal = goal.line};
    return convert_position(interpretation, start, is_x_first, base, &positions->start) &&
           convert_position(interpretation, goal, is_x_first, base, &positions->goal);
}

bool ms_has_valid_positions(const struct ms_interpretation *interpretation) {
    for (int32_t i = 0; i < NOTATION_COUNT; i++)
        if (convert_positions(interpretation, i % 2, i / 2, &(struct ms_stated_positions){}))
            return true;
    return false;
}

/*
 * True if at least one of `positions` has a marker of its role, and each such position is on that
 * marker.
 */
static bool matches_markers(const struct ms_parsed_maze *parsed,
                            struct ms_stated_positions positions) {
    const bool compares_start = positions.has_start && parsed->has_start_marker,
               compares_goal = positions.has_goal && parsed->has_goal_marker;
    if (compares_start && !ms_pos_equals(positions.start, parsed->maze->start)) return false;
    if (compares_goal && !ms_maze_is_goal(parsed->maze, positions.goal)) return false;
    return compares_start || compares_goal;
}

static enum ms_status swap_markers(struct ms_interpretation *interpretation,
                                   struct ms_error *error) {
    struct ms_parsed_maze *parsed = &interpretation->parsed;
    const struct ms_pos start = parsed->maze->start;
    const bool had_start_marker = parsed->has_start_marker;
    if (parsed->has_goal_marker) parsed->maze->start = parsed->maze->goals[0];
    parsed->has_start_marker = parsed->has_goal_marker;
    parsed->has_goal_marker = had_start_marker;
    for (size_t i = 0; interpretation->grid && i < interpretation->grid->symbols.count; i++) {
        uint8_t *role = &interpretation->roles[i];
        if (*role == MS_START || *role == MS_GOAL) *role = *role == MS_START ? MS_GOAL : MS_START;
    }
    return had_start_marker ? ms_maze_set_goals(parsed->maze, &start, 1, error) : MS_OK;
}

enum ms_status ms_match_markers_to_positions(struct ms_interpretation *interpretation,
                                             struct ms_error *error) {
    const struct ms_parsed_maze *parsed = &interpretation->parsed;
    if (!interpretation->metadata.first_line || interpretation->options->start_symbol ||
        interpretation->options->goal_symbol)
        return MS_OK;
    if (parsed->has_goal_marker && parsed->maze->goal_count > 1) return MS_OK;
    /* Conventional markers are exchanged only if no axis order and base confirms them. For guessed
     * ones, the first order and base that matches decides. */
    const bool are_guessed = interpretation->marker_source != MS_MARKERS_CERTAIN;
    bool is_confirmed = false, is_reversed = false;
    for (int32_t i = 0; i < NOTATION_COUNT && !is_confirmed && !(is_reversed && are_guessed); i++) {
        struct ms_stated_positions stated;
        if (!convert_positions(interpretation, i % 2, i / 2, &stated)) continue;
        is_confirmed = matches_markers(parsed, stated);
        is_reversed |= matches_markers(
            parsed, (struct ms_stated_positions){stated.goal, stated.start, stated.has_goal,
                                                 stated.has_start});
    }
    const bool has_both_positions = interpretation->metadata.pairs[MS_METADATA_START].line &&
                                    interpretation->metadata.pairs[MS_METADATA_GOAL].line;
    if ((is_confirmed || is_reversed) && has_both_positions)
        interpretation->marker_source = MS_MARKERS_CERTAIN;
    return is_reversed && !is_confirmed ? swap_markers(interpretation, error) : MS_OK;
}

/* Keeps in `is_valid` only the axis order in `orders` that a marker confirms, if there is one. */
static void prefer_confirmed_order(const struct ms_parsed_maze *parsed,
                                   const struct ms_stated_positions orders[2], bool is_valid[2]) {
    for (size_t i = 0; i < 2; i++)
        if (is_valid[i] && matches_markers(parsed, orders[i]) &&
            !matches_markers(parsed, orders[!i]))
            is_valid[!i] = false;
}

enum ms_status ms_apply_stated_positions(struct ms_interpretation *interpretation,
                                         struct ms_error *error) {
    const uint64_t start_line = interpretation->metadata.pairs[MS_METADATA_START].line,
                   goal_line = interpretation->metadata.pairs[MS_METADATA_GOAL].line;
    const bool sets_start = start_line && !interpretation->start_source,
               sets_goal = goal_line && !interpretation->goal_source;
    if (!sets_start && !sets_goal) return MS_OK;
    const struct ms_source_location location = {start_line ? start_line : goal_line, 1};
    struct ms_stated_positions *orders = interpretation->axis_orders;
    for (int32_t base = 0; base < 2; base++) {
        bool is_valid[2] = {convert_positions(interpretation, false, base, &orders[0]),
                            convert_positions(interpretation, true, base, &orders[1])};
        if (!is_valid[0] && !is_valid[1]) continue;
        prefer_confirmed_order(&interpretation->parsed, orders, is_valid);
        const bool orders_differ =
            (sets_start && !ms_pos_equals(orders[0].start, orders[1].start)) ||
            (sets_goal && !ms_pos_equals(orders[0].goal, orders[1].goal));
        if (is_valid[0] && is_valid[1] && orders_differ)
            return ms_refuse_at(interpretation, MS_REFUSAL_AXIS_ORDER, error, location,
                                "these positions could be ROW,COL or x,y");
        if (base) ms_add_assumption(interpretation, "counting the file's positions from 1");
        const struct ms_stated_positions *chosen = &orders[!is_valid[0]];
        struct ms_maze *maze = interpretation->parsed.maze;
        if (sets_start) {
            interpretation->start_source = MS_ENDPOINT_METADATA;
            MS_TRY(ms_maze_set_start(maze, chosen->start, error));
        }
        if (!sets_goal) return MS_OK;
        interpretation->goal_source = MS_ENDPOINT_METADATA;
        return ms_maze_set_goals(maze, &chosen->goal, 1, error);
    }
    return ms_refuse_at(interpretation, MS_REFUSAL_ENDPOINTS, error, location,
                        "these positions are not on the maze's floor, counted from 0 or from 1");
}
