/* Tests the verdicts and the counts of every built-in solver. */
#include "support/depth_first.h"

#define TUTORIAL_MAZE "0 0 0 1 0\n1 1 0 1 0\n0 1 0 0 0\n0 1 1 1 0\n0 0 0 0 0\n"

static struct ms_maze *make_random_test_maze(struct ms_random *random, int iteration) {
    int32_t rows = draw_random_int(random, 1, 12),
            cols = draw_random_int(random, 1, iteration % 50 ? 12 : 140);
    struct ms_maze *maze =
        make_random_maze(random, rows, cols, iteration % 2 ? MS_WALLS_THIN : MS_WALLS_TILES,
                         draw_random_int(random, 50, 100) / 100.0);
    randomize_endpoints(maze, random, iteration % 5 ? 1 : 3);
    return maze;
}

static void test_depth_first_solvers_make_same_moves(void **) {
    static const char *const orders[] = {"", ":rdlu", ":LURD", ":random", ":toward"};
    struct ms_random random = {1};
    for (int iteration = 0; iteration < 1000; iteration++) {
        struct ms_maze *maze = make_random_test_maze(&random, iteration);
        bool has_route = solve_for_counts(maze, "bfs").length != MS_NO_COUNT;
        for (size_t i = 0; i < MS_COUNT(orders); i++)
            check_depth_first(maze, orders[i], (uint64_t)iteration, has_route);
        ms_maze_free(maze);
    }
}

static void check_run(const struct ms_solver *solver, const struct ms_result *result,
                      int64_t shortest) {
    const struct ms_counts *counts = &result->counts;
    if (result->verdict == MS_GAVE_UP) {
        assert_true(solver->may_give_up && *result->reason);
        return;
    }
    assert_int_equal(result->verdict, shortest == MS_NO_COUNT ? MS_UNSOLVABLE : MS_SOLVED);
    assert_true(counts->length >= shortest && counts->steps >= counts->length);
    const bool is_shortest = solver->plan && solver->costs != MS_COSTS_MMS;
    assert_int_equal(counts->shortest, is_shortest ? shortest : MS_NO_COUNT);
    if (is_shortest) assert_int_equal(counts->length, shortest);
    if (!solver->plan && counts->visited != MS_NO_COUNT)
        assert_int_equal(counts->steps, counts->visited - 1 + counts->backtracks);
}

static void test_every_solver_agrees_with_bfs(void **) {
    struct ms_random random = {2};
    for (int iteration = 0; iteration < 1000; iteration++) {
        struct ms_maze *maze = make_random_test_maze(&random, iteration);
        int64_t shortest = solve_for_counts(maze, "bfs").length;
        for (size_t i = 0; ms_solver_at(i); i++) {
            struct ms_result results[2];
            run_trial(maze, ms_solver_at(i)->name, (uint64_t)iteration, 2, results);
            for (size_t run = 0; run < 2; run++) {
                check_run(ms_solver_at(i), &results[run], shortest);
                ms_result_free(&results[run]);
            }
        }
        ms_maze_free(maze);
    }
}

static void test_route_of_a_million_cells(void **) {
    if (strstr(SANITIZERS, "thread")) skip(); /* ThreadSanitizer's shadow stack would overflow */
    struct ms_maze *maze = generate_maze("serpentine", 1415, 1415, 1);
    check_depth_first(maze, "", 1, true);
    assert_int_equal(solve_for_counts(maze, "backtrack").stored, 707 * 1414 - 1);
    ms_maze_free(maze);
}

static void test_step_limit_stops_run(void **) {
    struct ms_maze *maze = parse_maze(TUTORIAL_MAZE);
    for (size_t i = 0; ms_solver_at(i); i++) {
        struct ms_trial *trial;
        struct ms_result result;
        if (ms_solver_at(i)->plan) continue;
        assert_ok(ms_trial_open(maze, &(struct ms_algo){ms_solver_at(i)},
                                &(struct ms_solve_options){.max_steps = 5, .runs = 2}, &trial,
                                &error));
        while (ms_trial_run(trial, &result, &error) == MS_OK) {
            assert_int_equal(result.verdict, MS_GAVE_UP);
            assert_int_equal(result.counts.steps, 5);
        }
        ms_trial_close(trial);
    }
    ms_maze_free(maze);
}

/* The expected counts were computed by hand. */
static const struct count_case {
    const char *name, *maze, *algo;
    struct ms_counts counts; /* length, steps, backtracks, visited, turns, stored, shortest */
} count_cases[] = {
    {"backtrack stores a frame for each cell",
     TUTORIAL_MAZE,
     "backtrack",
     {8, 12, 2, 11, 5, 9, -1}},
    {"junction stores the start and each junction",
     TUTORIAL_MAZE,
     "junction",
     {8, 12, 2, 11, 5, 2, -1}},
    {"an order avoids the dead end", TUTORIAL_MAZE, "stack:dulr", {8, 8, 0, 9, 3, 2, -1}},
    {"toward avoids the dead end", TUTORIAL_MAZE, "stack:toward", {8, 8, 0, 9, 3, 2, -1}},
    {"a planner walks only its route", TUTORIAL_MAZE, "bfs", {8, 8, 0, 11, 3, 2, 8}},
    {"a start with two exits is a choice", "..S.E", "stack", {2, 6, 2, 5, 2, 1, -1}},
    {"the start is the goal", "0", "stack", {0, 0, 0, 1, 0, 0, -1}},
    {"no route", "S.#E", "junction", {-1, 2, 1, 2, 2, 1, -1}},
    {"a wall is never a goal", "0 0 1", "stack", {-1, 0, 0, -1, 0, -1, -1}},
};

static void test_reports_expected_counts(void **row) {
    const struct count_case *test_case = *row;
    struct ms_maze *maze = parse_maze(test_case->maze);
    struct ms_counts counts = solve_for_counts(maze, test_case->algo);
    assert_memory_equal(&counts, &test_case->counts, offsetof(struct ms_counts, total));
    assert_int_equal(counts.total, counts.steps);
    ms_maze_free(maze);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_depth_first_solvers_make_same_moves),
        cmocka_unit_test(test_every_solver_agrees_with_bfs),
        cmocka_unit_test(test_route_of_a_million_cells),
        cmocka_unit_test(test_step_limit_stops_run),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr) +
               run_table_tests(count_cases, test_reports_expected_counts) !=
           0;
}
