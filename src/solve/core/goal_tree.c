#include "solve/core/goal_tree.h"

#include <stdlib.h>
#include <string.h>

/* A linear scan is faster than a subtree for this many goals. */
constexpr size_t MAX_LEAF_SIZE = 8;

static int compare_rows(const void *a, const void *b) {
    return MS_COMPARE(((const struct ms_pos *)a)->row, ((const struct ms_pos *)b)->row);
}

static int compare_columns(const void *a, const void *b) {
    return MS_COMPARE(((const struct ms_pos *)a)->col, ((const struct ms_pos *)b)->col);
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is logarithmic in `count`
static void build_subtree(struct ms_box *boxes, size_t node, struct ms_pos *goals, size_t count) {
    boxes[node] = ms_compute_bounding_box(goals, count);
    if (count <= MAX_LEAF_SIZE) return;
    qsort(goals, count, sizeof *goals,
          boxes[node].rows > boxes[node].cols ? compare_rows : compare_columns);
    build_subtree(boxes, 2 * node, goals, count / 2);
    build_subtree(boxes, 2 * node + 1, goals + count / 2, count - count / 2);
}

bool ms_goal_tree_init(struct ms_goal_tree *tree, const struct ms_pos *goals, size_t count) {
    *tree = (struct ms_goal_tree){goals, count};
    if (count <= MAX_LEAF_SIZE) return true;
    const size_t node_count = 4 * (count / MAX_LEAF_SIZE + 1);
    if (!(tree->boxes = ms_alloc(node_count * sizeof *tree->boxes + count * sizeof *goals)))
        return false;
    struct ms_pos *ordered = memcpy(tree->boxes + node_count, goals, count * sizeof *goals);
    build_subtree(tree->boxes, 1, ordered, count);
    tree->goals = ordered;
    return true;
}

void ms_goal_tree_free(struct ms_goal_tree *tree) {
    ms_free(tree->boxes);
}

static int64_t compute_box_distance(struct ms_pos position, struct ms_box box) {
    const struct ms_pos gap = ms_box_get_distance(box, position);
    return (int64_t)gap.row * gap.row + (int64_t)gap.col * gap.col;
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is logarithmic in `count`
static int64_t search_subtree(const struct ms_box *boxes, size_t node, const struct ms_pos *goals,
                              size_t count, struct ms_pos position, int64_t limit) {
    if (count <= MAX_LEAF_SIZE) {
        const int64_t nearest = ms_compute_squared_goal_distance(position, goals, count);
        return MS_MIN(limit, nearest);
    }
    const int64_t bounds[2] = {compute_box_distance(position, boxes[2 * node]),
                               compute_box_distance(position, boxes[2 * node + 1])};
    for (size_t i = 0, child = bounds[1] < bounds[0]; i < 2 && bounds[child] < limit;
         i++, child ^= 1)
        limit = search_subtree(boxes, 2 * node + child, goals + child * (count / 2),
                               child ? count - count / 2 : count / 2, position, limit);
    return limit;
}

int64_t ms_goal_tree_find_distance(const struct ms_goal_tree *tree, struct ms_pos position,
                                   int64_t limit) {
    return search_subtree(tree->boxes, 1, tree->goals, tree->count, position, limit);
}
