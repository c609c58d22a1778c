/* Tests the structure and the statistics of generated mazes. */
#include "support/support.h"
#include <math.h>

struct graph_stats {
    int64_t cell_count, passage_count, dead_end_count;
    int64_t reachable_count; /* cells reachable from the start */
    int64_t block_count;     /* open 2x2 blocks */
};

static struct graph_stats compute_graph_stats(const struct ms_maze *maze) {
    const int32_t cols = ms_maze_get_col_count(maze), count = ms_maze_get_row_count(maze) * cols;
    struct ms_pos *queue = calloc((size_t)count + 1, sizeof *queue);
    bool *visited = calloc((size_t)count, 1);
    struct graph_stats stats = {.reachable_count = 1};
    for (int32_t i = 0; i < count; i++) {
        struct ms_pos pos = {i / cols, i % cols};
        ms_sides exits = ms_maze_get_exits(maze, pos),
                 forward_exits =
                     exits & (ms_direction_to_mask(MS_DOWN) | ms_direction_to_mask(MS_RIGHT));
        stats.cell_count += ms_maze_is_open(maze, pos);
        stats.passage_count += ms_count_sides(forward_exits);
        stats.dead_end_count += ms_count_sides(exits) == 1;
        stats.block_count += ms_count_sides(forward_exits) == 2 &&
                             ms_maze_is_open(maze, (struct ms_pos){pos.row + 1, pos.col + 1});
    }
    queue[0] = ms_maze_get_start(maze);
    visited[queue->row * cols + queue->col] = true;
    for (int64_t head = 0; head < stats.reachable_count; head++) {
        for (ms_sides exits = ms_maze_get_exits(maze, queue[head]); exits; exits &= exits - 1) {
            struct ms_pos next = ms_get_neighbor(queue[head], ms_get_first_side(exits));
            if (!visited[next.row * cols + next.col]) queue[stats.reachable_count++] = next;
            visited[next.row * cols + next.col] = true;
        }
    }
    free(queue);
    free(visited);
    return stats;
}

static const int32_t sizes[] = {3, 4, 5, 6, 7, 8, 13, 17, 18, 33, 63, 64, 65, 66, 129};

static void assert_size_and_outer_wall(const struct ms_maze *maze, int32_t rows, int32_t cols) {
    if (ms_maze_get_wall_kind(maze) == MS_WALLS_THIN) return;
    assert_int_equal(ms_maze_get_row_count(maze), rows);
    assert_int_equal(ms_maze_get_col_count(maze), cols);
    for (int32_t i = 0; i < rows * cols; i++)
        if (i < cols || i / cols == rows - 1 || (i + 1) % cols < 2)
            assert_false(ms_maze_is_open(maze, (struct ms_pos){i / cols, i % cols}));
}

static void test_classes_are_valid_at_all_sizes(void **) {
    for (size_t class_index = 0; ms_class_at(class_index); class_index++) {
        const char *name = ms_class_at(class_index)->name;
        bool is_perfect = strstr(
            "prim dfs kruskal wilson eller division sidewinder hunt serpentine spiral", name);
        size_t generated_count = 0;
        for (size_t i = 0; i < MS_COUNT(sizes) * MS_COUNT(sizes); i++) {
            struct ms_recipe recipe =
                make_recipe(name, sizes[i / MS_COUNT(sizes)], sizes[i % MS_COUNT(sizes)]);
            struct ms_maze *maze;
            if (ms_recipe_validate(&recipe, &error) != MS_OK) continue;
            assert_ok(ms_generate(&recipe, i, &maze, &error));
            struct graph_stats stats = compute_graph_stats(maze);
            assert_size_and_outer_wall(maze, (int32_t)recipe.rows, (int32_t)recipe.cols);
            assert_true(ms_maze_is_open(maze, ms_maze_get_start(maze)));
            if (strcmp(name, "scatter") != 0)
                assert_int_equal(stats.reachable_count, stats.cell_count);
            if (is_perfect) assert_int_equal(stats.passage_count, stats.cell_count - 1);
            if (strcmp(name, "braid") == 0 && recipe.rows > 4 && recipe.cols > 4)
                assert_int_equal(stats.dead_end_count, 0);
            if (strstr("serpentine spiral", name))
                assert_int_equal(solve_for_counts(maze, "bfs").length, stats.cell_count - 1);
            ms_maze_free(maze);
            generated_count++;
        }
        assert_true(generated_count >= 25);
    }
}

/* The chi-squared statistic of the class `name` against the uniform distribution over the 192
 * spanning trees of a 3x3 grid. */
static double compute_chi_squared(const char *name) {
    constexpr uint64_t TREE_COUNT = 192;
    constexpr uint64_t SAMPLES_PER_TREE = 100;
    int *counts = calloc(1 << 12, sizeof *counts);
    for (uint64_t index = 1; index <= TREE_COUNT * SAMPLES_PER_TREE; index++) {
        struct ms_maze *maze = generate_maze(name, 7, 7, index);
        unsigned walls = 0;
        for (int32_t i = 1; i < 25; i += 2)
            walls = walls << 1 | ms_maze_is_open(maze, (struct ms_pos){1 + i / 5, 1 + i % 5});
        counts[walls]++;
        ms_maze_free(maze);
    }
    double sum = 0;
    for (size_t i = 0; i < 1 << 12; i++)
        sum += (double)counts[i] * counts[i] / SAMPLES_PER_TREE;
    free(counts);
    return sum - TREE_COUNT * SAMPLES_PER_TREE;
}

static void test_wilson_is_uniform(void **) {
    /* With 191 degrees of freedom, a uniform sample exceeds 260 with p < 0.001. */
    assert_true(compute_chi_squared("wilson") < 260);
    assert_true(compute_chi_squared("kruskal") > 260);
}

static void test_prim_and_loopy_match_documented_statistics(void **) {
    constexpr int MAZE_COUNT = 500;
    double walls[2] = {}, loops = 0, two_exits = 0;
    for (uint64_t index = 1; index <= MAZE_COUNT; index++) {
        struct ms_maze *prim = generate_maze("prim", 31, 31, index),
                       *loopy = generate_maze("loopy", 31, 31, index);
        struct graph_stats stats = compute_graph_stats(loopy);
        assert_int_equal(stats.block_count, 0);
        walls[0] += (1 - (double)compute_graph_stats(prim).cell_count / 961) / MAZE_COUNT;
        walls[1] += (1 - (double)stats.cell_count / 961) / MAZE_COUNT;
        loops += (double)(stats.passage_count - stats.cell_count + 1) / MAZE_COUNT;
        two_exits += (ms_count_sides(ms_maze_get_exits(prim, ms_maze_get_start(prim))) == 2) /
                     (double)MAZE_COUNT;
        ms_maze_free(prim);
        ms_maze_free(loopy);
    }
    assert_true(fabs(walls[0] - 0.533) < 0.001 && fabs(walls[1] - 0.426) < 0.003);
    assert_true(fabs(loops - 103) < 2 && fabs(two_exits - 0.25) < 0.07);
}

static void test_only_wall_followers_miss_isolated_goals(void **) {
    for (uint64_t index = 1; index <= 100; index++) {
        struct ms_maze *maze = index % 2 ? generate_maze("arena", 7 + (int64_t)index / 2, 31, index)
                                         : generate_maze("micromouse", 33, 33, index);
        if (index % 2 == 0)
            assert_int_equal(ms_maze_get_exits(maze, (struct ms_pos){15, 0}),
                             ms_direction_to_mask(MS_UP));
        assert_int_equal(solve_for_counts(maze, "wall:left").length, MS_NO_COUNT);
        assert_int_equal(solve_for_counts(maze, "wall:right").length, MS_NO_COUNT);
        for (size_t i = 0; ms_solver_at(i); i++)
            if (!ms_solver_at(i)->may_give_up)
                assert_true(solve_for_counts(maze, ms_solver_at(i)->name).length > 0);
        ms_maze_free(maze);
    }
}

static void test_common_options_keep_mazes_solvable(void **) {
    for (uint64_t index = 0; index < 400; index++) {
        const char *name = ms_class_at(index % 20)->name;
        struct ms_recipe recipe = make_recipe(name, 21, 33);
        struct ms_maze *maze;
        recipe.loops = index % 3 ? 0 : 0.2;
        recipe.voids = (int64_t)(index % 7 / 3);
        recipe.start = (struct ms_endpoint_spec){index / 20 % 4, {2, -3}};
        recipe.goal = (struct ms_endpoint_spec){index / 80 % 4, {2, -3}};
        assert_ok(ms_generate(&recipe, index, &maze, &error));
        if (strcmp(name, "scatter") != 0 && strcmp(name, "micromouse") != 0)
            assert_true(solve_for_counts(maze, "bfs").length > 0);
        ms_maze_free(maze);
    }
}

static void test_contest_mazes_follow_micromouse_rules(void **) {
    constexpr int MAZE_COUNT = 500;
    int64_t length = 0, loops = 0;
    for (uint64_t index = 1; index <= MAZE_COUNT; index++) {
        struct ms_maze *maze = generate_maze("contest", 33, 33, index);
        struct ms_maze_stats maze_stats;
        assert_ok(ms_compute_maze_stats(maze, &maze_stats, &error));
        assert_int_equal(maze_stats.regions, 1);
        assert_int_equal(ms_maze_get_exits(maze, (struct ms_pos){15, 0}),
                         ms_direction_to_mask(MS_UP));
        unsigned room_exits = 0;
        for (int32_t i = 0; i < 4; i++)
            room_exits +=
                ms_count_sides(ms_maze_get_exits(maze, (struct ms_pos){7 + i / 2, 7 + i % 2}));
        assert_int_equal(room_exits, 8 + 1);
        length += maze_stats.shortest;
        loops += maze_stats.loops;
        ms_maze_free(maze);
    }
    assert_in_range(length / MAZE_COUNT, 56, 62);
    assert_in_range(loops / MAZE_COUNT, 16, 19);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_contest_mazes_follow_micromouse_rules),
        cmocka_unit_test(test_classes_are_valid_at_all_sizes),
        cmocka_unit_test(test_wilson_is_uniform),
        cmocka_unit_test(test_prim_and_loopy_match_documented_statistics),
        cmocka_unit_test(test_only_wall_followers_miss_isolated_goals),
        cmocka_unit_test(test_common_options_keep_mazes_solvable),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
