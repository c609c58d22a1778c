/* Tests generated mazes with thin walls, with gaps, and with endpoints that are kept on cells. */
#include "maze/gaps.h"
#include "support/support.h"

static const struct ms_pos cell_sizes[] = {{1, 1}, {1, 2}, {5, 1},  {2, 2},  {3, 4},
                                           {6, 6}, {7, 9}, {8, 32}, {12, 33}};

static bool is_listed(const char *names, const struct ms_class_info *maze_class) {
    return strstr(names, maze_class->name);
}

static struct ms_pos get_goal(const struct ms_maze *maze) {
    size_t count;
    return *ms_maze_get_goals(maze, &count);
}

static struct ms_recipe make_cell_recipe(const char *class_name, struct ms_pos size) {
    struct ms_recipe recipe = make_recipe(class_name, 2 * size.row + 1, 2 * size.col + 1);
    recipe.has_thin_walls = true;
    return recipe;
}

static struct ms_maze *generate_from_recipe(struct ms_recipe recipe, uint64_t index) {
    struct ms_maze *maze;
    assert_ok(ms_generate(&recipe, index, &maze, &error));
    return maze;
}

static void assert_same_walls(const struct ms_maze *thin, const struct ms_maze *tiles) {
    for (struct ms_pos cell = {}; cell.row < ms_maze_get_row_count(thin); cell.row++)
        for (cell.col = 0; cell.col < ms_maze_get_col_count(thin); cell.col++)
            assert_int_equal(
                ms_maze_get_exits(thin, cell),
                ms_maze_get_exits(tiles, (struct ms_pos){2 * cell.row + 1, 2 * cell.col + 1}));
}

static void test_cells_have_the_walls_of_the_tile_maze(void **) {
    for (size_t class_index = 0; ms_class_at(class_index); class_index++) {
        const struct ms_class_info *maze_class = ms_class_at(class_index);
        size_t generated_count = 0;
        for (size_t i = 0; i < 10 * MS_COUNT(cell_sizes); i++) {
            const struct ms_pos size = cell_sizes[i % MS_COUNT(cell_sizes)];
            struct ms_recipe recipe = make_cell_recipe(maze_class->name, size);
            recipe.loops = i % 5 ? 0 : 0.3;
            if (ms_recipe_validate(&recipe, &error) != MS_OK) continue;
            struct ms_maze *thin = generate_from_recipe(recipe, i);
            recipe.has_thin_walls = false;
            struct ms_maze *tiles = generate_from_recipe(recipe, i);
            struct ms_maze_stats stats;
            assert_ok(ms_compute_maze_stats(thin, &stats, &error));
            assert_int_equal(ms_maze_get_wall_kind(thin), MS_WALLS_THIN);
            assert_int_equal(ms_maze_get_row_count(thin), size.row);
            assert_int_equal(ms_maze_get_col_count(thin), size.col);
            assert_int_equal(stats.regions, 1);
            assert_true(stats.shortest >= (size.row * size.col > 1));
            if (is_listed("micromouse contest", maze_class))
                assert_mazes_equal(thin, tiles);
            else
                assert_same_walls(thin, tiles);
            ms_maze_free(thin);
            ms_maze_free(tiles);
            generated_count++;
        }
        assert_int_equal(generated_count == 0, is_listed("scatter caves rooms", maze_class));
    }
}

/* Asserts that the outer wall is open at two positions, one at or beside each endpoint. */
static void assert_gaps_at_endpoints(const struct ms_maze *maze) {
    struct ms_maze view;
    MS_AUTO_BITMAP struct ms_bitmap storage = {};
    assert_true(ms_maze_make_gap_view(maze, &view, &storage));
    const struct ms_pos endpoints[] = {ms_maze_get_bitmap_pos(maze, maze->start),
                                       ms_maze_get_bitmap_pos(maze, get_goal(maze))};
    const int32_t rows = view.open.rows, cols = view.open.cols;
    unsigned gap_count = 0, matched_endpoints = 0;
    for (int32_t i = 0; i < rows * cols; i++) {
        const int32_t row = i / cols, col = i % cols;
        if ((row % (rows - 1) && col % (cols - 1)) || !ms_bitmap_get(&view.open, row, col))
            continue;
        gap_count++;
        assert_int_equal(ms_bitmap_get(&maze->open, row, col), !maze->has_thin_walls);
        for (size_t j = 0; j < MS_COUNT(endpoints); j++)
            if (abs(endpoints[j].row - row) + abs(endpoints[j].col - col) ==
                (int)maze->has_thin_walls)
                matched_endpoints |= 1U << j;
    }
    assert_int_equal(gap_count, 2);
    assert_int_equal(matched_endpoints, 3);
}

static void test_gaps_are_at_the_endpoints(void **) {
    static const struct ms_endpoint_spec specs[] = {
        {MS_PLACE_DEFAULT}, {MS_PLACE_RANDOM}, {MS_PLACE_FARTHEST}, {MS_PLACE_AT, {-1, 0}}};
    struct ms_random random = {27};
    for (size_t class_index = 0; ms_class_at(class_index); class_index++) {
        const char *name = ms_class_at(class_index)->name;
        size_t generated_count = 0;
        for (uint64_t index = 1; index <= 600; index++) {
            struct ms_recipe recipe = make_recipe(name, draw_random_int(&random, 3, 21), 17);
            if (index % 3) recipe.cols = draw_random_int(&random, 3, 21);
            recipe.has_thin_walls = index % 2;
            recipe.has_gaps = true;
            recipe.start = specs[draw_random_int(&random, 0, MS_COUNT(specs) - 1)];
            recipe.goal = specs[draw_random_int(&random, 0, MS_COUNT(specs) - 1)];
            if (ms_recipe_validate(&recipe, &error) != MS_OK) continue;
            struct ms_maze *maze = generate_from_recipe(recipe, index);
            assert_gaps_at_endpoints(maze);
            if (strcmp(name, "scatter") != 0)
                assert_int_not_equal(solve_for_counts(maze, "bfs").length, MS_NO_COUNT);
            ms_maze_free(maze);
            generated_count++;
        }
        assert_true(generated_count >= 10);
    }
}

static void test_farthest_gap_has_the_longest_route(void **) {
    constexpr struct ms_pos SIZE = {9, 11};
    for (uint64_t index = 1; index <= 40; index++) {
        struct ms_recipe recipe = make_cell_recipe(index % 2 ? "dfs" : "braid", SIZE);
        recipe.has_gaps = true;
        recipe.goal.kind = MS_PLACE_FARTHEST;
        struct ms_maze *maze = generate_from_recipe(recipe, index);
        const int64_t length = solve_for_counts(maze, "bfs").length;
        int64_t max_length = 0;
        for (int32_t i = 0; i < SIZE.row * SIZE.col; i++) {
            const struct ms_pos goal = {i / SIZE.col, i % SIZE.col};
            if (goal.row % (SIZE.row - 1) && goal.col % (SIZE.col - 1)) continue;
            assert_ok(ms_maze_set_goals(maze, &goal, 1, &error));
            const int64_t goal_length = solve_for_counts(maze, "bfs").length;
            max_length = MS_MAX(max_length, goal_length);
        }
        assert_int_equal(length, max_length);
        ms_maze_free(maze);
    }
}

static bool are_endpoints_on_cells(const struct ms_maze *maze) {
    const struct ms_pos start = ms_maze_get_start(maze), goal = get_goal(maze);
    return start.row & start.col & goal.row & goal.col & 1;
}

static void test_cell_endpoints_change_only_other_endpoints(void **) {
    size_t unchanged_count = 0, changed_count = 0;
    for (uint64_t index = 0; index < 1000; index++) {
        struct ms_recipe recipe = make_recipe(index % 3 ? "prim" : "voids", 9, 15);
        recipe.start = (struct ms_endpoint_spec){index % 5, {3, 5}};
        recipe.goal = (struct ms_endpoint_spec){index / 5 % 5, {-2, 1}};
        struct ms_maze *unrestricted = generate_from_recipe(recipe, index);
        recipe.has_cell_endpoints = true;
        struct ms_maze *restricted = generate_from_recipe(recipe, index);
        assert_true(are_endpoints_on_cells(restricted));
        if (are_endpoints_on_cells(unrestricted)) assert_mazes_equal(restricted, unrestricted);
        ++*(are_endpoints_on_cells(unrestricted) ? &unchanged_count : &changed_count);
        ms_maze_free(unrestricted);
        ms_maze_free(restricted);
    }
    assert_true(unchanged_count > 100 && changed_count > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_cells_have_the_walls_of_the_tile_maze),
        cmocka_unit_test(test_gaps_are_at_the_endpoints),
        cmocka_unit_test(test_farthest_gap_has_the_longest_route),
        cmocka_unit_test(test_cell_endpoints_change_only_other_endpoints),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
