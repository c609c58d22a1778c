/* Changes a maze into one that a sample format can express. */
#include "maze/reachability.h"
#include "sample/placement.h"
#include "sample/write.h"

static enum ms_status check_solvable(const struct ms_maze *maze, bool *is_solvable,
                                     struct ms_error *error) {
    MS_AUTO_BITMAP struct ms_bitmap passable = {};
    *is_solvable = false;
    if (!ms_maze_is_open(maze, maze->start)) return MS_OK;
    return ms_bitmap_copy(&passable, &maze->open) &&
                   ms_check_goal_reachable(maze, &passable, is_solvable)
               ? MS_OK
               : ms_fail_out_of_memory(error);
}

/* Sets *goal to the first goal that is reachable from the start, or to the first goal if none is
 * reachable. */
static enum ms_status choose_goal(const struct ms_maze *maze, struct ms_pos *goal,
                                  struct ms_error *error) {
    MS_AUTO_BITMAP struct ms_bitmap unreached = {};
    *goal = maze->goals[0];
    if (!ms_maze_is_open(maze, maze->start)) return MS_OK;
    if (!ms_bitmap_copy(&unreached, &maze->open) ||
        !ms_check_goal_reachable(maze, &unreached, &(bool){false}))
        return ms_fail_out_of_memory(error);
    for (size_t i = maze->goal_count; i-- > 0;)
        if (ms_maze_is_open(maze, maze->goals[i]) &&
            !ms_get_bit(unreached.words, ms_maze_get_bit_index(maze, maze->goals[i])))
            *goal = maze->goals[i];
    return MS_OK;
}

/* Closes each passage between a goal and a non-goal cell. A start tile stays open, so a goal that
 * is adjacent to it remains reachable. */
static void isolate_goals(struct ms_maze *maze) {
    for (size_t i = 0; i < maze->goal_count; i++) {
        for (enum ms_direction side = MS_UP; side <= MS_RIGHT; side++) {
            const struct ms_pos neighbor = ms_get_neighbor(maze->goals[i], side);
            const bool is_start_tile =
                !maze->has_thin_walls && ms_pos_equals(neighbor, maze->start);
            if (!is_start_tile && !ms_maze_is_goal(maze, neighbor))
                ms_set_passage(maze, maze->goals[i], side, false);
        }
    }
}

/* Isolates the goals if `adaptation->original` is unsolvable and `adaptation->maze` is solvable.
 * Adaptation only opens walls, so the opposite case cannot occur. */
static enum ms_status restore_unsolvability(const struct ms_adaptation *adaptation,
                                            struct ms_error *error) {
    bool is_solvable;
    MS_TRY(check_solvable(adaptation->original, &is_solvable, error));
    if (is_solvable) return MS_OK;
    MS_TRY(check_solvable(adaptation->maze, &is_solvable, error));
    if (!is_solvable) return MS_OK;
    const struct ms_box bounds = ms_bitmap_compute_bounds(&adaptation->maze->open);
    isolate_goals(adaptation->maze);
    MS_TRY(check_solvable(adaptation->maze, &is_solvable, error));
    /* Without an outer wall, the bounding box of the open cells must keep its size. */
    const struct ms_box new_bounds = ms_bitmap_compute_bounds(&adaptation->maze->open);
    const bool has_margin = new_bounds.rows != bounds.rows || new_bounds.cols != bounds.cols;
    if (!is_solvable && (adaptation->has_outer_wall || !has_margin)) return MS_OK;
    return ms_fail_inexpressible(error, "it is too small to have no route");
}

static enum ms_status run_adaptation(struct ms_adaptation adaptation, unsigned flags,
                                     struct ms_maze **adapted, struct ms_error *error) {
    const char *reason = nullptr;
    enum ms_status status = ms_reshape_maze(&adaptation, error);
    if (status == MS_OK) status = ms_move_endpoints(&adaptation, error);
    if (status == MS_OK && !adaptation.keeps_endpoints)
        status = restore_unsolvability(&adaptation, error);
    struct ms_error parse_error;
    if (status == MS_OK && flags & MS_ADAPT_READ_BACK &&
        ms_check_read_back(adaptation.format, adaptation.maze, &reason, &parse_error) != MS_OK)
        status = ms_fail_out_of_memory(error);
    if (status == MS_OK && reason)
        status = ms_fail_inexpressible(error, "its text would not read back: %s", reason);
    if (status == MS_OK)
        *adapted = adaptation.maze;
    else
        ms_maze_free(adaptation.maze);
    return status;
}

/* Constrains `adaptation` so that its output is unambiguous to the parser: positions must have
 * equal row and column, and markers require an outer wall. Returns false if neither constraint
 * applies. */
static bool add_constraints(struct ms_adaptation *adaptation) {
    struct ms_endpoint_rule *rules = adaptation->rules;
    bool has_positions = false;
    for (size_t i = 0; i < 2; i++) {
        if (rules[i].source != MS_ENDPOINT_METADATA || adaptation->keeps_endpoints) continue;
        rules[i].placement = MS_PLACEMENT_DIAGONAL;
        has_positions = true;
    }
    if (has_positions) return true;
    if (adaptation->has_outer_wall || rules[MS_START_INDEX].source != MS_ENDPOINT_MARKER ||
        rules[MS_GOAL_INDEX].source != MS_ENDPOINT_MARKER)
        return false;
    adaptation->has_outer_wall = true;
    return true;
}

static enum ms_status check_endpoints_can_stay(const struct ms_sample_format *format,
                                               const struct ms_maze *maze, struct ms_error *error) {
    if (maze->goal_count > 1 && !format->allows_several_goals &&
        !format->info.has_micromouse_endpoints)
        return ms_fail_inexpressible(error, "it has %zu goals, and the sample has one",
                                     maze->goal_count);
    bool are_open = ms_maze_is_open(maze, maze->start);
    for (size_t i = 0; i < maze->goal_count; i++)
        are_open &= ms_maze_is_open(maze, maze->goals[i]);
    return are_open ? MS_OK : ms_fail_inexpressible(error, "its start or a goal is on a wall");
}

enum ms_status ms_sample_format_adapt(const struct ms_sample_format *format,
                                      const struct ms_maze *maze, unsigned flags,
                                      struct ms_maze **adapted, struct ms_error *error) {
    struct ms_adaptation adaptation = {format,
                                       {format->endpoints[0], format->endpoints[1]},
                                       format->info.has_outer_wall,
                                       (flags & MS_ADAPT_KEEP_ENDPOINTS) != 0,
                                       maze};
    if (maze->weights.items) return ms_fail_inexpressible(error, "it has weights");
    const bool keeps_all_goals =
        format->info.has_micromouse_endpoints
            ? ms_has_micromouse_endpoints(maze)
            : format->allows_several_goals &&
                  format->endpoints[MS_GOAL_INDEX].placement == MS_PLACEMENT_ANYWHERE;
    struct ms_maze view = *maze;
    if (adaptation.keeps_endpoints) {
        MS_TRY(check_endpoints_can_stay(format, maze, error));
    } else if (maze->goal_count > 1 && !keeps_all_goals) {
        MS_TRY(choose_goal(maze, &view.inline_goal, error));
        view.goals = &view.inline_goal;
        view.goal_count = 1;
        adaptation.original = &view;
    }
    const enum ms_status status = run_adaptation(adaptation, flags, adapted, error);
    if (status != MS_BAD_ARGUMENT || !(flags & MS_ADAPT_READ_BACK) || !add_constraints(&adaptation))
        return status;
    return run_adaptation(adaptation, flags, adapted, error);
}
