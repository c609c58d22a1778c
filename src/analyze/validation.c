#include "analyze/validation.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void ms_report_route_error(struct ms_walk *walk, enum ms_answer_error kind,
                           const struct ms_pos *position, const char *format, ...) {
    struct ms_route_validation *result = &walk->result;
    if (ms_has_route_error(walk)) return;
    result->error_kind = kind;
    result->has_error_position = position != nullptr;
    if (position) result->error_position = *position;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result->reason, sizeof result->reason, format, arguments);
    va_end(arguments);
}

void ms_walk_reset(struct ms_walk *walk) {
    struct ms_route_validation *result = &walk->result;
    result->error_kind = MS_ANSWER_ERROR_NONE;
    *result->reason = '\0';
    result->length = result->diagonals = result->error_move_index = 0;
    result->has_error_position = false;
    walk->position = walk->maze->start;
    walk->accumulator = ms_make_cost_accumulator(walk->maze, walk->options);
    walk->moves.count = 0;
}

void ms_walk_free(struct ms_walk *walk) {
    ms_free(walk->moves.items);
}

MS_COLD static void report_invalid_move(struct ms_walk *walk, unsigned heading, struct ms_pos to) {
    const struct ms_pos from = walk->position;
    const int64_t index = walk->result.error_move_index = walk->result.length + 1;
    const bool is_inside = ms_maze_contains(walk->maze, to);
    const enum ms_answer_error kind =
        is_inside ? MS_ANSWER_ERROR_WALL : MS_ANSWER_ERROR_OUT_OF_BOUNDS;
    if (heading % 2 == 0)
        ms_report_route_error(walk, kind, &from, "move %" PRId64 " (%s, from %d,%d) %s", index,
                              ms_headings[heading].letters, from.row, from.col,
                              is_inside ? "runs into a wall" : "leaves the maze");
    else if (!walk->options->diagonal)
        ms_report_route_error(walk, MS_ANSWER_ERROR_DIAGONAL, &from,
                              "move %" PRId64
                              ", from %d,%d, is diagonal; give --diagonal to allow that",
                              index, from.row, from.col);
    else
        ms_report_route_error(
            walk, kind, &from, "move %" PRId64 ", from %d,%d, %s", index, from.row, from.col,
            !is_inside                    ? "leaves the maze"
            : walk->options->cuts_corners ? "runs into a wall"
                                          : "runs into a wall or cuts its corner");
}

static void append_move(struct ms_walk *walk, unsigned heading) {
    for (const char *letter = ms_headings[heading].letters; *letter; letter++)
        walk->is_out_of_memory |= !MS_PUSH(&walk->moves, *letter);
}

bool ms_walk_move(struct ms_walk *walk, unsigned heading) {
    const struct ms_maze *maze = walk->maze;
    const struct ms_pos from = walk->position, to = ms_move_along_heading(from, heading);
    const size_t index = ms_maze_get_bit_index(maze, from),
                 delta = ms_heading_get_index_delta(&maze->open, heading);
    const bool is_diagonal = heading % 2;
    const bool is_open =
        is_diagonal ? walk->options->diagonal && ms_is_diagonal_open(maze, walk->options, from, to)
                    : ms_maze_contains(maze, to) && ms_get_bit(maze->open.words, index + delta);
    if (MS_UNLIKELY(!is_open || !ms_get_bit(maze->open.words, index))) {
        report_invalid_move(walk, heading, to);
        return false;
    }
    ms_accumulate_move(&walk->accumulator, heading, index + (delta << maze->has_thin_walls));
    walk->position = to;
    walk->result.length++;
    walk->result.diagonals += is_diagonal;
    if (walk->keeps_moves) append_move(walk, heading);
    return true;
}

void ms_walk_finish(struct ms_walk *walk) {
    const struct ms_pos end = walk->position;
    if (!ms_maze_is_goal(walk->maze, end) || !ms_maze_is_open(walk->maze, end))
        ms_report_route_error(walk, MS_ANSWER_ERROR_WRONG_END, &end,
                              "it stops at %d,%d, which is no goal", end.row, end.col);
}
