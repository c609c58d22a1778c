#include "analyze/answer/statements.h"

#include "analyze/answer/sequences.h"

/*
 * A line with at most this many tokens, such as "Not possible", is assumed to refer to the maze.
 */
constexpr size_t MAX_TERSE_TOKEN_COUNT = 2;

static const char NULL_VALUES[] = "- -1 none null nil no false inf infinity n/a";
static const char NEGATIONS[] = "no not cannot cant unable failed never";
static const char AUXILIARY_WORDS[] = "a an any to be been have has valid such feasible viable";
static const char ROUTE_NOUNS[] = "solution solutions path paths route routes way exit escape";
static const char OTHER_SUBJECTS[] = "maze labyrinth goal end target destination finish answer";
static const char PREDICATES[] =
    "solvable reachable possible solved solve reach reached found find exist exists";
static const char NEGATIVE_PREDICATES[] =
    "unsolvable insolvable unsolveable infeasible impossible unreachable trapped nopath nosolution";
/* These restrict a statement to some routes, as in "no path is shorter". */
static const char QUALIFIERS[] = "shorter better faster fewer less cheaper other otherwise if "
                                 "whether unless via file directory";

static bool is_negation(struct ms_span word) {
    return ms_span_is_in_list(word, NEGATIONS) ||
           memmem(word.text, word.size, "n't", strlen("n't")) ||
           memmem(word.text, word.size, "n’t", strlen("n’t"));
}

/* Returns the kind of answer that `line` is if its value, after any label, is null or empty. */
static enum ms_answer_kind classify_null_value(struct ms_span line) {
    const char *colon = memrchr(line.text, ':', line.size);
    const size_t label_size = colon ? (size_t)(colon + 1 - line.text) : 0;
    const struct ms_span value =
        ms_span_strip(ms_span_skip(line, label_size), " \t\"'`*", " \t\"'`*.!,");
    const bool is_empty_list = ms_span_is_in_list(value, "[] () {}");
    if (!is_empty_list && !ms_span_is_in_list(value, NULL_VALUES)) return MS_ANSWER_KIND_NONE;

    bool is_about_route = !colon;
    struct ms_lexer lexer = ms_make_lexer((struct ms_span){line.text, label_size});
    for (struct ms_token token; ms_lexer_next(&lexer, &token);) {
        if (is_negation(token.span)) return MS_ANSWER_KIND_NONE;
        is_about_route |= ms_is_route_word(token.span) ||
                          ms_span_is_in_list(token.span, "length distance cost solvable solved");
    }
    if (!is_about_route) return MS_ANSWER_KIND_NONE;
    return is_empty_list ? MS_ANSWER_KIND_EMPTY_LIST : MS_ANSWER_KIND_NO_ROUTE;
}

/* The analysis of one sentence. */
struct sentence {
    struct ms_span phrase; /* the last word of a negative phrase; empty if there is none */
    size_t token_count;
    bool is_negated, has_subject, is_qualified, follows_colon;
};

static void add_token(struct sentence *sentence, const struct ms_token *token) {
    const struct ms_span word = token->span;
    /* In "Unreachable cells: 3" the phrase is the label of a statistic. */
    if (sentence->follows_colon && sentence->phrase.size)
        sentence->is_qualified |=
            token->kind == MS_TOKEN_NUMBER || ms_span_is_in_list(word, "no false");
    sentence->follows_colon = token->kind == MS_TOKEN_COLON;
    if (token->kind != MS_TOKEN_WORD) return;
    sentence->token_count++;
    const bool is_route_noun = ms_span_is_in_list(word, ROUTE_NOUNS);
    const bool is_negative = sentence->is_negated
                                 ? is_route_noun || ms_span_is_in_list(word, PREDICATES)
                                 : ms_span_is_in_list(word, NEGATIVE_PREDICATES);
    if (is_negative) sentence->phrase = word;
    sentence->has_subject |= is_route_noun || ms_span_is_in_list(word, OTHER_SUBJECTS) ||
                             ms_span_is_in_list(word, "solvable unsolvable infeasible");
    sentence->is_qualified |= ms_span_is_in_list(word, QUALIFIERS);
    sentence->is_negated =
        is_negation(word) || (sentence->is_negated && ms_span_is_in_list(word, AUXILIARY_WORDS));
}

static void offer_sentence(const struct sentence *sentence, struct ms_answer_candidate *best) {
    if (!sentence->phrase.size || sentence->is_qualified) return;
    const bool is_clear = sentence->has_subject || sentence->token_count <= MAX_TERSE_TOKEN_COUNT;
    const bool is_impossible = ms_span_equals_ignore_case(sentence->phrase, "impossible");
    const enum ms_answer_rank rank = is_clear        ? MS_RANK_EXPLICIT
                                     : is_impossible ? MS_RANK_WEAK
                                                     : MS_RANK_NONE;
    ms_offer_candidate(
        best, &(struct ms_answer_candidate){MS_ANSWER_KIND_NO_ROUTE, rank, sentence->phrase});
}

void ms_scan_no_route_statement(struct ms_span line, struct ms_answer_candidate *best) {
    const enum ms_answer_kind kind = classify_null_value(line);
    if (kind) {
        const struct ms_span last_byte = ms_span_skip(line, line.size - 1);
        ms_offer_candidate(best, &(struct ms_answer_candidate){kind, MS_RANK_EXPLICIT, last_byte});
        return;
    }
    struct sentence sentence = {};
    struct ms_lexer lexer = ms_make_lexer(line);
    for (struct ms_token token; ms_lexer_next(&lexer, &token);) {
        add_token(&sentence, &token);
        if (token.kind != MS_TOKEN_PERIOD) continue;
        offer_sentence(&sentence, best);
        sentence = (struct sentence){};
    }
    offer_sentence(&sentence, best);
}

/* Returns the rank of a number that `word` labels, or `rank` if `word` is not a label. */
static enum ms_answer_rank apply_label(struct ms_span word, bool has_costs,
                                       enum ms_answer_rank rank) {
    if (ms_span_is_in_list(word,
                           "time took elapsed seconds sec s ms us ns visited explored expanded "
                           "nodes states size rows columns width height backtracks turns"))
        return MS_RANK_NONE;
    if (ms_span_is_in_list(word, has_costs ? "answer cost" : "answer length distance shortest"))
        return MS_RANK_EXPLICIT;
    if (ms_span_is_in_list(word, "length distance cost steps step moves move path route result"))
        return MS_MAX(rank, MS_RANK_DESCRIPTION);
    return rank;
}

/* Whether a colon is next, so that the previous word labels another value. */
static bool is_label_end(struct ms_lexer lexer) {
    struct ms_token token;
    return ms_lexer_next(&lexer, &token) && token.kind == MS_TOKEN_COLON;
}

void ms_scan_lengths(struct ms_span line, bool has_costs, struct ms_answer_candidate *best) {
    enum ms_answer_rank label_rank = MS_RANK_WEAK;
    bool is_excluded = false, has_other_tokens = false;
    struct ms_lexer lexer = ms_make_lexer(line);
    for (struct ms_token token, next; ms_lexer_next(&lexer, &token); has_other_tokens = true) {
        if (token.kind == MS_TOKEN_WORD)
            label_rank = apply_label(token.span, has_costs, label_rank);
        is_excluded |= !label_rank;
        const bool is_number = token.kind == MS_TOKEN_NUMBER && !token.is_multiplier &&
                               ms_is_digit(ms_span_get_end(token.span)[-1]);
        if (is_number) {
            struct ms_lexer lookahead = lexer;
            const bool is_last = !ms_lexer_next(&lookahead, &next) || next.kind == MS_TOKEN_PERIOD;
            enum ms_answer_rank rank = is_last && !has_other_tokens ? MS_RANK_EXPLICIT : label_rank;
            const bool has_unit = !is_last && !next.follows_comma && !next.follows_bracket &&
                                  !is_label_end(lookahead);
            if (has_unit) rank = apply_label(next.span, has_costs, rank);
            ms_offer_candidate(best, &(struct ms_answer_candidate){
                                         MS_ANSWER_KIND_LENGTH, is_excluded ? MS_RANK_NONE : rank,
                                         token.span, .value = token.value,
                                         .decimal_count = token.decimal_count});
        }
        if (is_number || token.kind == MS_TOKEN_PERIOD) {
            label_rank = MS_RANK_WEAK;
            is_excluded = false;
        }
    }
}
