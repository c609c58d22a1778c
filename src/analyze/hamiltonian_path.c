/* Decides whether the marked cells have a Hamiltonian path from the start to a goal. The problem is
 * NP-complete on grid graphs, so this is a backtracking search with a budget, pruned by a
 * linear-time feasibility test. */
#include "analyze/validation.h"

/*
 * The limit on cell visits by the search and its feasibility tests, for each goal. It is a count,
 * so the result is machine-independent. The second term scales the limit for long routes.
 */
constexpr uint64_t BASE_VISIT_BUDGET = 1 << 25;
constexpr uint64_t VISIT_BUDGET_PER_CELL = 8;

/* A stack frame of either depth-first search. */
struct dfs_frame {
    struct ms_pos position;
    ms_sides untried;
    uint64_t discovery_time, low_link; /* Tarjan's algorithm state, used only by is_feasible() */
};

struct path_search {
    const struct ms_maze *maze;
    struct ms_bitmap remaining; /* the cells that are not on the path, and its last cell */
    size_t count;               /* the number of marked cells */
    struct ms_pos goal, dead_branch;
    bool has_dead_branch; /* the last feasibility test found `dead_branch` */
    uint64_t visit_count;
    uint64_t *discovery_time; /* for each cell, `visit_count` when is_feasible() last reached it */
    struct dfs_frame *route;  /* the stack of find_path() */
    struct dfs_frame *stack;  /* the stack of is_feasible() */
};

static uint64_t *get_discovery_time(const struct path_search *search, struct ms_pos position) {
    return &search->discovery_time[ms_maze_get_cell_index(search->maze, position)];
}

static ms_sides get_remaining_exits(const struct path_search *search, struct ms_pos position) {
    return ms_get_marked_exits(search->maze, &search->remaining, position);
}

static struct ms_pos pop_untried_neighbor(struct dfs_frame *frame) {
    const enum ms_direction direction = ms_get_first_side(frame->untried);
    frame->untried &= frame->untried - 1;
    return ms_get_neighbor(frame->position, direction);
}

static struct dfs_frame discover_cell(struct path_search *search, struct ms_pos position) {
    const uint64_t discovery_time = *get_discovery_time(search, position) = ++search->visit_count;
    return (struct dfs_frame){position, get_remaining_exits(search, position), discovery_time,
                              ms_pos_equals(position, search->goal) ? 0 : discovery_time};
}

/* Tests necessary conditions for a path from `path_end` through the `count` remaining cells to the
 * goal. The cells must be connected, and balanced under checkerboard coloring. They must have no
 * dead branch: a part without the goal that an articulation point separates from the rest (Hopcroft
 * and Tarjan). */
static bool is_feasible(struct path_search *search, struct ms_pos path_end, size_t count) {
    const uint64_t start_time = search->visit_count;
    int64_t color_balance = 1; /* cells with the color of `path_end`, minus the others */
    search->stack[0] = discover_cell(search, path_end);
    for (struct dfs_frame *top = search->stack; top > search->stack || top->untried;) {
        if (!top->untried) {
            search->dead_branch = top->position;
            if ((search->has_dead_branch = top->low_link >= top[-1].discovery_time)) return false;
            top[-1].low_link = MS_MIN(top[-1].low_link, top->low_link);
            top--;
            continue;
        }
        const struct ms_pos next = pop_untried_neighbor(top);
        if (*get_discovery_time(search, next) > start_time) {
            top->low_link = MS_MIN(top->low_link, *get_discovery_time(search, next));
        } else {
            *++top = discover_cell(search, next);
            color_balance += (next.row ^ next.col ^ path_end.row ^ path_end.col) & 1 ? -1 : 1;
        }
    }
    return search->visit_count - start_time == count &&
           color_balance ==
               !((search->goal.row ^ search->goal.col ^ path_end.row ^ path_end.col) & 1);
}

/* Returns the frame for extending the path to `position`. A neighbor that has only one other exit
 * is a forced move, and two such neighbors leave no valid move. */
static struct dfs_frame make_path_frame(struct path_search *search, struct ms_pos position) {
    const ms_sides exits = get_remaining_exits(search, position);
    ms_sides forced = 0;
    for (enum ms_direction direction = 0; direction < 4; direction++) {
        const struct ms_pos next = ms_get_neighbor(position, direction);
        if (exits & ms_direction_to_mask(direction) &&
            ms_count_sides(get_remaining_exits(search, next)) + ms_pos_equals(next, search->goal) <
                3)
            forced |= ms_direction_to_mask(direction);
    }
    search->visit_count++;
    return (struct dfs_frame){position, !forced ? exits : ms_count_sides(forced) == 1 ? forced : 0};
}

static void toggle_remaining(const struct path_search *search, struct ms_pos position) {
    const size_t index = ms_bitmap_get_index(&search->remaining, position.row, position.col);
    search->remaining.words[index / 64] ^= (uint64_t)1 << index % 64;
}

/* In increasing order of priority when the outcomes for several goals are combined. */
enum path_outcome { PATH_NOT_FOUND, PATH_UNKNOWN, PATH_FOUND };

/* Backtracking search. The feasibility test is expensive, so it runs only after a backtrack. */
static enum path_outcome find_path(struct path_search *search) {
    struct dfs_frame *top = search->route;
    *top = make_path_frame(search, search->maze->start);
    for (const uint64_t end =
             search->visit_count + BASE_VISIT_BUDGET + VISIT_BUDGET_PER_CELL * search->count;
         search->visit_count < end;) {
        const size_t remaining = search->count - (size_t)(top - search->route);
        const bool at_goal = ms_pos_equals(top->position, search->goal);
        if (at_goal && remaining == 1) return PATH_FOUND;
        if (!at_goal && top->untried) {
            toggle_remaining(search, top->position);
            top[1] = make_path_frame(search, pop_untried_neighbor(top));
            top++;
            continue;
        }
        if (top == search->route) return PATH_NOT_FOUND;
        toggle_remaining(search, (--top)->position);
        if (top->untried && !is_feasible(search, top->position, remaining + 1)) top->untried = 0;
    }
    return PATH_UNKNOWN;
}

enum ms_status ms_validate_hamiltonian_path(struct ms_walk *walk, const struct ms_bitmap *cells,
                                            struct ms_error *error) {
    const struct ms_maze *maze = walk->maze;
    const size_t count = ms_bitmap_count_set_bits(cells);
    MS_AUTO_FREE uint64_t *discovery_time =
        ms_alloc((size_t)maze->rows * (size_t)maze->cols * sizeof *discovery_time);
    MS_AUTO_FREE struct dfs_frame *route = ms_alloc(count * sizeof *route);
    MS_AUTO_FREE struct dfs_frame *stack = ms_alloc(count * sizeof *stack);
    if (!discovery_time || !route || !stack) return ms_fail_out_of_memory(error);
    struct path_search search = {maze, .count = count, .discovery_time = discovery_time,
                                 .route = route, .stack = stack};
    bool has_dead_branch = false;
    enum path_outcome best_outcome = PATH_NOT_FOUND;
    for (size_t i = 0; best_outcome != PATH_FOUND && i < maze->goal_count; i++) {
        search.goal = maze->goals[i];
        if (!ms_bitmap_get(cells, search.goal.row, search.goal.col)) continue;
        MS_AUTO_BITMAP struct ms_bitmap remaining = {};
        if (!ms_bitmap_copy(&remaining, cells)) return ms_fail_out_of_memory(error);
        search.remaining = remaining;
        const bool is_candidate = is_feasible(&search, maze->start, count);
        has_dead_branch = !is_candidate && search.has_dead_branch;
        const enum path_outcome outcome = is_candidate ? find_path(&search) : PATH_NOT_FOUND;
        best_outcome = MS_MAX(best_outcome, outcome);
    }
    if (best_outcome == PATH_UNKNOWN)
        return ms_fail(
            error, MS_OVER_LIMIT,
            "the search for one route through all marked cells exceeded its limit; give the route as moves or positions");
    if (has_dead_branch)
        ms_report_route_error(walk, MS_ANSWER_ERROR_EXTRA_CELL, &search.dead_branch,
                              "it marks %d,%d, which is not on the way to the goal",
                              search.dead_branch.row, search.dead_branch.col);
    if (best_outcome == PATH_NOT_FOUND)
        ms_report_route_error(walk, MS_ANSWER_ERROR_EXTRA_CELL, nullptr,
                              "no one route passes through every cell that it marks");
    return MS_OK;
}
