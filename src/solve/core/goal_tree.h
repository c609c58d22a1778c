/* A k-d tree for nearest-neighbor queries on the goals. */
#pragma once

#include "maze/maze.h"

struct ms_goal_tree {
    const struct ms_pos *goals; /* in tree order if `boxes` is set */
    size_t count;
    /* The nodes' bounding boxes: node 1 is the root, and node n has the children 2n and 2n + 1.
     * nullptr if the goals fit in one leaf. */
    struct ms_box *boxes;
};

/* `goals` must outlive the tree. Returns false if out of memory. */
[[nodiscard]] bool ms_goal_tree_init(struct ms_goal_tree *tree, const struct ms_pos *goals,
                                     size_t count);
void ms_goal_tree_free(struct ms_goal_tree *tree);

/* Returns the squared distance from `position` to the nearest goal, or `limit` if that is less. */
int64_t ms_goal_tree_find_distance(const struct ms_goal_tree *tree, struct ms_pos position,
                                   int64_t limit);
