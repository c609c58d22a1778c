/* A set of options that an error message may suggest, and its verification: the input is
 * interpreted again with those options, so that the message cannot misstate their outcome. */
#pragma once

#include "parse/interpret/interpretation.h"

/* Four suggestions with lists of this size still fit in the text of an error. */
constexpr size_t MS_ADVICE_LIST_SIZE = 64;

struct ms_advised_endpoint {
    enum {
        MS_ADVISED_NOTHING,
        MS_ADVISED_SYMBOL,
        MS_ADVISED_POSITION,
        MS_ADVISED_PLACEHOLDER, /* printed as ROW,COL, and verified with `cell` */
    } kind;
    struct ms_pos cell;
    char symbol[MS_SYMBOL_TEXT_SIZE];
};

/* An empty field leaves the user's option unchanged. */
struct ms_advice {
    const char *separator;
    char wall[MS_ADVICE_LIST_SIZE], open[MS_ADVICE_LIST_SIZE], cost_symbols[MS_ADVICE_LIST_SIZE];
    bool weights;
    struct ms_advised_endpoint start, goal;
    char meaning[MS_ADVICE_LIST_SIZE]; /* the interpretation that the options select, or "" */

    /* Set by ms_verify_advice(). */
    enum {
        MS_OUTCOME_REFUSED,
        MS_OUTCOME_ACCEPTED, /* the route depends on a placeholder or on costs */
        MS_OUTCOME_NO_ROUTE,
        MS_OUTCOME_ROUTE,
    } outcome;
    int64_t route_length; /* for MS_OUTCOME_ROUTE */
};

/* Appends `symbol` to `list`, in the syntax of --wall. Does nothing if `list` is full. */
void ms_append_list_symbol(char list[MS_ADVICE_LIST_SIZE], ms_symbol symbol);

/* Makes `advice` select the polarity of `interpretation`, or its inverse if `is_inverted`. */
void ms_advise_polarity(struct ms_advice *advice, const struct ms_interpretation *interpretation,
                        bool is_inverted);

/* Makes `advice` declare as floor the symbols that have no role in `interpretation`. */
void ms_advise_floor(struct ms_advice *advice, const struct ms_interpretation *interpretation);

/* Interprets the input of `refused` again with `advice`, and sets its outcome. If the input is
 * still refused, first adds the options that resolve that refusal too. Fails only if memory runs
 * out. */
enum ms_status ms_verify_advice(const struct ms_interpretation *refused, struct ms_advice *advice,
                                struct ms_error *error);
