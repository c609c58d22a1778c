/* The pipeline of the bitboard search: convert the maze to bitboards, prune its dead ends if it has
 * few cycles, follow the corridors from both endpoints, and search between the ends of those
 * corridors. */
#include "solve/search/bitboard/stages.h"
#include <string.h>

/* Pruning is preceded by a probe search with a budget of one visit per this many boards. That
 * budget is small relative to the cost of pruning, and suffices for nearby endpoints. */
constexpr size_t BOARDS_PER_PROBE_VISIT = 64;
/* A probe search with a smaller budget would rarely succeed, and is skipped. */
constexpr size_t MIN_PROBE_VISITS = 16;

/* The bitboard cells through which a route can leave an endpoint. In a lattice, an endpoint can lie
 * on the passage between two cells. */
struct entry_cells {
    ms_bitboard_cell cells[2];
    char moves[2]; /* from the endpoint to each cell; 0 if the endpoint is that cell */
    size_t count;
};

struct bitboard_search {
    const struct ms_maze *maze;
    struct ms_bitboard_grid grid;
    struct entry_cells start, goal;            /* `goal` is valid only if the maze has one goal */
    MS_ARRAY(ms_bitboard_cell) endpoint_cells; /* the entry cells of the start, then of the goals */
    ms_route candidate;                        /* the route for the current pair of entry cells */
    ms_route suffix;                           /* the moves from the goal to the first junction */
    bool is_pruned;
};

static struct entry_cells find_entry_cells(const struct bitboard_search *search,
                                           struct ms_pos endpoint) {
    const struct ms_bitboard_grid *grid = &search->grid;
    struct ms_pos position = ms_maze_get_bitmap_pos(search->maze, endpoint);
    if (ms_is_bitboard_cell(grid, position))
        return (struct entry_cells){{ms_pos_to_bitboard_cell(grid, position)}, {0}, 1};

    struct entry_cells entries = {};
    for (ms_sides exits = ms_maze_get_exits(search->maze, endpoint); exits; exits &= exits - 1) {
        enum ms_direction direction = ms_get_first_side(exits);
        entries.cells[entries.count] =
            ms_pos_to_bitboard_cell(grid, ms_get_neighbor(position, direction));
        entries.moves[entries.count++] = ms_direction_to_letter(direction);
    }
    /* Remove the passage between the cells: no shortest route crosses its own endpoint. */
    if (entries.count == 2) {
        struct ms_bitboard *board = grid->boards + entries.cells[0] / 64;
        *(entries.moves[0] == 'U' ? &board->south : &board->east) &=
            ~ms_get_cell_mask(entries.cells[0]);
    }
    return entries;
}

static bool add_endpoint(struct bitboard_search *search, struct ms_pos endpoint,
                         struct entry_cells *entries) {
    *entries = find_entry_cells(search, endpoint);
    for (size_t i = 0; i < entries->count; i++)
        if (!MS_PUSH(&search->endpoint_cells, entries->cells[i])) return false;
    return true;
}

/* Builds the bitboards and collects the entry cells. Returns false if out of memory. */
static bool prepare_search(struct bitboard_search *search) {
    const struct ms_maze *maze = search->maze;
    ms_detect_lattice(&search->grid, &maze->open);
    /* A single search cannot compare goals on lattice cells with goals between them, so such a maze
     * is not treated as a lattice. */
    for (size_t i = 0; i < maze->goal_count && maze->goal_count > 1; i++)
        if (!ms_is_bitboard_cell(&search->grid, ms_maze_get_bitmap_pos(maze, maze->goals[i])))
            search->grid = (struct ms_bitboard_grid){};
    search->grid.move_shift = search->grid.is_lattice && !maze->has_thin_walls;
    if (!ms_build_bitboards(&search->grid, &maze->open) ||
        !add_endpoint(search, maze->start, &search->start))
        return false;
    for (size_t i = 0; i < maze->goal_count; i++)
        if (ms_maze_is_open(maze, maze->goals[i]) &&
            !add_endpoint(search, maze->goals[i], &search->goal))
            return false;
    return true;
}

/* Empties `route`, then appends `move` unless it is 0. Returns false if out of memory. */
static bool reset_route(ms_route *route, char move) {
    route->count = 0;
    return !move || MS_PUSH(route, move);
}

static enum ms_search_status find_route_to_nearest_goal(struct bitboard_search *search,
                                                        ms_bitboard_cell from, size_t budget) {
    const ms_bitboard_cell *goals = search->endpoint_cells.items + search->start.count;
    size_t count = search->endpoint_cells.count - search->start.count;
    for (size_t i = 0; i < count; i++)
        if (goals[i] == from) return MS_SEARCH_FOUND;
    return ms_search_hadlock(&search->grid, from, goals, count, budget, &search->candidate);
}

/* Extends the candidate route from `from` to the goal, through the goal's entry cell with index
 * `entry`. */
static enum ms_search_status find_route_to_goal(struct bitboard_search *search,
                                                ms_bitboard_cell from, size_t entry,
                                                size_t budget) {
    ms_bitboard_cell to = search->goal.cells[entry];
    ms_route *route = &search->candidate, *suffix = &search->suffix;
    if (!reset_route(suffix, search->goal.moves[entry])) return MS_SEARCH_NO_MEMORY;
    enum ms_search_status status = ms_follow_corridor(&search->grid, &from, to, route);
    if (status == MS_SEARCH_FOUND) status = ms_follow_corridor(&search->grid, &to, from, suffix);
    if (status == MS_SEARCH_FOUND && from != to) {
        status = search->is_pruned ? ms_search_junctions(&search->grid, from, to, route)
                                   : MS_SEARCH_OVER_BUDGET;
        if (status == MS_SEARCH_OVER_BUDGET)
            status = ms_search_hadlock(&search->grid, from, &to, 1, budget, route);
    }
    if (status != MS_SEARCH_FOUND || suffix->count == 0) return status;
    if (!MS_RESERVE(route, suffix->count)) return MS_SEARCH_NO_MEMORY;
    ms_route_reverse(suffix->items, suffix->count);
    memcpy(route->items + route->count, suffix->items, suffix->count);
    route->count += suffix->count;
    return MS_SEARCH_FOUND;
}

/* Sets the route of `plan` to the shortest over all pairs of a start entry cell and a goal entry
 * cell. */
static enum ms_search_status search_entry_pairs(struct bitboard_search *search,
                                                struct ms_plan *plan, size_t budget) {
    bool has_multiple_goals = search->maze->goal_count > 1;
    plan->found = false;
    for (size_t pair = 0; pair < search->start.count * search->goal.count; pair++) {
        size_t entry = pair / search->goal.count;
        if (!reset_route(&search->candidate, search->start.moves[entry]))
            return MS_SEARCH_NO_MEMORY;
        enum ms_search_status status =
            has_multiple_goals
                ? find_route_to_nearest_goal(search, search->start.cells[entry], budget)
                : find_route_to_goal(search, search->start.cells[entry], pair % search->goal.count,
                                     budget);
        if (status == MS_SEARCH_NOT_FOUND) continue;
        if (status != MS_SEARCH_FOUND) return status;
        if (plan->found && plan->route.count <= search->candidate.count) continue;
        ms_route previous_best = plan->route;
        plan->route = search->candidate;
        search->candidate = previous_best;
        plan->found = true;
    }
    return plan->found ? MS_SEARCH_FOUND : MS_SEARCH_NOT_FOUND;
}

static enum ms_search_status find_route(struct bitboard_search *search, struct ms_plan *plan) {
    if (ms_should_prune(&search->grid)) {
        size_t budget = search->grid.count / BOARDS_PER_PROBE_VISIT;
        enum ms_search_status status = budget >= MIN_PROBE_VISITS
                                           ? search_entry_pairs(search, plan, budget)
                                           : MS_SEARCH_OVER_BUDGET;
        if (status != MS_SEARCH_OVER_BUDGET) return status;
        search->is_pruned = ms_prune_dead_ends(&search->grid, search->endpoint_cells.items,
                                               search->endpoint_cells.count);
        if (!search->is_pruned) return MS_SEARCH_NO_MEMORY;
    }
    return search_entry_pairs(search, plan, SIZE_MAX);
}

enum ms_status ms_search_full_maze(struct ms_plan *plan) {
    struct bitboard_search search = {.maze = plan->maze};
    bool succeeded = prepare_search(&search) && find_route(&search, plan) != MS_SEARCH_NO_MEMORY;
    ms_free(search.grid.boards);
    ms_free(search.endpoint_cells.items);
    ms_free(search.candidate.items);
    ms_free(search.suffix.items);
    return succeeded ? MS_OK : MS_NO_MEMORY;
}
