/* Assigns a role to each symbol of the grid, and builds the maze from the roles. In order of
 * precedence: symbols listed in options, a pair of markers (markers.c), the wall and the floor
 * (polarity.c), and symbols that occur once. */
#include "bitmap/border.h"
#include "parse/interpret/conventions.h"
#include "parse/interpret/passes.h"
#include "parse/interpret/role_assignment.h"
#include "parse/tokenize/option_list.h"
#include "parse/tokenize/value.h"

/*
 * An option item of at least this length, such as "inf", may be one value rather than a character
 * list.
 */
constexpr size_t MIN_WORD_SIZE = 3;

/* Returns the unassigned symbols that `option` lists, as characters or as comma-separated values
 * such as -1, 200 or inf. The tokenizer has replaced values without a symbol by `placeholder`. */
static symbol_set find_listed_symbols(const struct ms_role_assignment *assignment,
                                      const char *option, ms_symbol placeholder) {
    symbol_set listed = option ? find_unassigned(assignment, placeholder) : 0;
    const bool has_placeholder = listed != 0;
    for (struct ms_span item; ms_next_option_item(&option, &item);) {
        const ms_symbol value = !item.size ? ',' : *item.text == '0' ? 0 : ms_parse_symbol(item);
        if (find_unassigned(assignment, value) || (value && *item.text == '-'))
            listed |= find_unassigned(assignment, value);
        else if (!has_placeholder || item.size < MIN_WORD_SIZE)
            while (item.size)
                listed |= find_unassigned(assignment, ms_span_consume_code_point(&item));
    }
    return listed;
}

/* If only the wall or only the floor is specified, returns the most likely symbol for the other. */
static symbol_set find_complementary_symbol(const struct ms_role_assignment *assignment) {
    symbol_set candidates = 0;
    FOR_EACH (index, assignment->unassigned) {
        const struct ms_symbol_entry *entry = &assignment->entries[index];
        const bool is_marker = ms_get_marker_role(entry->symbol) &&
                               !(assignment->terrain_letters & make_singleton(index));
        if (!is_marker && (entry->count > 1 || ms_is_code_point_in_set(entry->symbol, " .#01")))
            candidates |= make_singleton(index);
    }
    return select_main_symbol(assignment, candidates);
}

/* Assigns the weights' placeholders, and makes the symbols of --cost floor. A marker that occurs
 * once gets its cost, but remains unassigned so that it can still be an endpoint. */
static void assign_cost_symbols(struct ms_role_assignment *assignment) {
    struct ms_interpretation *interpretation = assignment->interpretation;
    const struct ms_read_options *options = interpretation->options;
    symbol_set floors = 0;
    for (size_t i = 0; i < options->symbol_cost_count; i++) {
        FOR_EACH (index, find_listed_symbols(assignment, options->symbol_costs[i].symbols, 0)) {
            const struct ms_symbol_entry *entry = &assignment->entries[index];
            interpretation->cost_indexes[index] = (uint16_t)(i + 1);
            if (entry->count > 1 || !ms_get_marker_role(entry->symbol))
                floors |= make_singleton(index);
        }
    }
    assign_role(assignment, floors, MS_FLOOR);
    if (!options->weights) return;
    assign_role(assignment, find_unassigned(assignment, MS_NAMED_WALL), MS_WALL);
    assign_role(assignment, find_unassigned(assignment, MS_NAMED_FLOOR), MS_FLOOR);
}

/* Assigns MS_FLOOR to the symbols that occur only at the positions of --start and --goal. */
static void assign_overridden_markers(struct ms_role_assignment *assignment) {
    const struct ms_interpretation *interpretation = assignment->interpretation;
    const struct ms_read_options *options = interpretation->options;
    if (!options->start && !options->goal_count) return;
    FOR_EACH (index, assignment->unassigned)
        if (ms_occurs_only_at_endpoints(interpretation->grid, assignment->entries[index].symbol,
                                        options))
            assign_role(assignment, make_singleton(index), MS_FLOOR);
}

/*
 * Assigns `default_role` to the remaining symbols, unless it is MS_UNKNOWN_ROLE. In that case,
 * assigns the variants of the wall or the floor of `convention`, which may be nullptr.
 */
static void assign_remaining_symbols(struct ms_role_assignment *assignment,
                                     enum ms_role default_role,
                                     const struct ms_convention *convention) {
    const struct ms_interpretation *interpretation = assignment->interpretation;
    const bool has_endpoints = (has_start(assignment) && has_goal(assignment)) ||
                               ms_metadata_has_endpoints(&interpretation->metadata);
    /* Unless both endpoints are known, a unique symbol may be an unrecognized marker. */
    const symbol_set terrain = has_endpoints ? assignment->unassigned
                                             : (assignment->unassigned & ~assignment->unique) |
                                                   find_unassigned(assignment, ' ');
    if (default_role) assign_role(assignment, terrain, default_role);
    if (!convention || !interpretation->wall || !terrain) return;
    /* The dots of a Pacman layout are not floor. */
    if (get_first_symbol(assignment, assignment->starts) == 'P' && !has_endpoints) return;
    if (ms_is_letter(interpretation->wall)) {
        const ms_symbol other_case = interpretation->wall ^ ('a' - 'A');
        assign_role(assignment, terrain & find_unassigned(assignment, other_case), MS_WALL);
    }
    const symbol_set floors =
        find_unassigned_in(assignment, convention->floors) & ~find_unassigned(assignment, '0');
    assign_role(assignment, terrain & floors, MS_FLOOR);
}

static enum ms_status assign_roles(struct ms_role_assignment *assignment, struct ms_error *error) {
    const struct ms_parse_result *input = assignment->interpretation->input;
    const struct ms_read_options *options = assignment->interpretation->options;
    const bool has_symbol_options = options->wall || options->open;
    const char *wall_list = has_symbol_options ? options->wall : input->wall_symbols,
               *open_list = has_symbol_options ? options->open : input->open_symbols;
    const symbol_set walls = find_listed_symbols(assignment, wall_list, MS_NAMED_WALL),
                     floors = find_listed_symbols(assignment, open_list, MS_NAMED_FLOOR);
    if (walls & floors)
        return ms_fail_at(error, assignment->entries[get_first_member(walls & floors)].locations[0],
                          "this symbol is in both --wall and --open");
    assign_role(assignment, walls, MS_WALL);
    assign_role(assignment, floors, MS_FLOOR);
    ms_assign_marker_pair(assignment);

    /* If exactly one list is given, the unlisted symbols have the opposite role. */
    const enum ms_role default_role = !wall_list == !open_list ? MS_UNKNOWN_ROLE
                                      : wall_list              ? MS_FLOOR
                                                               : MS_WALL;
    const struct ms_convention *convention =
        wall_list || open_list ? nullptr : ms_choose_polarity(assignment);
    if (default_role) assign_role(assignment, find_complementary_symbol(assignment), default_role);
    assign_overridden_markers(assignment);
    ms_assign_remaining_markers(assignment);
    assign_remaining_symbols(assignment, default_role, convention);
    return MS_OK;
}

static bool is_listed_symbol(const void *list, ms_symbol symbol) {
    return ms_is_code_point_in_set(symbol, list);
}

/* If `symbol` is neither wall nor floor, opens `cell` and records it as the start, in `goals`, or
 * on the drawn route. */
static enum ms_status record_marker(struct ms_interpretation *interpretation, struct ms_pos cell,
                                    ms_symbol symbol, ms_pos_array *goals, struct ms_error *error) {
    struct ms_parsed_maze *parsed = &interpretation->parsed;
    const enum ms_role role = ms_interpretation_get_role(interpretation, symbol);
    if (role == MS_WALL || role == MS_FLOOR) return MS_OK;
    ms_bitmap_set(&parsed->maze->open, cell.row, cell.col, true);
    if (role == MS_ROUTE) return ms_parsed_maze_add_route_cell(parsed, cell, error);
    if (role == MS_GOAL && !MS_PUSH(goals, cell)) return ms_fail_out_of_memory(error);
    if (role != MS_START) return MS_OK;
    const struct ms_symbol_entry *entry = ms_grid_builder_find_symbol(interpretation->grid, symbol);
    const struct ms_source_location location = entry->locations[entry->count > 1];
    if (ms_parsed_maze_set_start(parsed, cell, location, interpretation->options, error) == MS_OK)
        return MS_OK;
    return ms_refuse_at(interpretation, MS_REFUSAL_SECOND_START, error, location, "%s",
                        interpretation->options->start_symbol
                            ? "the symbol that --start names occurs a second time"
                            : "a second start marker");
}

/* Visits only the rare symbols, unless a common symbol is a marker or the route. */
static enum ms_status record_markers(struct ms_interpretation *interpretation,
                                     struct ms_error *error) {
    const struct ms_grid_builder *grid = interpretation->grid;
    MS_AUTO_FREE ms_pos_array goals = {};
    if (ms_interpretation_get_role(interpretation, grid->common[0]) < MS_ROUTE &&
        ms_interpretation_get_role(interpretation, grid->common[1]) < MS_ROUTE) {
        for (size_t i = 0; i < grid->rare_symbols.count; i++) {
            const struct ms_rare_symbol *rare = &grid->rare_symbols.items[i];
            MS_TRY(record_marker(interpretation, rare->pos, rare->symbol, &goals, error));
        }
    } else {
        MS_AUTO_FREE ms_symbol *symbols = ms_alloc((size_t)grid->cols * sizeof *symbols);
        if (!symbols) return ms_fail_out_of_memory(error);
        for (struct ms_pos cell = {}; cell.row < grid->rows; cell.row++) {
            ms_grid_builder_copy_row(grid, cell.row, symbols);
            for (cell.col = 0; cell.col < grid->cols; cell.col++)
                MS_TRY(record_marker(interpretation, cell, symbols[cell.col], &goals, error));
        }
    }
    if (interpretation->marker_source == MS_MARKERS_TWIN && goals.count == 2)
        ms_split_twin_marker(interpretation, &goals);
    return ms_parsed_maze_set_goals(&interpretation->parsed, &goals, error);
}

enum ms_status ms_choose_legend(struct ms_interpretation *interpretation, struct ms_error *error) {
    const struct ms_grid_builder *grid = interpretation->grid;
    const struct ms_read_options *options = interpretation->options;
    struct ms_parsed_maze *parsed = &interpretation->parsed;
    MS_TRY(ms_maze_create(grid->rows, grid->cols, MS_WALLS_TILES, &parsed->maze, error));
    struct ms_role_assignment assignment = {interpretation, grid->symbols.items,
                                            make_singleton(grid->symbols.count) - 1};
    FOR_EACH (index, assignment.unassigned)
        if (assignment.entries[index].count == 1) assignment.unique |= make_singleton(index);
    MS_TRY(ms_assign_named_markers(&assignment, error));
    assign_role(&assignment, find_unassigned(&assignment, interpretation->hypothesis.route_symbol),
                MS_ROUTE);
    const symbol_set before_costs = assignment.unassigned;
    if (ms_has_cost_options(options)) assign_cost_symbols(&assignment);
    const bool has_cost_symbols = assignment.unassigned != before_costs;
    const char *other_terrain_list =
        options->wall || options->open ? nullptr : interpretation->input->other_terrain_symbols;
    const bool has_other_terrain =
        other_terrain_list && find_unassigned_in(&assignment, other_terrain_list);
    MS_TRY(assign_roles(&assignment, error));
    if (has_cost_symbols &&
        ms_interpretation_get_role(interpretation, interpretation->wall) != MS_WALL)
        interpretation->polarity_source = MS_POLARITY_EXPLICIT;
    if (has_other_terrain) {
        if (!ms_bitmap_init(&parsed->maze->other_terrain, grid->rows, grid->cols))
            return ms_fail_out_of_memory(error);
        ms_grid_builder_select(grid, is_listed_symbol, other_terrain_list,
                               &parsed->maze->other_terrain);
    }

    /* Analyze the border before opening the markers, since a marker in it is not a gap. */
    ms_select_floor(interpretation);
    if (interpretation->starts_at_last_gap) ms_parsed_maze_swap_gaps(parsed);
    ms_assign_leftover_goal(&assignment);
    return record_markers(interpretation, error);
}
