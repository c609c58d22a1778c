/* The constraints that a candidate must satisfy. Two more are checked while it is built: rows must
 * be complete (normalize.c), and positions in the metadata must be on floor (endpoints.c). */
#include "parse/interpret/passes.h"
#include <inttypes.h>
#include <stdio.h>

/* Keeps the message about unknown symbols within the size of an error's text. */
constexpr size_t MAX_LISTED_SYMBOLS = 8;

/* Fails if the metadata has a size, or unlabeled numbers, that do not match the maze. */
static enum ms_status check_declared_size(struct ms_interpretation *interpretation,
                                          struct ms_error *error) {
    if (interpretation->is_size_consistent || interpretation->may_be_spaced) return MS_OK;
    const struct ms_metadata *metadata = &interpretation->metadata;
    const struct ms_maze *maze = interpretation->parsed.maze;
    struct ms_number_pair size = metadata->pairs[MS_METADATA_SIZE];
    const size_t count = metadata->unlabeled_count;
    if (interpretation->input->is_delimited && !count) {
        ms_add_assumption(interpretation,
                          "taking the declared size to be in a unit other than cells");
        return MS_OK;
    }
    /* A size is one or two numbers, which the four coordinates of the endpoints may follow. */
    const size_t size_count = count % 4;
    if (size_count == 1 || size_count == 2)
        size = (struct ms_number_pair){metadata->unlabeled[0], metadata->unlabeled[size_count - 1],
                                       metadata->unlabeled_line};
    if (!size.line || ms_pair_matches_size(size, (struct ms_pos){maze->rows, maze->cols}))
        return ms_fail_at(
            error, ((struct ms_source_location){metadata->unlabeled_line, 1}),
            "these numbers are not a row of the %dx%d grid, its size, or its one start and goal",
            maze->rows, maze->cols);
    return ms_fail_at(error, ((struct ms_source_location){size.line, 1}),
                      "this line declares a size of %" PRId64 "x%" PRId64
                      ", but the grid is %dx%d; are rows or values missing?",
                      size.first, size.second, maze->rows, maze->cols);
}

static bool occurs_only_at(const struct ms_grid_builder *grid, ms_symbol symbol,
                           struct ms_pos cell) {
    return ms_occurs_only_at_endpoints(grid, symbol, &(struct ms_read_options){.start = &cell});
}

/* True if the first row (if `is_header_row`) or the first column is 1 2 3, perhaps after one more
 * value. */
static bool has_index_sequence(const struct ms_interpretation *interpretation, bool is_header_row) {
    const struct ms_grid_builder *grid = interpretation->grid;
    const int32_t length = is_header_row ? grid->cols : grid->rows;
    if (length != 3 && length != 4) return false;
    struct ms_pos cells[3];
    for (int32_t i = 0; i < 3; i++)
        cells[i] =
            is_header_row ? (struct ms_pos){0, length - 3 + i} : (struct ms_pos){length - 3 + i, 0};
    const bool is_one_open = ms_interpretation_get_role(interpretation, '1') != MS_WALL;
    return occurs_only_at(grid, '2', cells[1]) && occurs_only_at(grid, '3', cells[2]) &&
           ms_maze_is_open(interpretation->parsed.maze, cells[0]) == is_one_open;
}

/* Fails if the markers 2 and 3 could instead be a spreadsheet's row or column indexes. */
static enum ms_status check_numeric_markers(const struct ms_interpretation *interpretation,
                                            struct ms_error *error) {
    const struct ms_grid_builder *grid = interpretation->grid;
    const struct ms_metadata *metadata = &interpretation->metadata;
    if (!grid || !grid->separator || MS_MIN(grid->rows, grid->cols) < 2) return MS_OK;
    if (metadata->is_solved || metadata->pairs[MS_METADATA_SIZE].line) return MS_OK;
    if (ms_interpretation_get_role(interpretation, '2') != MS_START ||
        ms_interpretation_get_role(interpretation, '3') != MS_GOAL)
        return MS_OK;
    const bool has_index_column = has_index_sequence(interpretation, false);
    if (!has_index_column && !has_index_sequence(interpretation, true)) return MS_OK;
    return ms_fail_at(
        error, ms_grid_builder_find_symbol(grid, '2')->locations[0],
        "'2' and '3' could mark the endpoints, or number the %s; remove the numbering, or put a size line above the grid",
        has_index_column ? "rows" : "columns");
}

/* If `entry` is a unique symbol in a corner without open neighbors, it cannot affect the result:
 * makes that cell a wall and returns true. */
static bool close_isolated_corner(const struct ms_interpretation *interpretation,
                                  const struct ms_symbol_entry *entry) {
    const struct ms_maze *maze = interpretation->parsed.maze;
    if (entry->count != 1 || !interpretation->has_explicit_endpoints) return false;
    for (int corner = 0; corner < 4; corner++) {
        const struct ms_pos cell = {corner / 2 * (maze->rows - 1), corner % 2 * (maze->cols - 1)};
        if (ms_maze_get_exits(maze, cell) ||
            !occurs_only_at(interpretation->grid, entry->symbol, cell))
            continue;
        ms_bitmap_set(&maze->open, cell.row, cell.col, false);
        return true;
    }
    return false;
}

/* True if `entry` is a unique symbol that is located on the start or a goal. */
static bool is_endpoint_marker(const struct ms_interpretation *interpretation,
                               const struct ms_symbol_entry *entry) {
    const struct ms_maze *maze = interpretation->parsed.maze;
    const struct ms_read_options endpoints = {
        .start = &maze->start, .goals = maze->goals, .goal_count = maze->goal_count};
    if (entry->count != 1 || entry->symbol == ' ') return false;
    return interpretation->endpoint_status == MS_OK && interpretation->grid->symbols.count > 2 &&
           ms_occurs_only_at_endpoints(interpretation->grid, entry->symbol, &endpoints);
}

/*
 * True if the maze has its markers and also symbols without a role, which may then denote rules
 * rather than costs or endpoints.
 */
static bool has_leftover_symbols(const struct ms_interpretation *interpretation) {
    const struct ms_parsed_maze *parsed = &interpretation->parsed;
    bool is_numeric = true;
    for (size_t i = 0; i < interpretation->grid->symbols.count; i++)
        is_numeric &= ms_symbol_is_number(interpretation->grid->symbols.items[i].symbol);
    return !is_numeric && (parsed->has_start_marker || parsed->has_goal_marker);
}

/* Fails with a list of the symbols that have no role, the first of which has `first_index`. */
static enum ms_status report_unknown_symbols(struct ms_interpretation *interpretation,
                                             size_t first_index, struct ms_error *error) {
    const struct ms_grid_builder *grid = interpretation->grid;
    const struct ms_symbol_entry *first = &grid->symbols.items[first_index];
    if (first->symbol == ' ' && grid->separator)
        return ms_fail_at(error, first->locations[0], "a value is missing here");
    char list[MAX_LISTED_SYMBOLS * (MS_SYMBOL_TEXT_SIZE + sizeof ", ''")] = "", *end = list;
    size_t count = 0;
    for (size_t i = first_index; i < grid->symbols.count; i++) {
        if (interpretation->roles[i] != MS_UNKNOWN_ROLE) continue;
        char text[MS_SYMBOL_TEXT_SIZE];
        ms_symbol_to_text(grid->symbols.items[i].symbol, text);
        if (count++ < MAX_LISTED_SYMBOLS)
            end += sprintf(end, "%s'%s'", count > 1 ? ", " : "", text);
    }
    return ms_refuse_at(interpretation, MS_REFUSAL_UNKNOWN_SYMBOLS, error, first->locations[0],
                        "cannot tell what %s%s stand%s for%s", list,
                        count > MAX_LISTED_SYMBOLS ? " and others" : "", count == 1 ? "s" : "",
                        has_leftover_symbols(interpretation)
                            ? ". Keys, portals, floors and visiting every goal are not supported"
                            : "");
}

/* Fails if a symbol has no role, unless it is on an endpoint or cannot affect the result. */
static enum ms_status check_unknown_symbols(struct ms_interpretation *interpretation,
                                            struct ms_error *error) {
    const struct ms_grid_builder *grid = interpretation->grid;
    for (size_t i = 0; grid && i < grid->symbols.count; i++) {
        if (interpretation->roles[i] != MS_UNKNOWN_ROLE) continue;
        const struct ms_symbol_entry *entry = &grid->symbols.items[i];
        const bool is_marker = is_endpoint_marker(interpretation, entry);
        if (!is_marker && !close_isolated_corner(interpretation, entry))
            return report_unknown_symbols(interpretation, i, error);
        char text[MS_SYMBOL_TEXT_SIZE];
        ms_symbol_to_text(entry->symbol, text);
        ms_add_assumption(interpretation, "taking '%s' as %s", text,
                          is_marker ? "an endpoint marker" : "wall");
        interpretation->roles[i] = is_marker ? MS_FLOOR : MS_WALL;
    }
    return MS_OK;
}

enum ms_status ms_check_constraints(struct ms_interpretation *interpretation,
                                    struct ms_error *error) {
    MS_TRY(check_declared_size(interpretation, error));
    MS_TRY(check_unknown_symbols(interpretation, error));
    MS_TRY(check_numeric_markers(interpretation, error));
    return ms_check_drawn_route(interpretation, error);
}
