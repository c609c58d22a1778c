/* A maze like those of real micromouse contests: long straight and staircase corridors, a goal room
 * with one entrance far from the start, and loops that shorten the route only slightly. It uses a
 * growing-tree algorithm whose parameters were fitted to 519 contest mazes. */
#include "generate/core/canvas.h"
#include <stdlib.h>

/* The probabilities at each step of the tree. */
constexpr double STRAIGHT_PROBABILITY = 0.12;
constexpr double STAIRS_PROBABILITY = 0.02;
constexpr double BRANCH_PROBABILITY = 0.03;
constexpr int32_t MIN_CORRIDOR_LENGTH = 4;
constexpr int32_t MAX_CORRIDOR_LENGTH = 24;

/* A wall may be opened if the depths of its two cells differ by an amount in this range. A smaller
 * difference would leave a post with no wall, and a larger one would shorten the route too much. */
constexpr int64_t MIN_LOOP_DEPTH_DIFFERENCE = 4;
constexpr int64_t MAX_LOOP_DEPTH_DIFFERENCE = 14;
constexpr double LOOP_PROBABILITY = 0.22;

struct tree_builder {
    struct ms_canvas *canvas;
    struct ms_pos size;
    uint32_t *depths;   /* per cell: the depth in the tree plus 1, or 0 if unvisited */
    ms_pos_array stack; /* the cells that may have unvisited neighbors */
};

static uint32_t *get_depth_slot(const struct tree_builder *builder, struct ms_pos cell) {
    return &builder->depths[(size_t)cell.row * (size_t)builder->size.col + (size_t)cell.col];
}

static bool is_in_goal_room(const struct tree_builder *builder, struct ms_pos cell) {
    return ms_box_contains(
        (struct ms_box){builder->size.row / 2 - 1, builder->size.col / 2 - 1, 2, 2}, cell);
}

static ms_sides get_unvisited_sides(const struct tree_builder *builder, struct ms_pos cell) {
    ms_sides sides = 0;
    for (unsigned direction = 0; direction < 4; direction++) {
        const struct ms_pos next = ms_get_neighbor(cell, direction);
        if (ms_box_contains((struct ms_box){0, 0, builder->size.row, builder->size.col}, next) &&
            !*get_depth_slot(builder, next) && !is_in_goal_room(builder, next))
            sides |= ms_direction_to_mask(direction);
    }
    return sides;
}

static void open_side(const struct tree_builder *builder, struct ms_pos cell,
                      enum ms_direction direction) {
    const struct ms_pos wall =
        ms_get_neighbor((struct ms_pos){2 * cell.row + 1, 2 * cell.col + 1}, direction);
    ms_bitmap_set(&builder->canvas->open, wall.row, wall.col, true);
}

/* Carves up to `max_length` moves from the top of the stack, alternating between the directions
 * `first` and `second`. Returns false if allocation fails. */
static bool carve_corridor(struct tree_builder *builder, enum ms_direction first,
                           enum ms_direction second, int32_t max_length) {
    struct ms_pos cell = builder->stack.items[builder->stack.count - 1];
    for (int32_t i = 0; i < max_length; i++) {
        const enum ms_direction direction = i % 2 ? second : first;
        if (!(get_unvisited_sides(builder, cell) & ms_direction_to_mask(direction))) break;
        open_side(builder, cell, direction);
        const uint32_t depth = *get_depth_slot(builder, cell);
        cell = ms_get_neighbor(cell, direction);
        if (!MS_PUSH(&builder->stack, cell)) return false;
        *get_depth_slot(builder, cell) = depth + 1;
    }
    return true;
}

/* Swaps a random cell to the top of the stack. The start is excluded, so that it keeps a single
 * exit. */
static void move_random_cell_to_top(struct tree_builder *builder) {
    struct ms_pos *top = &builder->stack.items[builder->stack.count - 1],
                  *chosen = top - ms_random_next_below(&builder->canvas->random,
                                                       builder->stack.count - 1);
    const struct ms_pos cell = *chosen;
    *chosen = *top;
    *top = cell;
}

static bool carve_tree(struct tree_builder *builder) {
    struct ms_random *random = &builder->canvas->random;
    while (builder->stack.count > 1) {
        if (ms_random_next_bool(random, BRANCH_PROBABILITY)) move_random_cell_to_top(builder);
        const ms_sides sides =
            get_unvisited_sides(builder, builder->stack.items[builder->stack.count - 1]);
        builder->stack.count -= !sides;
        if (!sides) continue;
        const enum ms_direction direction = ms_random_choose_bit(random, sides);
        const bool is_stairs = ms_random_next_bool(random, STAIRS_PROBABILITY);
        const enum ms_direction perpendicular = ms_random_next_bool(random, 0.5)
                                                    ? ms_rotate_left(direction)
                                                    : ms_rotate_right(direction);
        const int32_t max_length =
            is_stairs || ms_random_next_bool(random, STRAIGHT_PROBABILITY)
                ? ms_canvas_choose_int(builder->canvas, MIN_CORRIDOR_LENGTH, MAX_CORRIDOR_LENGTH)
                : 1;
        if (!carve_corridor(builder, direction, is_stairs ? perpendicular : direction, max_length))
            return false;
    }
    return true;
}

/* The goal room has depth 0 and the start has depth 1. Neither may get another opening. */
static bool can_carve_cycle(int64_t depth, int64_t other_depth) {
    const int64_t difference = llabs(depth - other_depth);
    return MS_MIN(depth, other_depth) > 1 && difference >= MIN_LOOP_DEPTH_DIFFERENCE &&
           difference <= MAX_LOOP_DEPTH_DIFFERENCE;
}

static void open_loops(const struct tree_builder *builder) {
    for (struct ms_pos cell = {0, 0}; cell.row < builder->size.row; cell.row++) {
        for (cell.col = 0; cell.col < builder->size.col; cell.col++) {
            for (enum ms_direction direction = MS_DOWN; direction <= MS_RIGHT; direction += 2) {
                const struct ms_pos next = ms_get_neighbor(cell, direction);
                if (next.row == builder->size.row || next.col == builder->size.col) continue;
                if (can_carve_cycle(*get_depth_slot(builder, cell),
                                    *get_depth_slot(builder, next)) &&
                    ms_random_next_bool(&builder->canvas->random, LOOP_PROBABILITY))
                    open_side(builder, cell, direction);
            }
        }
    }
}

static void open_goal_room(const struct tree_builder *builder) {
    struct ms_canvas *canvas = builder->canvas;
    const struct ms_pos post = ms_canvas_get_center(canvas);
    ms_canvas_open_box(canvas, (struct ms_box){post.row - 1, post.col - 1, 3, 3});
    const int32_t corner = ms_canvas_choose_int(canvas, 0, 3);
    const struct ms_pos cell = {post.row / 2 - corner / 2, post.col / 2 - corner % 2};
    open_side(builder, cell,
              ms_canvas_choose_int(canvas, 0, 1) ? (corner / 2 ? MS_UP : MS_DOWN)
                                                 : (corner % 2 ? MS_LEFT : MS_RIGHT));
}

static void free_builder(const struct tree_builder *builder) {
    ms_free(builder->depths);
    ms_free(builder->stack.items);
}

static bool carve_contest(struct ms_canvas *canvas) {
    const struct ms_pos size = ms_canvas_get_lattice_size(canvas), start = {size.row - 1, 0};
    [[gnu::cleanup(free_builder)]] struct tree_builder builder = {
        canvas, size, ms_alloc((size_t)size.row * (size_t)size.col * sizeof(uint32_t))};
    if (!builder.depths || !MS_PUSH(&builder.stack, start)) return false;
    *get_depth_slot(&builder, start) = 1;
    if (!carve_corridor(&builder, MS_UP, MS_UP, ms_canvas_choose_int(canvas, 1, 2 * size.row)) ||
        !carve_tree(&builder))
        return false;
    ms_bitmap_set_lattice(&canvas->open);
    open_loops(&builder);
    open_goal_room(&builder);
    canvas->start = (struct ms_pos){canvas->open.rows - 2, 1};
    return true;
}

const struct ms_class ms_class_contest = {
    .info = {"contest", "like micromouse, with the long routes and diagonals of real contests"},
    .carve = carve_contest,
    .min_side = 13,
    .is_micromouse = true,
    .is_lattice = true,
};
