/* Chooses which symbol is the wall and which the floor, and assesses whether the inverse choice is
 * also plausible. */
#include "bitmap/border.h"
#include "maze/reachability.h"
#include "parse/interpret/conventions.h"
#include "parse/interpret/passes.h"
#include "parse/interpret/role_assignment.h"

/* Assigns `wall` and `floor`, which have one member each. */
static void assign_pair(struct ms_role_assignment *assignment, symbol_set wall, symbol_set floor,
                        enum ms_polarity_source source) {
    struct ms_interpretation *interpretation = assignment->interpretation;
    interpretation->polarity_source = source;
    interpretation->wall = get_first_symbol(assignment, wall);
    interpretation->floor = get_first_symbol(assignment, floor);
    assign_role(assignment, wall, MS_WALL);
    assign_role(assignment, floor, MS_FLOOR);
}

/* Returns the member of `pair` that forms an outer wall, or the empty set. */
static symbol_set find_border_symbol(const struct ms_role_assignment *assignment, symbol_set pair) {
    struct ms_parsed_maze *parsed = &assignment->interpretation->parsed;
    symbol_set wall = 0;
    FOR_EACH (index, pair) {
        ms_grid_builder_select_except(assignment->interpretation->grid,
                                      assignment->entries[index].symbol, &parsed->maze->open);
        ms_parsed_maze_analyze_border(parsed);
        if (parsed->border.is_wall) wall = make_singleton(index);
    }
    return wall;
}

/* Returns the evidence that the member `wall` of `pair` is the wall, and the other the floor. */
static enum ms_wall_evidence get_evidence(const struct ms_role_assignment *assignment,
                                          symbol_set pair, symbol_set wall) {
    return ms_get_wall_evidence(get_first_symbol(assignment, wall),
                                get_first_symbol(assignment, pair & ~wall));
}

/* Assigns `pair`, two repeated symbols that match no convention, by their usual meaning and by the
 * outer wall. */
static void assign_unconventional_pair(struct ms_role_assignment *assignment, symbol_set pair) {
    symbol_set wall = pair & ~select_main_symbol(assignment, pair);
    if (get_evidence(assignment, pair, pair ^ wall) > get_evidence(assignment, pair, wall))
        wall ^= pair;
    const enum ms_wall_evidence evidence = get_evidence(assignment, pair, wall);
    const symbol_set border =
        find_border_symbol(assignment, evidence == MS_EVIDENCE_CERTAIN ? wall : pair);
    enum ms_polarity_source source = MS_POLARITY_UNKNOWN;
    if (!border && evidence) {
        source = evidence == MS_EVIDENCE_CERTAIN ? MS_POLARITY_CONVENTION : MS_POLARITY_SYMBOL;
    } else if (border && (border == wall || evidence < MS_EVIDENCE_STRONG)) {
        wall = border;
        source = MS_POLARITY_OUTER_WALL;
    }
    assign_pair(assignment, wall, pair & ~wall, source);
}

/* Returns the member of `set` that covers the most cells. */
static symbol_set find_most_frequent(const struct ms_role_assignment *assignment, symbol_set set) {
    symbol_set best = 0;
    uint64_t max_count = 0;
    FOR_EACH (index, set) {
        const uint64_t count = count_occurrences(assignment, index);
        if (count <= max_count) continue;
        max_count = count;
        best = make_singleton(index);
    }
    return best;
}

/*
 * Returns the repeated symbols that could be the wall and the floor. If there are three and not all
 * are numeric, excludes the least frequent, which may be a marker or a drawn route.
 */
static symbol_set find_terrain_symbols(const struct ms_role_assignment *assignment) {
    symbol_set repeated = assignment->unassigned & ~assignment->unique;
    bool are_numbers = true;
    FOR_EACH (index, repeated & ~assignment->terrain_letters)
        if (count_members(repeated) > 2 && ms_get_marker_role(assignment->entries[index].symbol))
            repeated &= ~make_singleton(index);
    FOR_EACH (index, repeated)
        are_numbers &= ms_symbol_is_number(assignment->entries[index].symbol);
    if (count_members(repeated) != 3 || are_numbers) return repeated;
    symbol_set first = find_unassigned(assignment, '#') & repeated;
    if (!first) first = find_most_frequent(assignment, repeated);
    return first | find_most_frequent(assignment, repeated & ~first);
}

struct convention_match {
    const struct ms_convention *convention;
    symbol_set wall, floor; /* at most one member each */
};

/* Finds the convention that leaves the fewest repeated symbols unassigned. Ties are broken by the
 * number of all unassigned symbols, and then by whether the convention's wall occurs. */
static struct convention_match find_best_convention(const struct ms_role_assignment *assignment) {
    struct convention_match best = {ms_conventions};
    unsigned min_penalty = UINT32_MAX;
    for (const struct ms_convention *convention = ms_conventions; convention->walls && min_penalty;
         convention++) {
        const symbol_set wall =
            select_main_symbol(assignment, find_unassigned_in(assignment, convention->walls));
        const symbol_set floor =
            select_main_symbol(assignment, find_unassigned_in(assignment, convention->floors));
        const symbol_set rest = assignment->unassigned & ~wall & ~floor;
        /* A grid of only 0 has no wall; it should match the binary convention, not that of -1. */
        const bool lacks_wall = !wall && (convention == ms_conventions || rest);
        const unsigned penalty =
            2 * (MS_MAX_SYMBOLS * count_members(rest & ~assignment->unique) + count_members(rest)) +
            lacks_wall;
        if (penalty >= min_penalty) continue;
        min_penalty = penalty;
        best = (struct convention_match){convention, wall, floor};
    }
    return best;
}

/* Assigns the wall and the floor if the legend in the metadata defines both of the repeated
 * symbols, against the convention `match`. Returns true if it does. */
static bool assign_from_legend(struct ms_role_assignment *assignment,
                               struct convention_match match) {
    const struct ms_interpretation *interpretation = assignment->interpretation;
    symbol_set walls = 0, floors = 0;
    for (size_t i = 0; i < interpretation->metadata.legend_count; i++) {
        const struct ms_legend_entry entry = interpretation->metadata.legend[i];
        if (entry.role == MS_WALL) walls |= find_unassigned(assignment, entry.symbol);
        if (entry.role == MS_FLOOR) floors |= find_unassigned(assignment, entry.symbol);
    }
    if (!walls || !floors || walls != match.floor || floors != match.wall) return false;
    assign_pair(assignment, walls, floors, MS_POLARITY_LEGEND);
    return true;
}

const struct ms_convention *ms_choose_polarity(struct ms_role_assignment *assignment) {
    const struct convention_match match = find_best_convention(assignment);
    if (assign_from_legend(assignment, match)) return nullptr;
    /* A wall letter that occurs once, such as X, is more likely a marker. */
    const bool may_be_marker =
        match.wall & assignment->unique && ms_is_letter(get_first_symbol(assignment, match.wall));
    const bool is_full_match = match.wall && !may_be_marker && match.floor & ~assignment->unique;
    const symbol_set terrain = is_full_match ? 0 : find_terrain_symbols(assignment);
    if (count_members(terrain) == 2 && terrain & ~match.wall & ~match.floor) {
        assign_unconventional_pair(assignment, terrain);
        return nullptr;
    }
    struct ms_interpretation *interpretation = assignment->interpretation;
    const bool is_binary =
        strcmp(match.convention->walls, "1") == 0 && *match.convention->floors == '0';
    if (is_binary && interpretation->hypothesis.is_zero_wall) {
        assign_pair(assignment, match.floor, match.wall, MS_POLARITY_SHAPE);
        return nullptr;
    }
    interpretation->polarity_source = is_binary ? MS_POLARITY_BINARY : MS_POLARITY_CONVENTION;
    interpretation->wall = is_binary ? '1' : get_first_symbol(assignment, match.wall);
    interpretation->floor = is_binary ? '0' : get_first_symbol(assignment, match.floor);
    assign_role(assignment, match.wall, MS_WALL);
    assign_role(assignment, match.floor, MS_FLOOR);
    return match.convention;
}

struct reachability {
    bool reaches_goal, reaches_all_cells;
};

/* Flood-fills from the start over the floor of `maze`, or over its walls if `is_inverted`. Returns
 * false if memory runs out. */
static bool compute_reachability(const struct ms_maze *maze, bool is_inverted,
                                 struct reachability *result) {
    MS_AUTO_BITMAP struct ms_bitmap unvisited = {};
    if (!ms_bitmap_copy(&unvisited, &maze->open)) return false;
    if (is_inverted) {
        ms_bitmap_invert(&unvisited);
        ms_set_bit(unvisited.words, ms_maze_get_bit_index(maze, maze->start));
        for (size_t i = 0; i < maze->goal_count; i++)
            ms_set_bit(unvisited.words, ms_maze_get_bit_index(maze, maze->goals[i]));
    }
    if (!ms_check_goal_reachable(maze, &unvisited, &result->reaches_goal)) return false;
    result->reaches_all_cells = !ms_bitmap_count_set_bits(&unvisited);
    return true;
}

/* Initializes `*cells` to the floor without the markers. Returns false if memory runs out. */
static bool copy_unmarked_floor(const struct ms_parsed_maze *parsed, struct ms_bitmap *cells) {
    const struct ms_maze *maze = parsed->maze;
    if (!ms_bitmap_copy(cells, &maze->open)) return false;
    if (parsed->has_start_marker)
        ms_clear_bit(cells->words, ms_maze_get_bit_index(maze, maze->start));
    for (size_t i = 0; parsed->has_goal_marker && i < maze->goal_count; i++)
        ms_clear_bit(cells->words, ms_maze_get_bit_index(maze, maze->goals[i]));
    return true;
}

bool ms_test_inverted_shape(const struct ms_parsed_maze *parsed, bool *is_inverted) {
    if (!parsed->has_start_marker && !parsed->has_goal_marker)
        return ms_detect_inverted_maze(&parsed->maze->open, is_inverted);
    MS_AUTO_BITMAP struct ms_bitmap cells = {};
    return copy_unmarked_floor(parsed, &cells) && ms_detect_inverted_maze(&cells, is_inverted);
}

/* Sets `*is_plausible` if the walls, treated as floor, form a well-formed maze. Also sets it if
 * they connect the two markers while the floor is disconnected, covers the border, was chosen by an
 * outer wall with gaps, or covers less than half of a grid without an outer wall. Returns false if
 * memory runs out. */
static bool test_inverse_polarity(const struct ms_interpretation *interpretation,
                                  bool *is_plausible) {
    const struct ms_parsed_maze *parsed = &interpretation->parsed;
    const struct ms_maze *maze = parsed->maze;
    if (!ms_test_inverted_shape(parsed, is_plausible)) return false;
    if (*is_plausible || !parsed->has_start_marker || !parsed->has_goal_marker) return true;
    /* Adjacent markers are connected in either polarity. */
    if (ms_compute_squared_goal_distance(maze->start, maze->goals, maze->goal_count) <= 1)
        return true;

    struct reachability over_walls = {}, over_floor = {};
    if (!compute_reachability(maze, true, &over_walls)) return false;
    if (!over_walls.reaches_goal) return true;
    if (!compute_reachability(maze, false, &over_floor)) return false;
    MS_AUTO_BITMAP struct ms_bitmap cells = {};
    if (!copy_unmarked_floor(parsed, &cells)) return false;
    const size_t floor_count = ms_bitmap_count_set_bits(&cells);
    ms_bitmap_invert(&cells);
    const bool is_floor_scarce =
        !parsed->border.is_wall && floor_count < ms_bitmap_count_set_bits(&cells);
    const bool is_border_floor =
        ms_analyze_border(&cells, (struct ms_box){0, 0, cells.rows, cells.cols}).is_wall;
    const bool is_guess =
        interpretation->polarity_source == MS_POLARITY_OUTER_WALL && parsed->border.gap_count;
    *is_plausible = !over_floor.reaches_all_cells || is_border_floor || is_guess || is_floor_scarce;
    return true;
}

/* Returns the role that a legend in the metadata gives to the chosen wall symbol: MS_WALL,
 * MS_FLOOR, or MS_UNKNOWN_ROLE if it gives none. */
static enum ms_role get_declared_wall_role(const struct ms_interpretation *interpretation) {
    enum ms_role role = MS_UNKNOWN_ROLE;
    for (size_t i = 0; i < interpretation->metadata.legend_count && role != MS_FLOOR; i++) {
        const struct ms_legend_entry entry = interpretation->metadata.legend[i];
        if (entry.symbol == interpretation->wall) role = entry.role;
        if (entry.symbol == interpretation->floor)
            role = entry.role == MS_WALL ? MS_FLOOR : MS_WALL;
    }
    return role;
}

static bool has_endpoints_on_walls(const struct ms_interpretation *interpretation) {
    const struct ms_maze *maze = interpretation->parsed.maze;
    if (interpretation->endpoint_status != MS_OK || maze->goal_count != 1) return false;
    return !ms_maze_is_open(maze, maze->start) && !ms_maze_is_open(maze, maze->goals[0]);
}

/* True if `cell` is on the border of `maze`, and has no open neighbor. */
static bool is_sealed_in_border(const struct ms_maze *maze, struct ms_pos cell) {
    const struct ms_box interior = {1, 1, maze->rows - 2, maze->cols - 2};
    return !ms_box_contains(interior, cell) && !ms_maze_get_exits(maze, cell);
}

/*
 * True if the border is evidence for the polarity. It is not if both endpoints have markers and the
 * border has gaps, or if a marker in it has no open neighbor: such a border could be a corridor.
 */
static bool has_conclusive_outer_wall(const struct ms_parsed_maze *parsed) {
    const struct ms_maze *maze = parsed->maze;
    if (!parsed->border.is_wall) return false;
    if (!parsed->has_start_marker || !parsed->has_goal_marker) return true;
    return !parsed->border.gap_count && !is_sealed_in_border(maze, maze->start) &&
           !is_sealed_in_border(maze, maze->goals[0]);
}

/* The markers of a maze with only two cells have at most one wall between them. */
constexpr int64_t MAX_SQUARED_NEIGHBOR_DISTANCE = 4;

/* True if a binary grid has two unique numbers and no 0, as a grid of costs may have. A maze whose
 * only cells are the usual markers 2 and 3 is the exception. */
static bool may_be_cost_grid(const struct ms_interpretation *interpretation) {
    const struct ms_grid_builder *grid = interpretation->grid;
    const struct ms_maze *maze = interpretation->parsed.maze;
    if (interpretation->marker_source != MS_MARKERS_NUMBER_PAIR ||
        interpretation->endpoint_status != MS_OK || ms_grid_builder_find_symbol(grid, '0') ||
        !ms_grid_builder_find_symbol(grid, '1'))
        return false;
    return !ms_grid_builder_find_symbol(grid, '2') || !ms_grid_builder_find_symbol(grid, '3') ||
           ms_compute_squared_goal_distance(maze->start, maze->goals, maze->goal_count) >
               MAX_SQUARED_NEIGHBOR_DISTANCE;
}

/* Returns the confidence in the polarity from the symbols, the legend and the border alone. */
static enum ms_polarity_confidence
get_prior_confidence(const struct ms_interpretation *interpretation) {
    const ms_symbol wall = interpretation->wall, floor = interpretation->floor;
    const enum ms_role declared_role = get_declared_wall_role(interpretation);
    if (interpretation->polarity_source == MS_POLARITY_EXPLICIT || declared_role == MS_WALL ||
        !wall || !floor)
        return MS_CONFIDENCE_CERTAIN;
    if (declared_role) return MS_CONFIDENCE_AMBIGUOUS;
    const enum ms_wall_evidence evidence = ms_get_wall_evidence(wall, floor);
    switch (interpretation->polarity_source) {
    case MS_POLARITY_CONVENTION:
        return ms_is_reversible_convention(wall, floor) && !interpretation->parsed.border.is_wall
                   ? MS_CONFIDENCE_GUESS
                   : MS_CONFIDENCE_CERTAIN;
    case MS_POLARITY_BINARY:
        if (has_endpoints_on_walls(interpretation) || may_be_cost_grid(interpretation))
            return MS_CONFIDENCE_AMBIGUOUS;
        return has_conclusive_outer_wall(&interpretation->parsed) ? MS_CONFIDENCE_CERTAIN
                                                                  : MS_CONFIDENCE_LIKELY;
    case MS_POLARITY_OUTER_WALL:
        return evidence >= MS_EVIDENCE_STRONG ? MS_CONFIDENCE_CERTAIN : MS_CONFIDENCE_GUESS;
    case MS_POLARITY_SHAPE: return MS_CONFIDENCE_CERTAIN;
    case MS_POLARITY_SYMBOL: return MS_CONFIDENCE_GUESS;
    default: return MS_CONFIDENCE_AMBIGUOUS;
    }
}

enum ms_status ms_assess_polarity(const struct ms_interpretation *interpretation,
                                  enum ms_polarity_confidence *confidence, struct ms_error *error) {
    *confidence = get_prior_confidence(interpretation);
    if (*confidence == MS_CONFIDENCE_CERTAIN || *confidence == MS_CONFIDENCE_AMBIGUOUS)
        return MS_OK;
    /* The conventional meaning of the symbols takes precedence over the shape of the walls. */
    const bool has_usual_meaning =
        interpretation->polarity_source == MS_POLARITY_CONVENTION ||
        ms_get_wall_evidence(interpretation->wall, interpretation->floor) != MS_EVIDENCE_NONE;
    if (has_usual_meaning) return MS_OK;
    bool is_ambiguous = has_endpoints_on_walls(interpretation);
    if (!is_ambiguous && !test_inverse_polarity(interpretation, &is_ambiguous))
        return ms_fail_out_of_memory(error);
    if (is_ambiguous) *confidence = MS_CONFIDENCE_AMBIGUOUS;
    return MS_OK;
}

const char *ms_get_polarity_reason(enum ms_polarity_source source) {
    switch (source) {
    case MS_POLARITY_OUTER_WALL: return "it forms the border";
    case MS_POLARITY_SYMBOL: return "the other symbol is rarely a wall";
    case MS_POLARITY_SHAPE: return "it forms the border and walls one cell thick";
    case MS_POLARITY_LEGEND: return "the file says so";
    default: return nullptr;
    }
}
