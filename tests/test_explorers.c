/* Tests the invariants of all explorers except the four depth-first explorers. */
#include "maze/route.h"
#include "solve/core/goal_tree.h"
#include "support/support.h"

static struct ms_maze *make_small_maze(struct ms_random *random, int iteration) {
    int32_t rows = draw_random_int(random, 2, 14), cols = draw_random_int(random, 2, 14);
    struct ms_maze *maze =
        make_random_maze(random, rows, cols, iteration % 2 ? MS_WALLS_THIN : MS_WALLS_TILES, 0.7);
    randomize_endpoints(maze, random, iteration % 5 ? 1 : 2);
    return maze;
}

static void test_flood_converges_to_shortest_route(void **) {
    constexpr unsigned RUN_COUNT = 40;
    struct ms_random random = {1};
    for (int iteration = 0; iteration < 300; iteration++) {
        struct ms_maze *maze = make_small_maze(&random, iteration);
        struct ms_result runs[RUN_COUNT];
        run_trial(maze, "flood", 1, RUN_COUNT, runs);
        assert_int_equal(runs[RUN_COUNT - 1].counts.steps,
                         MS_MAX(solve_for_counts(maze, "bfs").length, 0));
        for (size_t i = 0; i < RUN_COUNT; i++)
            ms_result_free(&runs[i]);
        ms_maze_free(maze);
    }
}

/* A reference implementation of `flood`, which searches the whole map before every step. */
static int64_t count_steps_with_full_replanning(const struct ms_maze *maze) {
    struct ms_random unused = {};
    struct ms_maze *map =
        make_random_maze(&unused, ms_maze_get_row_count(maze), ms_maze_get_col_count(maze),
                         ms_maze_get_wall_kind(maze), 1);
    size_t count;
    const struct ms_pos *goals = ms_maze_get_goals(maze, &count);
    assert_ok(ms_maze_set_goals(map, goals, count, &error));
    int64_t steps = 0;
    for (struct ms_pos position = ms_maze_get_start(maze); !ms_maze_is_goal(maze, position);
         steps++) {
        ms_sides exits = ms_maze_get_exits(maze, position);
        for (ms_sides walls = 15 & ~exits; walls; walls &= walls - 1) {
            ms_maze_set_side(map, position, ms_get_first_side(walls), false);
            ms_maze_set_open(map, ms_get_neighbor(position, ms_get_first_side(walls)), false);
        }
        int64_t best = INT64_MAX;
        struct ms_pos from = position;
        for (; exits; exits &= exits - 1) {
            struct ms_pos next = ms_get_neighbor(from, ms_get_first_side(exits));
            assert_ok(ms_maze_set_start(map, next, &error));
            int64_t rank = solve_for_counts(map, "bfs").length * 1000 +
                           ms_compute_squared_goal_distance(next, goals, count);
            if (rank < best) position = next;
            best = MS_MIN(best, rank);
        }
    }
    ms_maze_free(map);
    return steps;
}

static void test_incremental_replanning_matches_full_replanning(void **) {
    struct ms_random random = {2};
    for (int iteration = 0; iteration < 600; iteration++) {
        struct ms_maze *maze = make_small_maze(&random, iteration);
        if (solve_for_counts(maze, "bfs").length > 0)
            assert_int_equal(solve_for_counts(maze, "flood").steps,
                             count_steps_with_full_replanning(maze));
        ms_maze_free(maze);
    }
}

static void test_tremaux_traverses_passages_at_most_twice(void **) {
    struct ms_random random = {3};
    for (int iteration = 0; iteration < 1000; iteration++) {
        struct ms_maze *maze = make_small_maze(&random, iteration);
        struct ms_counts counts = solve_for_counts(maze, "tremaux:random");
        /* The explorer stores one record per passage. It traverses each passage on the route once,
         * and every other recorded passage twice. */
        if (counts.stored != MS_NO_COUNT)
            assert_int_equal(counts.steps, 2 * counts.stored - MS_MAX(counts.length, 0));
        ms_maze_free(maze);
    }
}

static void test_wall_follower_solves_perfect_mazes(void **) {
    struct ms_random random = {4};
    for (uint64_t index = 1; index <= 200; index++) {
        struct ms_maze *maze = generate_maze("kruskal", 15, 20, index);
        randomize_endpoints(maze, &random, 1);
        assert_int_equal(solve_for_counts(maze, index % 2 ? "wall:left" : "wall:right").length,
                         solve_for_counts(maze, "bfs").length);
        ms_maze_free(maze);
    }
    struct ms_maze *ring = parse_maze("S..#.\n.#.#.\n...#E\n");
    assert_int_equal(solve_for_counts(ring, "wall").steps, 8);
    ms_maze_free(ring);
}

/* The larger mazes do not fit in the potential field's window, so they test the replanner too. */
static void test_scout_terminates_and_never_regresses(void **) {
    constexpr unsigned RUN_COUNT = 4;
    struct ms_random random = {5};
    for (int iteration = 0; iteration < 600; iteration++) {
        const int32_t max_size = iteration % 6 < 2 ? 70 : 14,
                      rows = draw_random_int(&random, 1, max_size),
                      cols = draw_random_int(&random, 2, max_size);
        struct ms_maze *maze =
            make_random_maze(&random, rows, cols, iteration % 2 ? MS_WALLS_THIN : MS_WALLS_TILES,
                             iteration % 2 ? 0.56 : 0.66);
        randomize_endpoints(maze, &random, iteration % 5 ? 1 : 3);
        const bool has_route = solve_for_counts(maze, "bfs").length != MS_NO_COUNT;
        struct ms_result runs[RUN_COUNT];
        run_trial(maze, "scout", 1, RUN_COUNT, runs);
        for (size_t i = 0; i < RUN_COUNT; i++) {
            assert_int_equal(runs[i].verdict, has_route ? MS_SOLVED : MS_UNSOLVABLE);
            if (i && has_route) assert_true(runs[i].counts.steps <= runs[i - 1].counts.length);
            ms_result_free(&runs[i]);
        }
        ms_maze_free(maze);
    }
}

static void test_scout_takes_fewer_steps_than_flood(void **) {
    static const char *const classes[] = {"prim",       "dfs",  "kruskal", "wilson", "division",
                                          "sidewinder", "hunt", "loopy",   "braid",  "voids",
                                          "arena",      "hill", "caves",   "rooms",  "micromouse"};
    double first_run_ratio = 1, second_run_ratio = 1;
    for (size_t i = 0; i < MS_COUNT(classes); i++) {
        const int64_t size = i + 1 < MS_COUNT(classes) ? 31 : 33;
        double steps[2] = {}, flood_steps = 0, shortest = 0;
        for (uint64_t index = 10001; index <= 10150; index++) {
            struct ms_maze *maze = generate_maze(classes[i], size, size, index);
            struct ms_result runs[2];
            run_trial(maze, "scout", 1, 2, runs);
            for (size_t run = 0; run < 2; run++) {
                steps[run] += (double)runs[run].counts.steps;
                ms_result_free(&runs[run]);
            }
            flood_steps += (double)solve_for_counts(maze, "flood").steps;
            shortest += (double)solve_for_counts(maze, "shortest").length;
            ms_maze_free(maze);
        }
        first_run_ratio *= steps[0] / flood_steps / 0.90;
        second_run_ratio *= steps[1] / shortest / 1.06;
    }
    assert_true(first_run_ratio <= 1 && second_run_ratio <= 1);
}

/* Performs three runs, and returns the last result with its memory already freed. */
static struct ms_result run_to_last_result(const struct ms_maze *maze, const struct ms_algo *algo,
                                           struct ms_observer observer) {
    struct ms_trial *trial;
    struct ms_result result;
    assert_ok(ms_trial_open(maze, algo, &(struct ms_solve_options){.runs = 3, .observer = observer},
                            &trial, &error));
    while (ms_trial_run(trial, &result, &error) == MS_OK)
        ms_result_free(&result);
    ms_trial_close(trial);
    return result;
}

static void append_move(void *context, const struct ms_event *event) {
    append_text(context, "%s", event->move);
}

/* Returns every step of the three runs of `scout`, as route letters. The caller frees them. */
static char *record_scout_steps(const struct ms_maze *maze) {
    struct text_buffer steps = {};
    struct ms_algo algo;
    assert_ok(ms_algo_parse("scout", &algo, &error));
    run_to_last_result(maze, &algo, (struct ms_observer){append_move, &steps});
    return steps.text;
}

/* The potential field uses floating-point SIMD kernels. The 91x91 mazes do not fit in its window.
 */
static void test_scout_steps_are_independent_of_instruction_set(void **) {
    static const char *const classes[] = {"prim", "dfs", "loopy", "caves", "rooms"};
    for (uint64_t index = 1; index <= 40; index++) {
        const int64_t size = index % 4 ? 31 : 91;
        struct ms_maze *maze = generate_maze(classes[index % MS_COUNT(classes)], size, size, index);
        char *expected = record_scout_steps(maze);
        assert_true(*expected);
        /* The loop ends at level 0, which restores the default. */
        size_t level = 0;
        while (ms_get_simd_level_name(level))
            level++;
        while (level--) {
            assert_ok(ms_set_simd_level(ms_get_simd_level_name(level), &error));
            char *actual = record_scout_steps(maze);
            assert_string_equal(actual, expected);
            free(actual);
        }
        free(expected);
        ms_maze_free(maze);
    }
}

/* An observer that converts an explorer's steps to mms commands. */
struct command_recorder {
    struct text_buffer commands;
    enum ms_direction heading;
};

static void append_commands(void *context, const struct ms_event *event) {
    struct command_recorder *recorder = context;
    if (event->kind == MS_EVENT_START && event->run > 1)
        append_text(&recorder->commands, "ackReset ");
    if (event->kind == MS_EVENT_START) recorder->heading = MS_UP;
    if (event->kind != MS_EVENT_ADVANCE && event->kind != MS_EVENT_BACKTRACK) return;
    const enum ms_direction direction = ms_letter_to_direction(*event->move);
    append_text(&recorder->commands, "%smoveForward ",
                direction == recorder->heading                    ? ""
                : direction == ms_rotate_left(recorder->heading)  ? "turnLeft "
                : direction == ms_rotate_right(recorder->heading) ? "turnRight "
                                                                  : "turnLeft turnLeft ");
    recorder->heading = direction;
}

static void test_explorer_score_matches_equivalent_program(void **) {
    struct ms_random random = {6};
    for (uint64_t index = 1; index <= 40; index++) {
        struct ms_maze *maze = generate_maze("loopy", 9, 9, index);
        struct command_recorder recorder = {};
        struct ms_algo algo;
        struct ms_solver *program;
        randomize_endpoints(maze, &random, 1);
        assert_ok(ms_algo_parse(index % 2 ? "stack:random" : "scout", &algo, &error));
        append_text(&recorder.commands, "for c in ");
        const struct ms_result expected =
            run_to_last_result(maze, &algo, (struct ms_observer){append_commands, &recorder});
        append_text(&recorder.commands, "; do echo $c; read reply; done");
        assert_ok(ms_program_create(recorder.commands.text, 0, &program, &error));
        if (expected.counts.length > 0) {
            const struct ms_result actual =
                run_to_last_result(maze, &(struct ms_algo){program}, (struct ms_observer){});
            assert_true(actual.score == expected.score &&
                        actual.counts.total == expected.counts.total);
        }
        ms_program_free(program);
        free(recorder.commands.text);
        ms_maze_free(maze);
    }
}

static void test_goal_tree_finds_nearest_goal(void **) {
    struct ms_random random = {3};
    struct ms_pos goals[300];
    for (size_t count = 1; count <= MS_COUNT(goals); count++) {
        goals[count - 1] =
            (struct ms_pos){draw_random_int(&random, 0, 60), draw_random_int(&random, 0, 200)};
        struct ms_goal_tree tree;
        assert_true(ms_goal_tree_init(&tree, goals, count));
        for (int i = 0; i < 20; i++) {
            const struct ms_pos position = {draw_random_int(&random, 0, 100),
                                            draw_random_int(&random, 0, 250)};
            const int64_t nearest = ms_compute_squared_goal_distance(position, goals, count);
            assert_int_equal(ms_goal_tree_find_distance(&tree, position, INT64_MAX), nearest);
            assert_int_equal(ms_goal_tree_find_distance(&tree, position, 50), MS_MIN(nearest, 50));
        }
        ms_goal_tree_free(&tree);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_flood_converges_to_shortest_route),
        cmocka_unit_test(test_incremental_replanning_matches_full_replanning),
        cmocka_unit_test(test_tremaux_traverses_passages_at_most_twice),
        cmocka_unit_test(test_wall_follower_solves_perfect_mazes),
        cmocka_unit_test(test_scout_terminates_and_never_regresses),
        cmocka_unit_test(test_scout_takes_fewer_steps_than_flood),
        cmocka_unit_test(test_scout_steps_are_independent_of_instruction_set),
        cmocka_unit_test(test_goal_tree_finds_nearest_goal),
        cmocka_unit_test(test_explorer_score_matches_equivalent_program),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
