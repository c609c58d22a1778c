/* Tests a user-defined planner that uses only the public headers. */
#include "support/support.h"

static const struct route_case {
    const char *name, *moves;
    enum ms_verdict verdict;
    const char *expected; /* the route, or a substring of the reason */
} route_cases[] = {
    {"a route", "RRDD", MS_SOLVED, "RRDD"},
    {"a route with a loop", "RRDDLLUURRDD", MS_SOLVED, "RRDD"},
    {"no route", nullptr, MS_UNSOLVABLE, ""},
    {"through a wall", "RDDR", MS_GAVE_UP, "wall"},
    {"out of the maze", "U", MS_GAVE_UP, "wall"},
    {"stops before the goal", "RR", MS_GAVE_UP, "goal"},
    {"invalid letters", "EESS", MS_GAVE_UP, "letter"},
};

static const struct route_case *current_case;

static enum ms_status submit_test_route(struct ms_plan *plan) {
    ms_plan_set_counts(plan, ms_maze_get_row_count(ms_plan_maze(plan)),
                       ++*(int *)ms_plan_get_memory(plan));
    return current_case->moves ? ms_plan_set_route(plan, current_case->moves) : MS_OK;
}

static void test_validates_route_and_reports_counts(void **row) {
    static const struct ms_solver solver = {
        .name = "own", .plan = submit_test_route, .memory_size = sizeof(int)};
    struct ms_maze *maze = parse_maze("S..\n.#.\n..E\n");
    struct ms_trial *trial;
    struct ms_result result;
    current_case = *row;
    assert_ok(ms_trial_open(maze, &(struct ms_algo){&solver}, nullptr, &trial, &error));
    assert_ok(ms_trial_run(trial, &result, &error));
    assert_int_equal(result.verdict, current_case->verdict);
    if (result.moves)
        assert_string_equal(result.moves, current_case->expected);
    else
        assert_non_null(strstr(result.reason, current_case->expected));
    assert_int_equal(result.counts.visited, 3);
    assert_int_equal(result.counts.stored, 1);
    assert_int_equal(result.counts.shortest, MS_NO_COUNT);
    ms_result_free(&result);
    ms_trial_close(trial);
    ms_maze_free(maze);
}

int main(void) {
    return run_table_tests(route_cases, test_validates_route_and_reports_counts);
}
