/* Chooses the symbols that mark the start and the goals. In order of precedence: symbols that the
 * options name, a conventional pair, one symbol twice in the outer wall, and unique symbols. */
#include "parse/interpret/conventions.h"
#include "parse/interpret/passes.h"
#include "parse/interpret/role_assignment.h"
#include "parse/tokenize/value.h"

/* A letter that covers 1/6 of the grid is terrain; goals are rarely that dense. */
constexpr uint64_t MIN_TERRAIN_FRACTION_INVERSE = 6;
/* Up to this many goal letters count as markers at any density if the maze has a start letter. */
constexpr uint64_t MAX_DENSE_GOAL_COUNT = 8;

static bool has_markers(const struct ms_role_assignment *assignment) {
    return assignment->starts || assignment->goals;
}

/*
 * Assigns `role` to the symbol `text`, the value of the option `name`, unless `text` is nullptr.
 */
static enum ms_status assign_named_marker(struct ms_role_assignment *assignment, const char *name,
                                          const char *text, enum ms_role role,
                                          struct ms_error *error) {
    if (!text) return MS_OK;
    const ms_symbol symbol = ms_parse_symbol((struct ms_span){text, strlen(text)});
    const symbol_set marker = find_unassigned(assignment, symbol);
    assign_role(assignment, marker, role);
    if (marker) return MS_OK;
    return ms_fail_at(error, ms_parse_result_get_location(assignment->interpretation->input),
                      "--%s names '%.40s', which %s", name, text,
                      ms_grid_builder_find_symbol(assignment->interpretation->grid, symbol)
                          ? "another option names too"
                          : "is not a symbol of this maze");
}

enum ms_status ms_assign_named_markers(struct ms_role_assignment *assignment,
                                       struct ms_error *error) {
    const struct ms_read_options *options = assignment->interpretation->options;
    MS_TRY(assign_named_marker(assignment, "start", options->start_symbol, MS_START, error));
    return assign_named_marker(assignment, "goal", options->goal_symbol, MS_GOAL, error);
}

/* Returns the marker letters that are too frequent to be markers. */
static symbol_set find_terrain_letters(const struct ms_role_assignment *assignment) {
    const struct ms_grid_builder *grid = assignment->interpretation->grid;
    const uint64_t cell_count = (uint64_t)grid->rows * (uint64_t)grid->cols;
    bool has_unique_start = assignment->starts || assignment->interpretation->options->start;
    symbol_set letters = 0;
    FOR_EACH (index, assignment->unassigned & assignment->unique)
        has_unique_start |= ms_get_marker_role(assignment->entries[index].symbol) == MS_START;
    FOR_EACH (index, assignment->unassigned & ~assignment->unique) {
        const struct ms_symbol_entry *entry = &assignment->entries[index];
        if (entry->count < MS_FREQUENT_COUNT || !ms_get_marker_role(entry->symbol)) continue;
        const uint64_t count = count_occurrences(assignment, index);
        const bool may_be_goals = has_unique_start && count <= MAX_DENSE_GOAL_COUNT;
        if (count * MIN_TERRAIN_FRACTION_INVERSE >= cell_count && !may_be_goals)
            letters |= make_singleton(index);
    }
    return letters;
}

/* Assigns `role` to the conventional `letters`, or MS_FLOOR if an option names that marker. */
static void assign_letters(struct ms_role_assignment *assignment, symbol_set letters,
                           enum ms_role role) {
    const struct ms_read_options *options = assignment->interpretation->options;
    const bool is_overridden = role == MS_START ? options->start_symbol : options->goal_symbol;
    assign_role(assignment, letters, is_overridden ? MS_FLOOR : role);
}

static symbol_set find_letters(const struct ms_role_assignment *assignment, const char *letters) {
    return find_unassigned_in(assignment, letters) & ~assignment->terrain_letters;
}

void ms_assign_marker_pair(struct ms_role_assignment *assignment) {
    const struct ms_grid_builder *grid = assignment->interpretation->grid;
    const symbol_set repeated = ~assignment->unique;
    symbol_set best_starts = 0, best_goals = 0;
    assignment->terrain_letters = find_terrain_letters(assignment);
    for (const struct ms_marker_pair *pair = ms_marker_pairs; pair->starts; pair++) {
        if (pair->required_wall &&
            !ms_grid_builder_find_symbol(grid, (ms_symbol)pair->required_wall))
            continue;
        const symbol_set starts = find_letters(assignment, pair->starts),
                         goals = starts ? find_letters(assignment, pair->goals) : 0;
        const bool is_better = !best_goals || (best_goals & repeated && !(goals & repeated));
        if (goals && is_better) {
            best_starts = starts;
            best_goals = goals;
        }
        if (best_goals & assignment->unique) break;
    }
    /* Several Pacman dots are not goals: that problem requires visiting all of them. */
    if (get_first_symbol(assignment, best_goals) == '.' && best_goals & repeated) best_goals = 0;
    assign_letters(assignment, best_starts, MS_START);
    assign_letters(assignment, best_goals, MS_GOAL);
}

/* True if the only unassigned symbol, apart from spaces, occurs twice, both times in the outer
 * wall. Two goal letters are exits instead if the wall also has a gap. */
static bool has_twin_marker(const struct ms_role_assignment *assignment, symbol_set rest) {
    struct ms_interpretation *interpretation = assignment->interpretation;
    const struct ms_grid_builder *grid = interpretation->grid;
    if (count_members(rest) != 1 || ms_metadata_has_endpoints(&interpretation->metadata))
        return false;
    const struct ms_symbol_entry *entry = &assignment->entries[get_first_member(rest)];
    if (entry->count != 2) return false;
    const struct ms_box interior = {1, 1, grid->rows - 2, grid->cols - 2};
    for (size_t i = 0; i < grid->rare_symbols.count; i++) {
        const struct ms_rare_symbol *rare = &grid->rare_symbols.items[i];
        if (rare->symbol == entry->symbol && ms_box_contains(interior, rare->pos)) return false;
    }
    ms_select_floor(interpretation);
    const struct ms_border_info *border = &interpretation->parsed.border;
    const bool has_start = border->gap_count || interpretation->options->start;
    return border->is_wall && !(has_start && ms_get_marker_role(entry->symbol) == MS_GOAL);
}

/* Assigns `pair`, two unique symbols. Unless a convention orders them, the start is the lower
 * number, or the first in reading order. */
static void assign_unique_pair(struct ms_role_assignment *assignment, symbol_set pair) {
    symbol_set start = make_singleton(get_first_member(pair));
    const ms_symbol first = get_first_symbol(assignment, start),
                    second = get_first_symbol(assignment, pair & ~start);
    const bool are_numbers = ms_symbol_is_number(first) && ms_symbol_is_number(second);
    if (are_numbers ? ms_symbol_get_value(first) > ms_symbol_get_value(second)
                    : ms_is_likelier_start(second, first))
        start ^= pair;
    assign_role(assignment, start, MS_START);
    assign_role(assignment, pair, MS_GOAL);
    assignment->interpretation->marker_source =
        are_numbers ? MS_MARKERS_NUMBER_PAIR : MS_MARKERS_SYMBOL_PAIR;
}

/* True if the only unassigned symbols are a single 2 and a repeated 3, which is how the numeric
 * output format writes a maze with several goals. */
static bool has_numeric_multiple_goals(const struct ms_role_assignment *assignment) {
    const symbol_set start = find_unassigned(assignment, '2') & assignment->unique,
                     goals = find_unassigned(assignment, '3') & ~assignment->unique;
    return start && goals && assignment->unassigned == (start | goals);
}

/* Assigns the letters of the first conventional pair of which one occurs in a missing role. */
static void assign_unpaired_letters(struct ms_role_assignment *assignment) {
    const symbol_set unassigned = assignment->unassigned;
    for (const struct ms_marker_pair *pair = ms_marker_pairs;
         !pair->required_wall && assignment->unassigned == unassigned; pair++) {
        if (!assignment->starts)
            assign_role(assignment, find_letters(assignment, pair->starts), MS_START);
        if (!assignment->goals)
            assign_role(assignment, find_letters(assignment, pair->goals), MS_GOAL);
    }
}

/* Assigns the markers that are missing. */
static void assign_missing_markers(struct ms_role_assignment *assignment) {
    struct ms_interpretation *interpretation = assignment->interpretation;
    const symbol_set rest = assignment->unassigned & ~find_unassigned(assignment, ' ');
    if (!rest) return;
    if (!has_markers(assignment) && has_twin_marker(assignment, rest)) {
        assign_role(assignment, rest, MS_GOAL);
        interpretation->marker_source = MS_MARKERS_TWIN;
        return;
    }
    if (!has_markers(assignment) && count_members(rest & assignment->unique) == 2) {
        assign_unique_pair(assignment, rest & assignment->unique);
        return;
    }
    assign_unpaired_letters(assignment);
    const symbol_set candidates = rest & assignment->unassigned & assignment->unique;
    if (count_members(candidates) == 1 && has_start(assignment) != has_goal(assignment)) {
        assign_role(assignment, candidates, has_start(assignment) ? MS_GOAL : MS_START);
        interpretation->marker_source = MS_MARKERS_LONE_SYMBOL;
    } else if (!has_markers(assignment) && has_numeric_multiple_goals(assignment)) {
        assign_role(assignment, candidates, MS_START);
        assign_role(assignment, assignment->unassigned, MS_GOAL);
        interpretation->marker_source = MS_MARKERS_SYMBOL_PAIR;
    }
}

void ms_assign_remaining_markers(struct ms_role_assignment *assignment) {
    const struct ms_read_options *options = assignment->interpretation->options;
    if (!assignment->starts || !assignment->goals) assign_missing_markers(assignment);
    FOR_EACH (index, assignment->unassigned & assignment->unique) {
        const enum ms_role role = ms_get_marker_role(assignment->entries[index].symbol);
        if (role && (role == MS_START ? options->start_symbol : options->goal_symbol))
            assign_role(assignment, make_singleton(index), MS_FLOOR);
    }
}

void ms_assign_leftover_goal(struct ms_role_assignment *assignment) {
    struct ms_interpretation *interpretation = assignment->interpretation;
    const struct ms_border_info *border = &interpretation->parsed.border;
    const symbol_set rest = assignment->unassigned;
    if (has_start(assignment) || has_goal(assignment) ||
        ms_metadata_has_endpoints(&interpretation->metadata))
        return;
    if (count_members(rest) != 1 || !(rest & assignment->unique)) return;
    if (!border->is_wall || border->gap_count != 1) return;
    assign_role(assignment, rest, MS_GOAL);
    interpretation->marker_source = MS_MARKERS_LONE_SYMBOL;
}

void ms_split_twin_marker(struct ms_interpretation *interpretation, ms_pos_array *goals) {
    const struct ms_read_options *options = interpretation->options;
    struct ms_maze *maze = interpretation->parsed.maze;
    /* If an option puts one endpoint on the marker, the other endpoint gets the other cell. */
    const bool is_reversed = ms_is_requested_endpoint(
        options, (struct ms_pos){maze->rows, maze->cols}, goals->items[options->start != nullptr]);
    maze->start = goals->items[is_reversed];
    goals->items[0] = goals->items[!is_reversed];
    goals->count = 1;
    interpretation->parsed.has_start_marker = true;
}

void ms_record_guessed_markers(struct ms_interpretation *interpretation) {
    const enum ms_marker_source source = interpretation->marker_source;
    if (source == MS_MARKERS_CERTAIN || source == MS_MARKERS_NUMBER_PAIR) return;
    const struct ms_read_options *options = interpretation->options;
    const bool uses_start =
                   interpretation->start_source == MS_ENDPOINT_MARKER && !options->start_symbol,
               uses_goal =
                   interpretation->goal_source == MS_ENDPOINT_MARKER && !options->goal_symbol;
    char start[MS_SYMBOL_TEXT_SIZE], goal[MS_SYMBOL_TEXT_SIZE];
    ms_symbol_to_text(ms_find_symbol_with_role(interpretation, MS_START), start);
    ms_symbol_to_text(ms_find_symbol_with_role(interpretation, MS_GOAL), goal);
    if (source == MS_MARKERS_TWIN) {
        if (uses_start && uses_goal)
            ms_add_assumption(interpretation,
                              "taking the first '%s' as the start and the second as the goal",
                              goal);
    } else if (uses_start && uses_goal) {
        ms_add_assumption(interpretation, "taking '%s' as the start and '%s' as the goal", start,
                          goal);
    } else if (uses_start) {
        ms_add_assumption(interpretation, "taking '%s' as the start", start);
    } else if (uses_goal) {
        ms_add_assumption(interpretation, "taking %s'%s' as the goal",
                          interpretation->start_source == MS_ENDPOINT_BORDER_GAP
                              ? "the gap in the outer wall as the start and "
                              : "",
                          goal);
    }
}
