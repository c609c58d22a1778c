/* Tests every 4x4 grid, with every pair of open endpoints, against an independent bit-parallel
 * breadth-first search. */
#include "support/depth_first.h"

/* Returns the neighbors of `cells` in a 4x4 grid that has one bit per cell. */
static unsigned get_neighbors(unsigned cells) {
    return (cells << 4 | cells >> 4 | (cells & 0x7777) << 1 | (cells & 0xEEEE) >> 1) & 0xFFFF;
}

static int64_t compute_distance(unsigned open, int start, int goal) {
    int64_t moves = 0;
    for (unsigned reached = 1U << start; !(reached >> goal & 1); moves++) {
        if (!(get_neighbors(reached) & open & ~reached)) return MS_NO_COUNT;
        reached |= get_neighbors(reached) & open;
    }
    return moves;
}

static void check_grid(struct ms_maze *maze, unsigned open) {
    for (int cell = 0; cell < 16; cell++)
        ms_maze_set_open(maze, (struct ms_pos){cell / 4, cell % 4}, open >> cell & 1);
    for (int pair = 0; pair < 256; pair++) {
        int start = pair / 16, goal = pair % 16;
        if (!(open >> start & open >> goal & 1)) continue;
        assert_ok(ms_maze_set_start(maze, (struct ms_pos){start / 4, start % 4}, &error));
        assert_ok(ms_maze_set_goals(maze, &(struct ms_pos){goal / 4, goal % 4}, 1, &error));
        int64_t length = compute_distance(open, start, goal);
        check_depth_first(maze, "", 1, length != MS_NO_COUNT);
        assert_int_equal(solve_for_counts(maze, "bfs").length, length);
        assert_int_equal(solve_for_counts(maze, "shortest").length, length);
    }
}

static void test_every_4x4_grid(void **) {
    struct ms_maze *maze;
    assert_ok(ms_maze_create(4, 4, MS_WALLS_TILES, &maze, &error));
    for (unsigned open = 0; open < 1U << 16; open++)
        check_grid(maze, open);
    ms_maze_free(maze);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_every_4x4_grid)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
