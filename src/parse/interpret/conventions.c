#include "parse/interpret/conventions.h"

#include "util/text.h"

const struct ms_convention ms_conventions[] = {
    {"-1", "0"},       {"1", "0"},    {"#█▓▒■⬛", " .-_0oO·░□⬜"},
    {"Xx", " .oO0-_"}, {"Xx", "*"},   {"%", " ."},
    {"@", " .-"},      {"Ww", " ._"}, {"*", " .0"},
    {"+", " ."},       {"1", " ."},   {nullptr, nullptr},
};

const struct ms_marker_pair ms_marker_pairs[] = {
    {"Ss", "Ee", 0},    {"Ss", "Gg", 0}, {"Ss", "Ff", 0},       {"Aa", "Bb", 0},
    {"^v<>", "F", '#'}, {"P", ".", '%'}, {nullptr, nullptr, 0},
};

/* These are markers only if they are the two unique symbols of a maze: départ and arrivée, entrance
 * and exit, begin and target, in and out, inicio and meta, and two in alphabetical order. */
static const struct ms_marker_pair unique_marker_pairs[] = {
    {"Dd", "Aa"}, {"Ee", "XxFfGg"}, {"Bb", "XxTt"}, {"Ii", "OoMm"}, {"Xx", "Yy"},
};

/* Symbols for a player, robot or mouse, and for a target or prize. */
static const char start_hints[] = "@PpRrMmIi^><🏃🐭🐁🤖🟦🔵🟢🟩",
                  goal_hints[] = "TtXxZz$🏁🧀🚩🎯🟥🔴";

/* Returns a positive score for a symbol that usually marks the start, and a negative one for the
 * goal. Conventional letters score highest. */
static int get_start_score(ms_symbol symbol) {
    const enum ms_role role = ms_get_marker_role(symbol);
    /* As a start, S takes precedence over A. As a goal, E, G and F take precedence over B. */
    const int weight = ms_is_code_point_in_set(symbol, "AaBb") ? 2 : 3;
    if (role) return role == MS_START ? weight : -weight;
    return ms_is_code_point_in_set(symbol, start_hints) -
           ms_is_code_point_in_set(symbol, goal_hints);
}

static bool matches_pair(const struct ms_marker_pair *pair, ms_symbol start, ms_symbol goal) {
    return ms_is_code_point_in_set(start, pair->starts) &&
           ms_is_code_point_in_set(goal, pair->goals);
}

bool ms_is_likelier_start(ms_symbol symbol, ms_symbol other) {
    for (size_t i = 0; i < MS_COUNT(unique_marker_pairs); i++) {
        if (matches_pair(&unique_marker_pairs[i], symbol, other)) return true;
        if (matches_pair(&unique_marker_pairs[i], other, symbol)) return false;
    }
    return get_start_score(symbol) > get_start_score(other);
}

bool ms_is_solid_symbol(ms_symbol symbol) {
    return ms_is_code_point_in_set(symbol, "#█▓▒■⬛🧱XxWw%@");
}

/* True if `symbol` almost never denotes a wall. */
static bool is_blank_symbol(ms_symbol symbol) {
    return ms_is_code_point_in_set(symbol, " ._-·░□⬜");
}

enum ms_wall_evidence ms_get_wall_evidence(ms_symbol wall, ms_symbol floor) {
    /*
     * The initial of "wall" paired with that of "empty", "path", "cell", "floor" or "open"; or the
     * hole and ice symbols of Gym's FrozenLake.
     */
    const bool are_initials =
        (ms_is_code_point_in_set(wall, "Ww") && ms_is_code_point_in_set(floor, "EePpCcFfOo")) ||
        (wall == 'H' && floor == 'F');
    if (floor == ' ' || are_initials) return MS_EVIDENCE_CERTAIN;
    if (ms_is_solid_symbol(floor) || is_blank_symbol(wall)) return MS_EVIDENCE_NONE;
    if (ms_is_solid_symbol(wall)) return MS_EVIDENCE_STRONG;
    const bool may_floor_be_wall =
        ms_symbol_is_number(floor) || ms_is_code_point_in_set(floor, "*+|=~$&BbHhOo");
    const bool is_usual_wall = ms_is_code_point_in_set(wall, "*+1") && !may_floor_be_wall;
    return is_usual_wall || is_blank_symbol(floor) ? MS_EVIDENCE_WEAK : MS_EVIDENCE_NONE;
}

bool ms_is_reversible_convention(ms_symbol wall, ms_symbol floor) {
    return ms_is_code_point_in_set(wall, "Xx*") && !is_blank_symbol(floor);
}

bool ms_is_option_symbol(uint32_t character, const struct ms_read_options *options) {
    for (size_t i = 0; i < options->symbol_cost_count; i++)
        if (ms_is_code_point_in_set(character, options->symbol_costs[i].symbols)) return true;
    return ms_is_code_point_in_set(character, options->wall) ||
           ms_is_code_point_in_set(character, options->open) ||
           ms_is_code_point_in_set(character, options->start_symbol) ||
           ms_is_code_point_in_set(character, options->goal_symbol);
}

bool ms_is_maze_symbol(uint32_t character, const struct ms_read_options *options) {
    for (const struct ms_convention *convention = ms_conventions; convention->walls; convention++)
        if (ms_is_code_point_in_set(character, convention->walls) ||
            ms_is_code_point_in_set(character, convention->floors))
            return true;
    return ms_get_marker_role(character) || ms_is_option_symbol(character, options);
}

enum ms_role ms_get_marker_role(uint32_t character) {
    for (const struct ms_marker_pair *pair = ms_marker_pairs; pair->starts && !pair->required_wall;
         pair++) {
        if (ms_is_code_point_in_set(character, pair->starts)) return MS_START;
        if (ms_is_code_point_in_set(character, pair->goals)) return MS_GOAL;
    }
    return MS_UNKNOWN_ROLE;
}

bool ms_has_floor_symbol(const struct ms_grid_builder *grid) {
    size_t terrain_count = 0;
    for (size_t i = 0; i < grid->symbols.count; i++) {
        const struct ms_symbol_entry *entry = &grid->symbols.items[i];
        const ms_symbol symbol = entry->symbol, upper = ms_to_ascii_upper(symbol);
        if (symbol == '0' || symbol == '.') return true;
        const bool is_case_variant = upper != symbol && ms_grid_builder_find_symbol(grid, upper);
        if (symbol == ' ' || ms_get_marker_role(symbol) || is_case_variant) continue;
        terrain_count += entry->count > 1 || ms_is_code_point_in_set(symbol, "#-_");
    }
    return terrain_count > 1;
}
