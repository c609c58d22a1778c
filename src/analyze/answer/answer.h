/*
 * A parsed answer. The surrounding text may also parse as an answer, so each candidate has a rank,
 * and the last candidate of the highest rank is selected. The rank depends only on the candidate's
 * syntax, not on its correctness.
 */
#pragma once

#include "analyze/answer/lexer.h"

enum ms_answer_kind {
    MS_ANSWER_KIND_NONE,
    MS_ANSWER_KIND_MOVES,
    MS_ANSWER_KIND_POSITIONS,
    MS_ANSWER_KIND_GRID,         /* a matrix or a drawing */
    MS_ANSWER_KIND_NO_ROUTE,     /* a statement that there is no route */
    MS_ANSWER_KIND_EMPTY_LIST,   /* no route, or the route of a start that is a goal */
    MS_ANSWER_KIND_LENGTH,       /* a number */
    MS_ANSWER_KIND_UNKNOWN_ITEM, /* a list of moves or positions that contains an unknown word */
    MS_ANSWER_KIND_NUMBER_ROWS,  /* rows of numbers that are not a matrix of the maze's size */
};

enum ms_answer_rank {
    MS_RANK_NONE,
    MS_RANK_MENTION,     /* such as a single position */
    MS_RANK_ECHO,        /* a copy of the maze without a drawn route */
    MS_RANK_WEAK,        /* such as two moves in a sentence, or a list of visited cells */
    MS_RANK_DESCRIPTION, /* such as a sentence that describes a route */
    MS_RANK_EXPLICIT,
};

/* A token of moves, and how often it is repeated. */
struct ms_move_item {
    const char *text;
    uint32_t size; /* the size of `text`; 0 for a word, which sets `heading` */
    uint32_t repeat_count : 28, heading : 4;
};

/* Larger repeat counts are clamped to this value, which exceeds the side length of any maze. */
constexpr uint32_t MS_MAX_REPEAT_COUNT = (1 << 28) - 1;
static_assert(MS_MAX_REPEAT_COUNT > MS_MAX_SIDE);

struct ms_answer_candidate {
    enum ms_answer_kind kind;
    enum ms_answer_rank rank;
    struct ms_span span; /* for MS_ANSWER_KIND_UNKNOWN_ITEM, that word */

    /* The range of a sequence in the array of moves or positions. If its last line could be an
     * answer of its own, that begins at `last_line_first`; otherwise this equals `first`. */
    size_t first, last_line_first, end;

    double value; /* the number, if the kind is MS_ANSWER_KIND_LENGTH */
    size_t decimal_count;
};

/*
 * Replaces *best and returns true if `candidate` takes precedence over it. If moves and positions
 * alternate, the moves take precedence, because the positions may list only the turns.
 */
static inline bool ms_offer_candidate(struct ms_answer_candidate *best,
                                      const struct ms_answer_candidate *candidate) {
    if (!candidate->rank || candidate->rank < best->rank) return false;
    if (candidate->rank == best->rank) {
        if (ms_span_get_end(candidate->span) <= best->span.text) return false;
        const bool overlaps = candidate->span.text < ms_span_get_end(best->span);
        if (overlaps && best->kind == MS_ANSWER_KIND_MOVES) return false;
    }
    *best = *candidate;
    return true;
}
