/* The `shortest` solver must find the same length as `bfs`, and the same route at every SIMD level
 * and thread count. */
#include "support/support.h"

static void check_against_bfs(const struct ms_maze *maze) {
    struct ms_result expected, actual;
    ms_set_max_threads(1);
    run_trial(maze, "shortest", 1, 1, &expected);
    assert_int_equal(expected.counts.length, solve_for_counts(maze, "bfs").length);
    for (size_t simd_level = 0; ms_get_simd_level_name(simd_level); simd_level++) {
        assert_ok(ms_set_simd_level(ms_get_simd_level_name(simd_level), &error));
        ms_set_max_threads(2 + (unsigned)simd_level);
        assert_ok(ms_solve(maze, "shortest", &actual, &error));
        assert_int_equal(expected.verdict, actual.verdict);
        assert_true(!expected.moves || strcmp(expected.moves, actual.moves) == 0);
        ms_result_free(&actual);
    }
    ms_result_free(&expected);
}

static void check_random_endpoints_and_free(struct ms_maze *maze, struct ms_random *random,
                                            int query_count) {
    check_against_bfs(maze);
    for (int i = 0; i < query_count; i++) {
        randomize_endpoints(maze, random, i % 3 == 2 ? (size_t)draw_random_int(random, 2, 5) : 1);
        check_against_bfs(maze);
    }
    ms_maze_free(maze);
}

static void test_sizes_at_board_and_word_boundaries(void **) {
    static const int32_t sizes[] = {1,  2,  3,  7,  8,  9,   15,  16,  17,  18,  31, 32,
                                    33, 63, 64, 65, 66, 127, 128, 129, 255, 256, 257};
    struct ms_random random = {1};
    for (size_t i = 0; i < MS_COUNT(sizes) * MS_COUNT(sizes); i++) {
        int32_t rows = sizes[i / MS_COUNT(sizes)], cols = sizes[i % MS_COUNT(sizes)];
        if (rows * cols > 5000) continue;
        check_random_endpoints_and_free(make_random_maze(&random, rows, cols, MS_WALLS_TILES,
                                                         draw_random_int(&random, 55, 100) / 100.0),
                                        &random, 6);
        check_random_endpoints_and_free(make_random_maze(&random, rows, cols, MS_WALLS_THIN,
                                                         draw_random_int(&random, 45, 90) / 100.0),
                                        &random, 6);
    }
}

/* Frees `maze`, and returns a copy without its first `top` rows and `left` columns. This changes
 * the parity of the lattice origin. */
static struct ms_maze *crop_top_left(struct ms_maze *maze, int32_t top, int32_t left) {
    struct ms_maze *copy;
    assert_ok(ms_maze_create(ms_maze_get_row_count(maze) - top, ms_maze_get_col_count(maze) - left,
                             MS_WALLS_TILES, &copy, &error));
    for (struct ms_pos position = {0, 0}; position.row < ms_maze_get_row_count(copy);
         position.row++)
        for (position.col = 0; position.col < ms_maze_get_col_count(copy); position.col++)
            ms_maze_set_open(
                copy, position,
                ms_maze_is_open(maze, (struct ms_pos){position.row + top, position.col + left}));
    ms_maze_free(maze);
    return copy;
}

static void test_every_maze_class(void **) {
    struct ms_random random = {2};
    for (size_t i = 0; ms_class_at(i); i++) {
        for (int32_t iteration = 0; iteration < 12; iteration++) {
            bool has_fixed_size = ms_recipe_for(ms_class_at(i)).rows == 33;
            int32_t rows = has_fixed_size ? 33 : draw_random_int(&random, 8, 80),
                    cols = has_fixed_size ? 65 : draw_random_int(&random, 8, 140);
            struct ms_maze *maze =
                generate_maze(ms_class_at(i)->name, rows, cols, (uint64_t)iteration);
            check_random_endpoints_and_free(
                has_fixed_size ? maze : crop_top_left(maze, iteration & 1, iteration >> 1 & 1),
                &random, 6);
        }
    }
}

static void test_large_mazes_with_threads(void **) {
    static const struct {
        const char *name;
        int32_t rows, cols;
    } cases[] = {{"dfs", 1501, 1501},   {"kruskal", 800, 800}, {"braid", 1101, 1101},
                 {"braid", 600, 560},   {"scatter", 600, 700}, {"rooms", 700, 700},
                 {"caves", 600, 600},   {"loopy", 101, 4001},  {"voids", 701, 701},
                 {"blank", 1500, 1500}, {"hill", 600, 600}};
    struct ms_random random = {3};
    for (size_t i = 0; i < MS_COUNT(cases); i++)
        check_random_endpoints_and_free(
            generate_maze(cases[i].name, cases[i].rows, cases[i].cols, 1), &random, 3);
}

/* Toggling a few tiles creates long corridors, cycles without a junction, and unreachable
 * endpoints. */
static void test_long_corridors_with_few_cycles(void **) {
    struct ms_random random = {4};
    for (uint64_t iteration = 0; iteration < 600; iteration++) {
        struct ms_maze *maze = generate_maze(
            (const char *[]){"dfs", "serpentine", "spiral"}[iteration % 3],
            draw_random_int(&random, 9, 90), draw_random_int(&random, 9, 90), iteration);
        for (int32_t changes = draw_random_int(&random, 1, 12); changes > 0; changes--) {
            struct ms_pos position = draw_random_cell(maze, &random);
            if (iteration % 2 || (position.row + position.col) % 2)
                ms_maze_set_open(maze, position, !ms_maze_is_open(maze, position));
        }
        check_random_endpoints_and_free(maze, &random, 5);
    }
}

static void test_dividing_wall_with_at_most_one_gap(void **) {
    struct ms_maze *maze = generate_maze("braid", 1101, 1101, 1);
    for (int32_t col = 0; col < 1101; col++)
        ms_maze_set_open(maze, (struct ms_pos){550, col}, false);
    check_against_bfs(maze);
    for (int32_t col = 1; col < 1101; col += 274) {
        ms_maze_set_open(maze, (struct ms_pos){550, col}, true);
        check_against_bfs(maze);
        ms_maze_set_open(maze, (struct ms_pos){550, col}, false);
    }
    ms_maze_free(maze);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_sizes_at_board_and_word_boundaries),
        cmocka_unit_test(test_every_maze_class),
        cmocka_unit_test(test_long_corridors_with_few_cycles),
        cmocka_unit_test(test_large_mazes_with_threads),
        cmocka_unit_test(test_dividing_wall_with_at_most_one_gap),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
