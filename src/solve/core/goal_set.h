/* A fast goal test for the inner loop of a search. */
#pragma once

#include "maze/maze.h"

/* The goals have bitmap indices from `first` to `first + span`, so most tests are one comparison.
 */
struct ms_goal_set {
    struct ms_bitmap cells; /* the open goals; allocated only if `span` is not 0 */
    size_t first, span;
};

/* Initializes `goals` as a bitmap of the open goals of `maze`. Returns false if out of memory. The
 * caller frees `goals` in either case. */
[[nodiscard]] bool ms_build_goal_bitmap(struct ms_bitmap *goals, const struct ms_maze *maze);

/* Returns false if out of memory. The caller frees `goals` in either case. */
[[nodiscard]] bool ms_goal_set_init(struct ms_goal_set *goals, const struct ms_maze *maze);

static inline void ms_goal_set_free(struct ms_goal_set *goals) {
    ms_bitmap_free(&goals->cells);
}

/* Returns whether the cell at bitmap index `index` is a goal. */
MS_INLINE bool ms_goal_set_contains(const struct ms_goal_set *goals, size_t index) {
    return index - goals->first <= goals->span &&
           (!goals->span || ms_get_bit(goals->cells.words, index));
}
