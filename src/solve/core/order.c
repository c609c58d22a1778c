#include "solve/core/order.h"

#include "maze/route.h"
#include "util/text.h"
#include <strings.h>

/* Returns the priority table for `letters`, or 0 if that is not a permutation of "udlr". */
static uint32_t make_priority_table(const char *letters) {
    /* Each mask has the low bit of the entry of every set that contains the direction. */
    static const uint32_t sets_containing[4] = {0x44444444, 0x50505050, 0x55005500, 0x55550000};
    constexpr uint32_t NONEMPTY_SETS = 0x55555554;
    uint32_t table = 0, assigned = 0;
    for (size_t i = 0; i < 4; i++) {
        uint32_t letter = ms_to_ascii_upper((unsigned char)letters[i]);
        if (!ms_is_code_point_in_set(letter, "UDLR")) return 0;
        enum ms_direction direction = ms_letter_to_direction((char)letter);
        table |= (sets_containing[direction] & ~assigned) * direction;
        assigned |= sets_containing[direction];
    }
    return assigned == NONEMPTY_SETS && !letters[4] ? table : 0;
}

enum ms_status ms_order_parse(const char *text, struct ms_order *order, struct ms_error *error) {
    *order = (struct ms_order){MS_ORDER_FIXED, make_priority_table(text)};
    if (order->priority_table) return MS_OK;
    order->priority_table = make_priority_table("udlr");
    order->kind = strcasecmp(text, "random") == 0 ? MS_ORDER_RANDOM : MS_ORDER_TOWARD;
    if (order->kind == MS_ORDER_RANDOM || strcasecmp(text, "toward") == 0) return MS_OK;
    return ms_fail(
        error, MS_BAD_ARGUMENT,
        "unknown order '%.40s'; choose from random, toward, or the four letters of udlr in any order",
        text);
}

enum ms_direction ms_choose_toward_goal(struct ms_pos position, ms_sides options,
                                        const struct ms_goal_tree *goals) {
    int64_t best = INT64_MAX; /* 4 * squared distance + direction */
    for (unsigned direction = 0; direction < 4; direction++) {
        const bool is_option = options >> direction & 1;
        const struct ms_pos next = ms_get_neighbor(position, direction);
        const int64_t distance =
            !goals->boxes ? ms_compute_squared_goal_distance(next, goals->goals, goals->count)
            : is_option   ? ms_goal_tree_find_distance(goals, next, best / 4)
                          : 0;
        best = MS_MIN(best, is_option ? 4 * distance + direction : INT64_MAX);
    }
    return (enum ms_direction)(best % 4);
}
