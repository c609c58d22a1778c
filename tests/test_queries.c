/* Tests diagonal routes against a reference Dijkstra search, and repeated queries on one trial. */
#include "support/support.h"
#include <math.h>

static bool is_open(const struct ms_maze *maze, int row, int col) {
    return ms_maze_is_open(maze, (struct ms_pos){row, col});
}

static bool can_move(const struct ms_maze *maze, struct ms_pos position, int row_delta,
                     int col_delta, bool cuts_corners) {
    return is_open(maze, position.row + row_delta, position.col + col_delta) &&
           (cuts_corners || (is_open(maze, position.row + row_delta, position.col) &&
                             is_open(maze, position.row, position.col + col_delta)));
}

/* Returns the cost of a shortest route with diagonal moves, or infinity if there is no route. */
static double compute_min_cost(const struct ms_maze *maze, bool cuts_corners) {
    const int cols = ms_maze_get_col_count(maze);
    const size_t cells = (size_t)ms_maze_get_row_count(maze) * (size_t)cols;
    const struct ms_pos start = ms_maze_get_start(maze);
    double *costs = calloc(cells, sizeof *costs); /* the cost plus 1, or 0 if unreached */
    double min_cost = INFINITY;
    int *frontier = calloc(8 * cells + 1, sizeof *frontier);
    size_t count = ms_maze_is_open(maze, start);
    costs[ *frontier = start.row * cols + start.col] = 1;
    while (count && isinf(min_cost)) {
        size_t best = 0;
        for (size_t i = 1; i < count; i++)
            if (costs[frontier[i]] < costs[frontier[best]]) best = i;
        const int cell = frontier[best];
        const struct ms_pos position = {cell / cols, cell % cols};
        frontier[best] = frontier[--count];
        if (ms_maze_is_goal(maze, position)) min_cost = costs[cell] - 1;
        for (int move = 0; move < 9; move++) {
            const int row_delta = move / 3 - 1, col_delta = move % 3 - 1,
                      next = cell + row_delta * cols + col_delta;
            const double cost = costs[cell] + hypot(row_delta, col_delta);
            if (!can_move(maze, position, row_delta, col_delta, cuts_corners) ||
                (costs[next] > 0 && costs[next] <= cost))
                continue;
            if (costs[next] == 0) frontier[count++] = next;
            costs[next] = cost;
        }
    }
    free(costs);
    free(frontier);
    return min_cost;
}

static void check_diagonal_route(const struct ms_maze *maze, const struct ms_result *result,
                                 double expected_cost, bool cuts_corners) {
    assert_int_equal(result->verdict, isinf(expected_cost) ? MS_UNSOLVABLE : MS_SOLVED);
    if (isinf(expected_cost)) return;
    struct ms_pos position = ms_maze_get_start(maze);
    double cost = 0;
    int64_t steps = 0;
    for (const char *move = result->moves; *move; move++, steps++) {
        int row_delta = (*move == 'D') - (*move == 'U'),
            col_delta = (*move == 'R') - (*move == 'L');
        if (!row_delta && !col_delta) {
            assert_true(strchr("ud", move[0]) && move[1] && strchr("lr", move[1]));
            row_delta = *move++ == 'd' ? 1 : -1;
            col_delta = *move == 'r' ? 1 : -1;
        }
        assert_true(can_move(maze, position, row_delta, col_delta, cuts_corners));
        position = (struct ms_pos){position.row + row_delta, position.col + col_delta};
        cost += hypot(row_delta, col_delta);
    }
    assert_true(ms_maze_is_goal(maze, position));
    assert_int_equal(result->counts.steps, steps);
    assert_true(fabs(cost - expected_cost) < 1e-9 &&
                fabs(ms_cost(&result->counts) - expected_cost) < 1e-9);
}

static struct ms_trial *open_trial(const struct ms_maze *maze, const char *name,
                                   struct ms_solve_options options) {
    struct ms_algo algo;
    struct ms_trial *trial;
    assert_ok(ms_algo_parse(name, &algo, &error));
    assert_ok(ms_trial_open(maze, &algo, &options, &trial, &error));
    return trial;
}

/* Runs `trial`. Unless `index` is 0, it first sets the endpoints to those of `maze`. */
static struct ms_result run_query(struct ms_trial *trial, const struct ms_maze *maze,
                                  uint64_t index) {
    struct ms_result result;
    size_t count;
    const struct ms_pos *goals = ms_maze_get_goals(maze, &count);
    if (index) assert_ok(ms_trial_aim(trial, ms_maze_get_start(maze), *goals, index, &error));
    assert_ok(ms_trial_run(trial, &result, &error));
    return result;
}

static void check_diagonal_routes_are_shortest(bool cuts_corners) {
    const struct ms_solve_options options = {.diagonal = true, .cuts_corners = cuts_corners};
    struct ms_random random = {8};
    for (uint64_t iteration = 1; iteration <= 400; iteration++) {
        const int32_t max_size = iteration % 10 ? 20 : 140,
                      rows = draw_random_int(&random, 1, max_size),
                      cols = draw_random_int(&random, 1, max_size);
        struct ms_maze *maze =
            iteration % 7
                ? make_random_maze(&random, rows, cols, MS_WALLS_TILES,
                                   draw_random_int(&random, cuts_corners ? 35 : 60, 100) / 100.0)
                : generate_maze(iteration % 2 ? "braid" : "rooms", rows + 12, cols + 12, iteration);
        randomize_endpoints(maze, &random, 3);
        struct ms_trial *trials[] = {open_trial(maze, "shortest", options),
                                     open_trial(maze, "astar", options)};
        for (uint64_t query = 0; query < 12; query++) {
            if (query) randomize_endpoints(maze, &random, 1);
            const double expected_cost = compute_min_cost(maze, cuts_corners);
            for (size_t i = 0; i < MS_COUNT(trials); i++) {
                struct ms_result result = run_query(trials[i], maze, query);
                check_diagonal_route(maze, &result, expected_cost, cuts_corners);
                ms_result_free(&result);
            }
        }
        ms_trial_close(trials[0]);
        ms_trial_close(trials[1]);
        ms_maze_free(maze);
    }
}

static void test_diagonal_routes_are_shortest(void **) {
    check_diagonal_routes_are_shortest(false);
}

static void test_corner_cutting_routes_are_shortest(void **) {
    check_diagonal_routes_are_shortest(true);
}

static void test_queries_are_independent(void **) {
    struct ms_random random = {9};
    for (size_t iteration = 0; ms_solver_at(iteration / 4); iteration++) {
        const char *name = ms_solver_at(iteration / 4)->name;
        struct ms_maze *maze =
            make_random_maze(&random, 23, 70, iteration % 2 ? MS_WALLS_THIN : MS_WALLS_TILES, 0.65);
        struct ms_trial *reused =
            open_trial(maze, name, (struct ms_solve_options){.max_steps = 9999});
        for (uint64_t query = 1; query <= 30; query++) {
            randomize_endpoints(maze, &random, 1);
            struct ms_trial *fresh = open_trial(
                maze, name, (struct ms_solve_options){.index = query, .max_steps = 9999});
            struct ms_result actual = run_query(reused, maze, query),
                             expected = run_query(fresh, maze, 0);
            assert_memory_equal(&actual.counts, &expected.counts, sizeof actual.counts);
            assert_string_equal(actual.moves ? actual.moves : "-",
                                expected.moves ? expected.moves : "-");
            ms_result_free(&actual);
            ms_result_free(&expected);
            ms_trial_close(fresh);
        }
        assert_int_equal(
            ms_trial_aim(reused, (struct ms_pos){23, 0}, (struct ms_pos){0, 0}, 1, &error),
            MS_BAD_INPUT);
        ms_trial_close(reused);
        ms_maze_free(maze);
    }
}

/* Nearby endpoints are searched in a window first, and the shortest route often leaves that window.
 */
static void test_nearby_endpoints_in_large_maze(void **) {
    struct ms_random random = {10};
    for (uint64_t iteration = 0; iteration < 6; iteration++) {
        struct ms_maze *maze =
            iteration < 4 ? make_random_maze(&random, 420, 431,
                                             iteration % 2 ? MS_WALLS_THIN : MS_WALLS_TILES,
                                             iteration % 2 ? 0.53 : 0.63)
                          : generate_maze("braid", 421, 431, iteration);
        for (int query = 0; query < 150; query++) {
            const struct ms_pos start = draw_random_cell(maze, &random);
            const struct ms_pos goal = {
                start.row + (start.row < 9 ? 1 : -1) * draw_random_int(&random, 0, 9),
                start.col + (start.col > 400 ? -1 : 1) * draw_random_int(&random, 0, 9)};
            assert_ok(ms_maze_set_start(maze, start, &error));
            assert_ok(ms_maze_set_goals(maze, &goal, 1, &error));
            assert_int_equal(solve_for_counts(maze, "shortest").length,
                             solve_for_counts(maze, "bfs").length);
        }
        ms_maze_free(maze);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_diagonal_routes_are_shortest),
        cmocka_unit_test(test_corner_cutting_routes_are_shortest),
        cmocka_unit_test(test_queries_are_independent),
        cmocka_unit_test(test_nearby_endpoints_in_large_maze),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
