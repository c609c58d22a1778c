/* The ORDER of NAME:ORDER: the policy by which an explorer selects one of several exits. */
#pragma once

#include "solve/core/goal_tree.h"

struct ms_order {
    enum { MS_ORDER_FIXED, MS_ORDER_RANDOM, MS_ORDER_TOWARD } kind;
    /* A lookup table with a 2-bit entry per set of directions: its first member in a fixed order.
     */
    uint32_t priority_table;
};

/* Parses `text`: "random", "toward" or a permutation of "udlr", in any letter case. */
enum ms_status ms_order_parse(const char *text, struct ms_order *order, struct ms_error *error);

/* Returns the direction in `options` that leads from `position` to the cell with the minimum
 * Euclidean distance to a goal. Ties are broken in the order U, D, L, R. */
enum ms_direction ms_choose_toward_goal(struct ms_pos position, ms_sides options,
                                        const struct ms_goal_tree *goals);
