/* Checks the invariants of the four depth-first explorers, which hold on any maze. */
#pragma once

#include "support.h"

/* Asserts the depth-first invariants on `maze`. `order` is "" or ":ORDER". */
static inline void check_depth_first(const struct ms_maze *maze, const char *order, uint64_t seed,
                                     bool has_route) {
    static const char *const other_solvers[] = {"backtrack", "junction", "stack"};
    struct ms_result replay[2], other;
    char name[32];
    stpcpy(stpcpy(name, "replay"), order);
    run_trial(maze, name, seed, 2, replay);
    const struct ms_counts first = replay[0].counts, second = replay[1].counts;
    assert_int_equal(replay[0].verdict, has_route ? MS_SOLVED : MS_UNSOLVABLE);
    assert_int_equal(replay[1].verdict, replay[0].verdict);
    assert_int_equal(second.steps, has_route ? first.length : 0);
    if (first.visited != MS_NO_COUNT)
        assert_int_equal(first.steps, 2 * (first.visited - 1) - (has_route ? first.length : 0));
    if (has_route) assert_string_equal(replay[0].moves, replay[1].moves);

    for (size_t i = 0; i < MS_COUNT(other_solvers); i++) {
        stpcpy(stpcpy(name, other_solvers[i]), order);
        run_trial(maze, name, seed, 1, &other);
        other.counts.stored = first.stored; /* only `stored` may differ between the explorers */
        assert_int_equal(other.verdict, replay[0].verdict);
        assert_memory_equal(&other.counts, &first, sizeof first);
        if (has_route) assert_string_equal(other.moves, replay[0].moves);
        ms_result_free(&other);
    }
    ms_result_free(&replay[0]);
    ms_result_free(&replay[1]);
}
