/* Finds sequences of moves and of positions in the lines of an answer. */
#pragma once

#include "analyze/answer/answer.h"

/* What precedes a sequence on its line, or in the heading above it. */
struct ms_sequence_context {
    bool has_prose;      /* has words other than filler such as "then go" */
    bool has_route_word; /* such as "path" */
    bool has_trace_word; /* such as "visited" */
    bool ends_with_colon, ends_with_is;
    bool is_list_item;
    uint64_t prefix_hash; /* the hash of the line's words, or 0 if it has none */
};

/* Consecutive items of one kind: first on one line, and then joined across lines. */
struct ms_sequence {
    struct ms_answer_candidate candidate;
    struct ms_sequence_context context;
    size_t element_count; /* positions, or moves without their repetitions */
    size_t last_line_element_count;
    uint64_t last_line; /* counts only the lines that are not empty */
    bool has_filler, has_trailing_prose, has_lowercase, has_words;
    bool is_number_row, has_unpaired_number;
    struct ms_span unknown_item;
};

/* Moves and positions can alternate, so each kind is tracked separately. */
struct ms_sequence_track {
    struct ms_sequence joined, current;
    size_t other_element_count; /* elements of the other kind after the last item of `current` */
    /* The unknown words after the previous sequence in this sentence. */
    struct ms_span first_unknown_word;
    size_t unknown_word_count;
    bool is_interrupted;
};

/* The repeat counts in the current sequence of moves. */
struct ms_repeat_state {
    struct ms_token pending; /* a number that is not yet attached to a move; or MS_TOKEN_END */
    bool accepts_suffix, uses_prefixes, is_last_item_single;
    /* The number of repeat counts, and the index of the last item that has one. */
    size_t count, item_index;
};

/* Initialize it to zero, except for `best`. */
struct ms_sequence_scanner {
    struct ms_answer_candidate *best; /* receives each sequence by ms_offer_candidate() */
    MS_ARRAY(struct ms_move_item) moves;
    ms_pos_array positions;
    enum ms_axis_order axis_order; /* the most recently declared axis order */

    struct ms_sequence_track move_track, position_track;
    struct ms_sequence_context context;
    struct ms_repeat_state repeats;
    uint64_t line;
    bool follows_empty_line, has_elements;
};

/* Scans the next line. Sets *has_prose unless it has only moves or positions. Returns false if out
 * of memory. */
bool ms_scan_sequences(struct ms_sequence_scanner *scanner, struct ms_span line, bool *has_prose);

/* Ends all sequences. Call it at the end of the text, and where lines are skipped. */
void ms_end_sequences(struct ms_sequence_scanner *scanner);

void ms_sequence_scanner_free(struct ms_sequence_scanner *scanner);

/* Whether `word` names a route, as "path" and "moves" do. */
bool ms_is_route_word(struct ms_span word);
