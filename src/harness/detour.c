#include "harness/detour.h"

#include "maze/heading.h"
#include "print/records/field.h"
#include "solve/trial.h"
#include "util/number_format.h"
#include <inttypes.h>
#include <stdio.h>

struct route_prefix {
    struct ms_counts counts; /* only `length` and `diagonals` are set */
    struct ms_pos end;
};

static struct route_prefix get_prefix(const struct ms_maze *maze, const char *moves,
                                      int64_t length) {
    struct route_prefix prefix = {{.length = length}, maze->start};
    for (int64_t i = 0; i < length; i++) {
        prefix.counts.diagonals += *moves >= 'a';
        prefix.end = ms_route_consume_move(&moves, prefix.end);
    }
    return prefix;
}

/* Sets *index to the 1-based index of the first move after which no optimal route is possible. */
static enum ms_status find_first_detour(const struct ms_maze *maze,
                                        const struct ms_solve_options *options,
                                        const struct ms_route_validation *validation,
                                        int64_t *index, struct ms_error *error) {
    int64_t optimal_length = 0; /* length of the longest known optimal prefix */
    for (*index = validation->length; *index - optimal_length > 1;) {
        const int64_t length = (optimal_length + *index) / 2;
        const struct route_prefix prefix = get_prefix(maze, validation->moves, length);
        struct ms_maze view = *maze;
        struct ms_result suffix;
        view.start = prefix.end;
        MS_TRY(ms_solve_optimally(&view, options, &suffix, error));
        ms_result_free(&suffix);
        if (length + suffix.counts.length == validation->shortest &&
            prefix.counts.diagonals + suffix.counts.diagonals == validation->shortest_diagonals)
            optimal_length = length;
        else
            *index = length;
    }
    return MS_OK;
}

static const char *format_length(int64_t length, int64_t diagonals,
                                 char text[MS_NUMBER_TEXT_SIZE]) {
    return ms_format_fixed(text, MS_NUMBER_TEXT_SIZE,
                           ms_cost(&(struct ms_counts){.length = length, .diagonals = diagonals}),
                           diagonals ? 2 : 0);
}

enum ms_status ms_describe_detour(const struct ms_maze *maze,
                                  const struct ms_solve_options *options,
                                  const struct ms_route_validation *validation,
                                  char reason[MS_REASON_SIZE], struct ms_error *error) {
    char actual[MS_NUMBER_TEXT_SIZE], optimal[MS_NUMBER_TEXT_SIZE];
    if (options->turn_cost > 0) {
        snprintf(reason, MS_REASON_SIZE, "its route costs %.40s, but the cheapest costs %.40s",
                 ms_format_cost(validation->cost, actual),
                 ms_format_cost(validation->min_cost, optimal));
        return MS_OK;
    }
    const int size = snprintf(
        reason, MS_REASON_SIZE, "its route has length %.40s, but the shortest has length %.40s",
        format_length(validation->length, validation->diagonals, actual),
        format_length(validation->shortest, validation->shortest_diagonals, optimal));
    if (!validation->moves) return MS_OK;
    int64_t index;
    MS_TRY(find_first_detour(maze, options, validation, &index, error));
    const struct ms_pos from = get_prefix(maze, validation->moves, index - 1).end,
                        to = get_prefix(maze, validation->moves, index).end;
    snprintf(reason + size, (size_t)(MS_REASON_SIZE - size),
             "; move %" PRId64 " (%s, from %d,%d) is the first wrong one", index,
             ms_headings[ms_get_heading_to(from, to)].letters, from.row, from.col);
    return MS_OK;
}
