/* Validates a route that is given as a set of marked cells: the ones of a 0/1 matrix, or the route
 * symbols in a drawing. The set is valid if one route from the start to a goal visits exactly those
 * cells. */
#include "analyze/validation.h"

/* Symbols that commonly mark the explored cells that are not on the route. */
static const char EXPLORED_SYMBOLS[] = ".·xX-~░oO+";

/* Returns a mask of the diagonal headings that lead from `position` to a member of `cells`. */
static unsigned get_marked_diagonals(const struct ms_walk *walk, const struct ms_bitmap *cells,
                                     struct ms_pos position) {
    unsigned headings = 0;
    for (unsigned heading = 1; walk->options->diagonal && heading < MS_NO_HEADING; heading += 2) {
        const struct ms_pos to = ms_move_along_heading(position, heading);
        if (ms_is_diagonal_open(walk->maze, walk->options, position, to) &&
            ms_bitmap_get(cells, to.row, to.col))
            headings |= 1U << heading;
    }
    return headings;
}

/* A drawing keeps the markers of the endpoints, so this adds the start to `cells`, and a goal that
 * is adjacent to them. It prefers a goal at the end of the route. */
static void mark_endpoints(const struct ms_walk *walk, const struct ms_bitmap *cells) {
    const struct ms_maze *maze = walk->maze;
    ms_bitmap_set(cells, maze->start.row, maze->start.col, true);
    for (size_t i = 0; i < maze->goal_count; i++)
        if (ms_bitmap_get(cells, maze->goals[i].row, maze->goals[i].col)) return;
    const struct ms_pos *best_goal = nullptr;
    for (const struct ms_pos *goal = maze->goals; goal < maze->goals + maze->goal_count; goal++) {
        const ms_sides exits = ms_get_marked_exits(maze, cells, *goal);
        if (!exits && !best_goal && get_marked_diagonals(walk, cells, *goal)) best_goal = goal;
        if (!exits) continue;
        const struct ms_pos neighbor = ms_get_neighbor(*goal, ms_get_first_side(exits));
        if (!best_goal || ms_count_sides(ms_get_marked_exits(maze, cells, neighbor)) < 2)
            best_goal = goal;
    }
    if (best_goal) ms_bitmap_set(cells, best_goal->row, best_goal->col, true);
}

/* Removes from `cells` those that are connected to the start, by breadth-first search. Sets
 * *farthest to the last of them, and *has_goal if one is a goal. Returns false if out of memory. */
static bool clear_connected_cells(const struct ms_maze *maze, const struct ms_bitmap *cells,
                                  struct ms_pos *farthest, bool *has_goal) {
    MS_AUTO_FREE ms_pos_array queue = {};
    *farthest = maze->start;
    if (!MS_PUSH(&queue, maze->start)) return false;
    ms_bitmap_set(cells, maze->start.row, maze->start.col, false);
    for (size_t head = 0; head < queue.count; head++) {
        *farthest = queue.items[head];
        *has_goal |= ms_maze_is_goal(maze, *farthest);
        for (ms_sides exits = ms_get_marked_exits(maze, cells, *farthest); exits;
             exits &= exits - 1) {
            const struct ms_pos next = ms_get_neighbor(*farthest, ms_get_first_side(exits));
            ms_bitmap_set(cells, next.row, next.col, false);
            if (!MS_PUSH(&queue, next)) return false;
        }
    }
    return true;
}

static bool is_dead_end(const struct ms_maze *maze, const struct ms_bitmap *cells,
                        struct ms_pos cell) {
    return ms_count_sides(ms_get_marked_exits(maze, cells, cell)) < 2 &&
           !ms_pos_equals(cell, maze->start) && !ms_maze_is_goal(maze, cell);
}

/*
 * Follows the marks from the start while exactly one marked neighbor remains, and removes them from
 * `cells`. Moves diagonally only if no orthogonal move exists. Returns false at a branch.
 */
static bool follow_marks(struct ms_walk *walk, const struct ms_bitmap *cells) {
    for (;;) {
        const struct ms_pos position = walk->position;
        ms_clear_bit(cells->words, ms_bitmap_get_index(cells, position.row, position.col));
        const ms_sides exits = ms_get_marked_exits(walk->maze, cells, position);
        const unsigned choices = exits ? exits : get_marked_diagonals(walk, cells, position);
        if (!choices || choices & (choices - 1)) return !choices;
        const unsigned heading =
            exits ? ms_direction_to_heading(ms_get_first_side(exits)) : ms_find_lowest_bit(choices);
        if (!ms_walk_move(walk, heading)) return false;
    }
}

static void check_start_and_walls(struct ms_walk *walk, const struct ms_bitmap *cells) {
    const struct ms_maze *maze = walk->maze;
    const size_t end = 64 * ms_bitmap_get_word_count(cells);
    if (!ms_bitmap_get(cells, maze->start.row, maze->start.col))
        ms_report_route_error(walk, MS_ANSWER_ERROR_WRONG_START, &maze->start,
                              "it leaves out the start, %d,%d", maze->start.row, maze->start.col);
    for (size_t i = 0; (i = ms_bits_find(cells->words, i, end, true)) < end; i++) {
        const struct ms_pos cell = ms_bitmap_get_pos(cells, i);
        if (!ms_maze_is_open(maze, cell))
            ms_report_route_error(walk, MS_ANSWER_ERROR_WALL, &cell,
                                  "it runs into the wall at %d,%d", cell.row, cell.col);
    }
}

/* Reports that the marks that are connected to the start end at `last`, and include no goal. */
static void report_missing_goal(struct ms_walk *walk, struct ms_pos last, bool has_other_marks) {
    ms_report_route_error(walk, has_other_marks ? MS_ANSWER_ERROR_JUMP : MS_ANSWER_ERROR_WRONG_END,
                          &last,
                          has_other_marks ? "it breaks off at %d,%d, at a wall or a jump"
                                          : "it stops at %d,%d, which is no goal",
                          last.row, last.col);
}

/* Checks the linear-time conditions first, and then that `cells` has a Hamiltonian path. */
static enum ms_status validate_cell_set(struct ms_walk *walk, const struct ms_bitmap *cells,
                                        struct ms_error *error) {
    const struct ms_maze *maze = walk->maze;
    const size_t end = 64 * ms_bitmap_get_word_count(cells);
    struct ms_pos farthest, off_route_cell = {-1, -1};
    bool has_goal = false;
    walk->result.length = (int64_t)ms_bitmap_count_set_bits(cells) - 1;
    for (size_t i = 0; (i = ms_bits_find(cells->words, i, end, true)) < end; i++)
        if (is_dead_end(maze, cells, ms_bitmap_get_pos(cells, i)))
            off_route_cell = ms_bitmap_get_pos(cells, i);

    MS_AUTO_BITMAP struct ms_bitmap disconnected = {};
    if (!ms_bitmap_copy(&disconnected, cells) ||
        !clear_connected_cells(maze, &disconnected, &farthest, &has_goal))
        return ms_fail_out_of_memory(error);
    const size_t first_disconnected = ms_bits_find(disconnected.words, 0, end, true);
    if (!has_goal) report_missing_goal(walk, farthest, first_disconnected < end);
    if (first_disconnected < end) off_route_cell = ms_bitmap_get_pos(cells, first_disconnected);
    if (off_route_cell.row >= 0)
        ms_report_route_error(walk, MS_ANSWER_ERROR_EXTRA_CELL, &off_route_cell,
                              "it marks %d,%d, which is not on the way to the goal",
                              off_route_cell.row, off_route_cell.col);
    return ms_has_route_error(walk) ? MS_OK : ms_validate_hamiltonian_path(walk, cells, error);
}

/* Adds the cost of the route through `cells` to `accumulator`. Returns false if there is a turn
 * cost and the route is adjacent to itself, so that its turns are ambiguous. */
static bool accumulate_cell_costs(const struct ms_bitmap *cells,
                                  struct ms_cost_accumulator *accumulator) {
    const struct ms_maze *maze = accumulator->maze;
    const size_t end = 64 * ms_bitmap_get_word_count(cells);
    for (size_t i = 0; (i = ms_bits_find(cells->words, i, end, true)) < end; i++) {
        const struct ms_pos cell = ms_bitmap_get_pos(cells, i);
        const ms_sides exits = ms_get_marked_exits(maze, cells, cell);
        const bool is_start = ms_pos_equals(cell, maze->start);
        const bool is_corner =
            exits & (ms_direction_to_mask(MS_UP) | ms_direction_to_mask(MS_DOWN)) &&
            exits & (ms_direction_to_mask(MS_LEFT) | ms_direction_to_mask(MS_RIGHT));
        if (accumulator->turn_cost > 0 && ms_count_sides(exits) > (is_start ? 1U : 2U))
            return false;
        if (!is_start) accumulator->orthogonal_weight += ms_maze_get_weight(maze, cell);
        if (is_start && exits)
            accumulator->turn_eighths += ms_count_eighth_turns(
                accumulator->heading, ms_direction_to_heading(ms_get_first_side(exits)));
        else if (is_corner)
            accumulator->turn_eighths += 2;
    }
    return true;
}

static enum ms_status validate_marks(struct ms_walk *walk, const struct ms_grid *grid,
                                     struct ms_error *error) {
    const struct ms_maze *maze = walk->maze;
    MS_AUTO_BITMAP struct ms_bitmap cells = {};
    MS_AUTO_BITMAP struct ms_bitmap remaining = {};
    ms_walk_reset(walk);
    if (!ms_collect_marked_cells(maze, grid, &cells)) return ms_fail_out_of_memory(error);
    if (grid->form != MS_GRID_MATRIX) mark_endpoints(walk, &cells);
    if (!ms_bitmap_copy(&remaining, &cells)) return ms_fail_out_of_memory(error);

    const bool is_unbranched =
        ms_bitmap_get(&cells, maze->start.row, maze->start.col) && follow_marks(walk, &remaining);
    const bool has_other_marks = ms_bitmap_count_set_bits(&remaining) != 0;
    if (is_unbranched && !has_other_marks && ms_maze_is_open(maze, maze->start))
        return ms_walk_finish(walk), MS_OK;
    const struct ms_pos last = walk->position;
    ms_walk_reset(walk);
    check_start_and_walls(walk, &cells);
    if (walk->options->diagonal && is_unbranched && !ms_maze_is_goal(maze, last))
        report_missing_goal(walk, last, true);
    if (ms_has_route_error(walk)) return MS_OK;
    if (walk->options->diagonal)
        return ms_fail(
            error, MS_BAD_INPUT,
            "with --diagonal, the order of the marked cells is ambiguous at %d,%d; give moves or positions",
            last.row, last.col);
    MS_TRY(validate_cell_set(walk, &cells, error));
    if (!ms_has_route_error(walk) && !accumulate_cell_costs(&cells, &walk->accumulator))
        return ms_fail(
            error, MS_BAD_INPUT,
            "the marked route is adjacent to itself, so its turns for --turn-cost are ambiguous; give its moves or positions");
    return MS_OK;
}

enum ms_status ms_validate_marked_cells(struct ms_walk *walk, const struct ms_grid *grid,
                                        struct ms_error *error) {
    struct ms_grid route_only = *grid;
    for (struct ms_span rest = ms_make_span(EXPLORED_SYMBOLS); rest.size;) {
        bool *is_mark = &route_only.is_mark[ms_intern_code_point(
            &route_only.table, ms_span_consume_code_point(&rest))];
        if (!*is_mark) continue;
        *is_mark = false;
        if (memchr(route_only.is_mark, true, sizeof route_only.is_mark)) {
            const enum ms_status status = validate_marks(walk, &route_only, error);
            if (status == MS_NO_MEMORY || (status == MS_OK && !ms_has_route_error(walk)))
                return status;
        }
        *is_mark = true;
    }
    return validate_marks(walk, grid, error);
}
