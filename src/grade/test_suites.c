/* Defines the built-in test suites, and adds built-in or user-supplied mazes to a grading. */
#include "generate/core/canvas.h"
#include "grade/disconnect.h"
#include "grade/grading_state.h"
#include "solve/trial.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The minimum side length of a maze with an interior wall.
constexpr int64_t MIN_SIDE = 5;
constexpr uint64_t MAX_TOTAL_CELLS = (uint64_t)1 << 30;

/* Limits on the number of mazes that are generated to find one that matches a filter. */
constexpr uint64_t MIN_ATTEMPTS = 20;
constexpr uint64_t MAX_ATTEMPTS = 100'000;
constexpr uint64_t MAX_ATTEMPTED_CELLS = MAX_TOTAL_CELLS / 16;
/* The limit if the mazes are adapted to a format, which may be unable to represent any match. */
constexpr uint64_t MAX_ADAPTED_ATTEMPTS = 3000;

/* Mazes are generated from the two classes in turn, and those that match the filter are kept. */
static const struct builtin_suite {
    struct ms_test_suite suite;
    const char *classes[2];
    struct ms_trait_filter filter;
    int64_t min_side;
    bool has_random_endpoints;
} builtin_suites[] = {
    {{"perfect", "no loops, corner to corner"}, {"prim", "dfs"}, {0, MS_HAS_LOOP}, 5},
    {{"dead-end", "a start with one exit"},
     {"wilson", "dfs"},
     {MS_STARTS_IN_DEAD_END, MS_HAS_LOOP},
     5,
     true},
    {{"corridor", "a start with two exits"},
     {"wilson", "dfs"},
     {MS_STARTS_IN_CORRIDOR, MS_HAS_LOOP},
     5,
     true},
    {{"junction", "a start with three or four"},
     {"wilson", "prim"},
     {MS_STARTS_AT_JUNCTION, MS_HAS_LOOP},
     7,
     true},
    {{"crossroads", "four corridors that meet"},
     {"kruskal", "prim"},
     {MS_HAS_CROSSROADS, MS_HAS_LOOP},
     7,
     true},
    {{"loops", "more than one route"}, {"loopy", "braid"}, {MS_HAS_LOOP, MS_HAS_VOID}, 7, true},
    {{"voids", "open rooms in a maze"}, {"voids", "voids"}, {MS_HAS_VOID}, 9, true},
    {{"goal-in-void", "a goal that touches no wall"}, {"arena", "arena"}, {MS_GOAL_IS_IN_VOID}, 7},
    {{"blank", "only the outer wall"},
     {"blank", "blank"},
     {MS_HAS_VOID, MS_HAS_INNER_WALL},
     5,
     true},
    {{"next-door", "the goal beside the start"},
     {"wilson", "prim"},
     {MS_STARTS_NEXT_TO_GOAL, MS_HAS_LOOP},
     5,
     true},
    {{"long", "one long corridor"},
     {"serpentine", "spiral"},
     {0, MS_HAS_LOOP | MS_HAS_JUNCTION},
     5},
    {{"no-route", "no route; for programs that print one"},
     {"prim", "loopy"},
     {MS_IS_UNSOLVABLE},
     5},
};

const struct ms_test_suite *ms_get_test_suite(size_t index) {
    return index < MS_COUNT(builtin_suites) ? &builtin_suites[index].suite : nullptr;
}

static enum ms_status add_test_suite(struct ms_grading *grading, struct ms_test_suite suite,
                                     struct ms_error *error) {
    if (!MS_RESERVE(&grading->suites, 1) || !(suite.name = strdup(suite.name)))
        return ms_fail_out_of_memory(error);
    grading->suites.items[grading->suites.count++] = suite;
    return MS_OK;
}

/* Replaces *maze with one that the programs' input format can represent. Frees it on failure. */
static enum ms_status adapt_maze(const struct ms_grading *grading, struct ms_maze **maze,
                                 struct ms_error *error) {
    const enum ms_status status = grading->route_program
                                      ? ms_adapt_maze_to_solver(grading->route_program, maze, error)
                                      : MS_OK;
    if (status != MS_OK) ms_maze_free(*maze);
    return status;
}

/* Takes ownership of the maze. Returns MS_END if it does not match the test case's filter. */
static enum ms_status add_test_case(struct ms_grading *grading, struct ms_test_case test_case,
                                    bool allows_unsolvable, struct ms_error *error) {
    const uint64_t cells = (uint64_t)test_case.maze->rows * (uint64_t)test_case.maze->cols;
    enum ms_status status = grading->test_cases.count == MS_MAX_GRADED_MAZES ||
                                    grading->cell_count + cells > MAX_TOTAL_CELLS
                                ? ms_fail(error, MS_OVER_LIMIT,
                                          "the input exceeds the limit of %d mazes, or %" PRIu64
                                          " cells in all, for one grading",
                                          MS_MAX_GRADED_MAZES, MAX_TOTAL_CELLS)
                                : ms_compute_traits(test_case.maze, &grading->options.solve_options,
                                                    &test_case.traits, error);
    if (allows_unsolvable) test_case.filter.required |= test_case.traits.flags & MS_IS_UNSOLVABLE;
    if (status == MS_OK && !ms_matches_traits(test_case.traits, test_case.filter)) status = MS_END;
    /*
     * Exclude MS_HAS_LOOP and MS_HAS_VOID from shrinking if the maze lacks them, because the solver
     * may not support them.
     */
    test_case.filter.excluded |= ~test_case.traits.flags & (MS_HAS_LOOP | MS_HAS_VOID);
    test_case.insertion_index = grading->test_cases.count;
    if (status == MS_OK && !MS_PUSH(&grading->test_cases, test_case))
        status = ms_fail_out_of_memory(error);
    if (status == MS_OK)
        grading->cell_count += cells;
    else
        ms_maze_free(test_case.maze);
    return status;
}

static enum ms_status generate_maze(const struct ms_grading *grading,
                                    const struct ms_recipe *recipe, struct ms_test_case *test_case,
                                    struct ms_error *error) {
    MS_TRY(ms_generate(recipe, test_case->id.index, &test_case->maze, error));
    const enum ms_status status =
        test_case->filter.required & MS_IS_UNSOLVABLE
            ? ms_disconnect_endpoints(test_case->maze, &grading->options.solve_options, error)
            : MS_OK;
    if (status == MS_OK) return adapt_maze(grading, &test_case->maze, error);
    ms_maze_free(test_case->maze);
    return status;
}

/* Adds to the last suite the first maze after number *index that matches `filter`. Fails with
 * MS_BAD_ARGUMENT if it finds none. */
static enum ms_status add_next_matching_maze(struct ms_grading *grading,
                                             const struct ms_recipe *recipe,
                                             struct ms_trait_filter filter, uint64_t *index,
                                             struct ms_error *error) {
    const uint64_t max_attempts =
        MS_MIN(grading->route_program ? MAX_ADAPTED_ATTEMPTS : MAX_ATTEMPTS,
               MIN_ATTEMPTS + MAX_ATTEMPTED_CELLS / (uint64_t)(recipe->rows * recipe->cols));
    enum ms_status status = MS_END;
    for (uint64_t i = 0; i < max_attempts && (status == MS_END || status == MS_BAD_ARGUMENT); i++) {
        struct ms_test_case test_case = {.id = {recipe->maze_class->name, ++*index},
                                         .filter = filter,
                                         .suite_index = grading->suites.count - 1};
        status = generate_maze(grading, recipe, &test_case, error);
        if (status == MS_OK) status = add_test_case(grading, test_case, false, error);
    }
    if (status != MS_END) return status;
    return ms_fail(error, MS_BAD_ARGUMENT, "%" PRIu64 " %s mazes in a row had no route",
                   max_attempts, recipe->maze_class->name);
}

/*
 * Returns `recipe` with the size for maze `number` of `count`. Most sizes are small, because small
 * mazes run faster and detect as many bugs. Two thirds are not square.
 */
static struct ms_recipe scale_recipe(struct ms_recipe recipe, int64_t min_side, uint64_t number,
                                     uint64_t count) {
    const uint64_t last = MS_MAX(count - 1, 1U);
    const int64_t span = MS_MAX(recipe.rows - min_side, 0) / 2,
                  side = min_side + 2 * (int64_t)((uint64_t)span * number * number / (last * last));
    recipe.rows = side + (number % 3 == 2 ? 2 : 0);
    recipe.cols = side + (number % 3 == 1 ? 2 : 0);
    return recipe;
}

/* Adds up to `count` mazes to the last suite, and stops at the first that cannot be generated. */
static enum ms_status fill_builtin_suite(struct ms_grading *grading,
                                         const struct builtin_suite *row, uint64_t count,
                                         uint64_t *index, struct ms_error *error) {
    for (uint64_t i = 0, class_count = 2; i < count;) {
        const struct ms_class_info *maze_class;
        MS_TRY(ms_class_find(row->classes[i % class_count], &maze_class, error));
        struct ms_recipe recipe = scale_recipe(ms_recipe_for(maze_class), row->min_side, i, count);
        recipe.seed = grading->options.solve_options.seed;
        recipe.voids = row->filter.required == MS_HAS_VOID ? recipe.rows / 8 : -1;
        if (row->has_random_endpoints) recipe.start.kind = recipe.goal.kind = MS_PLACE_RANDOM;
        const enum ms_status status =
            add_next_matching_maze(grading, &recipe, row->filter, index, error);
        if (status == MS_OK)
            i++;
        else if (status == MS_BAD_ARGUMENT && i % class_count)
            class_count = 1; /* the format can represent matches of the first class only */
        else
            return status;
    }
    return MS_OK;
}

enum ms_status ms_grading_add_builtin_suites(struct ms_grading *grading, uint64_t count,
                                             struct ms_error *error) {
    uint64_t index = 0;
    enum ms_status status = MS_OK;
    for (const struct builtin_suite *row = builtin_suites;
         row < builtin_suites + MS_COUNT(builtin_suites); row++) {
        if (row->filter.required & MS_IS_UNSOLVABLE && !grading->route_program) continue;
        const size_t previous_case_count = grading->test_cases.count;
        MS_TRY(add_test_suite(grading, row->suite, error));
        status = fill_builtin_suite(grading, row, count, &index, error);
        if (status != MS_BAD_ARGUMENT || !grading->route_program) MS_TRY(status);
        /*
         * Remove a suite that the format cannot represent. For example, a corner start is never a
         * junction.
         */
        if (status != MS_OK && grading->test_cases.count == previous_case_count)
            free((void *)grading->suites.items[--grading->suites.count].name);
    }
    return grading->test_cases.count ? MS_OK : status;
}

enum ms_status ms_grading_add_class(struct ms_grading *grading, const struct ms_recipe *recipe,
                                    uint64_t count, bool scales_size, struct ms_error *error) {
    const struct ms_class *class = ms_get_class(recipe->maze_class);
    char name[64];
    uint64_t index = 0;
    MS_TRY(ms_recipe_validate(recipe, error));
    snprintf(name, sizeof name, "%s-%" PRId64 "x%" PRId64, class->info.name, recipe->rows,
             recipe->cols);
    MS_TRY(add_test_suite(
        grading, (struct ms_test_suite){scales_size ? class->info.name : name, ""}, error));
    /*
     * Keep the size if a micromouse solver may require it, or if a fixed endpoint could be out of
     * bounds.
     */
    scales_size &= !class->is_micromouse && recipe->start.kind != MS_PLACE_AT &&
                   recipe->goal.kind != MS_PLACE_AT;
    for (uint64_t i = 0; i < count; i++) {
        const struct ms_recipe scaled =
            scales_size ? scale_recipe(*recipe, MS_MAX(class->min_side, MIN_SIDE) | 1, i, count)
                        : *recipe;
        MS_TRY(add_next_matching_maze(grading, &scaled, (struct ms_trait_filter){}, &index, error));
    }
    return MS_OK;
}

enum ms_status ms_grading_add_maze(struct ms_grading *grading, struct ms_maze_id origin,
                                   struct ms_maze *maze, struct ms_error *error) {
    size_t suite_index = 0;
    while (suite_index < grading->suites.count &&
           strcmp(grading->suites.items[suite_index].name, "files") != 0)
        suite_index++;
    MS_TRY(adapt_maze(grading, &maze, error));
    const enum ms_status status =
        add_test_case(grading, (struct ms_test_case){maze, origin, .suite_index = suite_index},
                      grading->route_program, error);
    if (status == MS_END)
        return ms_fail(error, MS_BAD_INPUT, "maze %" PRIu64 " has no route", origin.index);
    if (status != MS_OK || suite_index < grading->suites.count) return status;
    return add_test_suite(grading, (struct ms_test_suite){"files", ""}, error);
}
