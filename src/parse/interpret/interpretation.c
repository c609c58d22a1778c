#include "parse/interpret/interpretation.h"

#include "maze/reachability.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void ms_interpretation_release(struct ms_interpretation *interpretation) {
    ms_grid_builder_free(interpretation->normalized);
    if (interpretation->grid) {
        ms_maze_free(interpretation->parsed.maze);
        ms_bitmap_free(&interpretation->parsed.route);
    }
    interpretation->grid = interpretation->normalized = nullptr;
    interpretation->parsed = (struct ms_parsed_maze){};
}

void ms_add_assumption(struct ms_interpretation *interpretation, const char *format, ...) {
    char *text = interpretation->assumptions;
    size_t length = strlen(text);
    if (length && length + 2 < sizeof interpretation->assumptions)
        length = (size_t)(stpcpy(text + length, "; ") - text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + length, sizeof interpretation->assumptions - length, format, arguments);
    va_end(arguments);
}

ms_symbol ms_find_symbol_with_role(const struct ms_interpretation *interpretation,
                                   enum ms_role role) {
    for (size_t i = 0; i < interpretation->grid->symbols.count; i++)
        if (interpretation->roles[i] == role) return interpretation->grid->symbols.items[i].symbol;
    return ' ';
}

static bool is_floor_symbol(const void *interpretation, ms_symbol symbol) {
    const enum ms_role role = ms_interpretation_get_role(interpretation, symbol);
    return role == MS_FLOOR || role == MS_ROUTE;
}

void ms_select_floor(struct ms_interpretation *interpretation) {
    ms_grid_builder_select(interpretation->grid, is_floor_symbol, interpretation,
                           &interpretation->parsed.maze->open);
    ms_parsed_maze_analyze_border(&interpretation->parsed);
}

bool ms_test_route(const struct ms_maze *maze, bool *has_route) {
    MS_AUTO_BITMAP struct ms_bitmap unvisited = {};
    *has_route = false;
    if (!ms_maze_is_open(maze, maze->start)) return true;
    return ms_bitmap_copy(&unvisited, &maze->open) &&
           ms_check_goal_reachable(maze, &unvisited, has_route);
}

bool ms_occurs_only_at_endpoints(const struct ms_grid_builder *grid, ms_symbol symbol,
                                 const struct ms_read_options *options) {
    if (ms_is_common_symbol(grid, symbol)) return false;
    const struct ms_pos size = {grid->rows, grid->cols};
    for (size_t i = 0; i < grid->rare_symbols.count; i++) {
        const struct ms_rare_symbol *rare = &grid->rare_symbols.items[i];
        if (rare->symbol == symbol && !ms_is_requested_endpoint(options, size, rare->pos))
            return false;
    }
    return true;
}
