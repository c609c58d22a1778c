/* Finds the answer in the output of a program or the response of a person or a model. */
#pragma once

#include "analyze/answer/grid.h"
#include "analyze/answer/sequences.h"

/* Which lines are parsed as a grid. In a very narrow maze, positions can have the same shape. */
enum ms_grid_policy { MS_GRIDS_ALL, MS_GRIDS_ECHO_ONLY, MS_GRIDS_NONE };

struct ms_parser_options {
    bool expects_length, has_costs;
    enum ms_grid_policy grid_policy;
};

struct ms_answer {
    struct ms_answer_candidate best;
    struct ms_sequence_scanner sequences; /* holds the items of `best` */
    struct ms_grid grid;                  /* valid if `best` is a grid */
    bool has_grid;                        /* some lines were parsed as a grid */
    bool follows_no_route;                /* `best` is a grid after a statement of no route */
};

/* Parses `text`, which must outlive `answer`. The caller frees `answer` in every case. */
enum ms_status ms_parse_answer(const struct ms_maze *maze, struct ms_span text,
                               struct ms_parser_options options, struct ms_answer *answer,
                               struct ms_error *error);

static inline void ms_answer_free(struct ms_answer *answer) {
    ms_sequence_scanner_free(&answer->sequences);
}
