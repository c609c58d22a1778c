/* Validates a route that is given as moves: absolute directions, or commands to go forward and to
 * turn. */
#include "analyze/validation.h"
#include "io/number.h"
#include <inttypes.h>

/*
 * Limits on the moves that repeat counts add, because a short input can encode a very long route.
 */
constexpr uint64_t BASE_MOVE_BUDGET = 1 << 20;
constexpr uint64_t MOVE_BUDGET_PER_CELL = 16;

/* What the letters of a sequence mean, which depends on the whole sequence. */
struct move_notation {
    bool is_relative;         /* it has a forward move, so left and right are turns */
    bool has_lowercase_pairs; /* dr is a diagonal, as in --format=moves */
    bool has_separated_pairs; /* each token is one move, so SE or DR is a diagonal */
};

struct move_interpreter {
    struct ms_walk *walk;
    struct move_notation notation;
    unsigned facing;
    uint64_t budget;
    bool is_over_budget, has_absolute_move, has_unused_count;
};

static bool is_diagonal_pair(const char *letters, size_t size) {
    return size >= 2 &&
           ms_combine_headings(ms_get_letter_heading((uint8_t)letters[0]),
                               ms_get_letter_heading((uint8_t)letters[1])) != MS_NO_HEADING;
}

/* Whether all lowercase letters of `item` are in pairs such as "ul". */
static bool has_only_paired_lowercase(struct ms_move_item item) {
    for (size_t i = 0; i < item.size; i++) {
        if (item.text[i] < 'a') continue;
        if (i + 1 == item.size || !ms_is_byte_in_set(item.text[i], "ud") ||
            !ms_is_byte_in_set(item.text[++i], "lr"))
            return false;
    }
    return true;
}

static struct move_notation detect_notation(const struct ms_move_item *items, size_t count,
                                            bool allows_diagonals) {
    const bool could_be_pairs = count > 1 || ms_is_byte_in_set((char)(*items->text | 0x20), "ns");
    struct move_notation notation = {false, true, allows_diagonals && could_be_pairs};
    bool has_uppercase = false;
    for (const struct ms_move_item *item = items; item < items + count; item++) {
        const struct ms_span letters = {item->text, item->size};
        notation.is_relative |=
            item->size ? ms_span_contains(letters, 'F') || ms_span_contains(letters, 'f')
                       : item->heading == MS_FORWARD;
        notation.has_lowercase_pairs &= has_only_paired_lowercase(*item);
        notation.has_separated_pairs &=
            ms_span_strip(letters, "0123456789", "0123456789").size <= 2;
        for (size_t i = 0; !has_uppercase && i < item->size; i++)
            has_uppercase = ms_is_byte_in_set(item->text[i], "UDLR");
    }
    notation.has_lowercase_pairs &= allows_diagonals || has_uppercase;
    return notation;
}

/*
 * Returns the initial heading. Without --facing, it is the direction of the start's exit if there
 * is exactly one.
 */
static unsigned get_initial_heading(const struct ms_walk *walk) {
    const ms_sides exits = ms_maze_get_exits(walk->maze, walk->maze->start);
    return ms_direction_to_heading(walk->options->has_facing    ? walk->options->facing
                                   : ms_count_sides(exits) == 1 ? ms_get_first_side(exits)
                                                                : MS_UP);
}

/* Executes one move or turn `count` times. Returns false if the route cannot continue. */
static bool execute_move(struct move_interpreter *interpreter, unsigned heading, uint64_t count) {
    if (interpreter->notation.is_relative && heading != MS_FORWARD) {
        interpreter->has_absolute_move = heading != 2 && heading != 6;
        interpreter->facing = (interpreter->facing + heading * (unsigned)(count % 4)) % 8;
        return !interpreter->has_absolute_move;
    }
    if (heading == MS_FORWARD) heading = interpreter->facing;
    for (uint64_t i = 0; i < count; i++) {
        if (i && (interpreter->is_over_budget = !interpreter->budget--)) return false;
        if (!ms_walk_move(interpreter->walk, heading)) return false;
    }
    return true;
}

static uint64_t consume_count(struct ms_span *letters) {
    int64_t count;
    if (!letters->size || !ms_is_digit(*letters->text)) return 1;
    ms_consume_digits(letters, &count);
    return (uint64_t)count;
}

static bool execute_letters(struct move_interpreter *interpreter, struct ms_span letters) {
    const struct move_notation notation = interpreter->notation;
    const bool has_prefix_counts = ms_is_digit(*letters.text);
    while (letters.size) {
        const uint64_t prefix = has_prefix_counts ? consume_count(&letters) : 1;
        if ((interpreter->has_unused_count = !letters.size)) return false;
        const bool is_pair = (notation.has_separated_pairs ||
                              (notation.has_lowercase_pairs && *letters.text >= 'a')) &&
                             is_diagonal_pair(letters.text, letters.size);
        unsigned heading = ms_get_letter_heading(ms_span_consume_code_point(&letters));
        if (is_pair)
            heading = ms_combine_headings(
                heading, ms_get_letter_heading(ms_span_consume_code_point(&letters)));
        if (!execute_move(interpreter, heading,
                          has_prefix_counts ? prefix : consume_count(&letters)))
            return false;
    }
    return true;
}

static bool execute_item(struct move_interpreter *interpreter, struct ms_move_item item) {
    if (!item.size) return execute_move(interpreter, item.heading, item.repeat_count);
    for (uint32_t i = 0; i < item.repeat_count; i++) {
        if (i && (interpreter->is_over_budget = interpreter->budget < item.size)) return false;
        if (i) interpreter->budget -= item.size;
        if (!execute_letters(interpreter, (struct ms_span){item.text, item.size})) return false;
    }
    return true;
}

enum ms_status ms_validate_moves(struct ms_walk *walk, const struct ms_move_item *items,
                                 size_t count, struct ms_error *error) {
    const uint64_t budget = BASE_MOVE_BUDGET + MOVE_BUDGET_PER_CELL * (uint64_t)walk->maze->rows *
                                                   (uint64_t)walk->maze->cols;
    struct move_interpreter interpreter = {
        walk, detect_notation(items, count, walk->options->diagonal), .budget = budget};
    if (interpreter.notation.is_relative) interpreter.facing = get_initial_heading(walk);
    for (size_t i = 0; i < count && execute_item(&interpreter, items[i]);)
        i++;
    if (interpreter.is_over_budget)
        return ms_fail(error, MS_OVER_LIMIT,
                       "the repeat counts exceed the limit of %" PRIu64 " moves for this maze",
                       budget);
    if (interpreter.has_absolute_move)
        return ms_fail(error, MS_BAD_INPUT, "the moves mix forward with up, down or a diagonal");
    if (interpreter.has_unused_count)
        return ms_fail(error, MS_BAD_INPUT, "the moves have counts both before and after letters");
    ms_walk_finish(walk);
    return MS_OK;
}
