#include "analyze/answer/sequences.h"

/*
 * The minimum item count of a list. Prose often has one or two consecutive directions or positions.
 */
constexpr size_t MIN_LIST_SIZE = 3;
/* Shorter runs of lowercase move letters can be words or abbreviations. */
constexpr size_t MIN_LOWERCASE_RUN_SIZE = 6;

/* Words that do not terminate a sequence. */
static const char FILLER_WORDS[] =
    "then and to go goes going move moves moved moving step steps cell cells square squares space "
    "spaces unit units time times turn walk head continue proceed finally next first again more "
    "after that by for at from position point pos node coord coordinate text";
/* Words that are filler only inside a sequence, because they can also label a single position. */
static const char ENDPOINT_WORDS[] = "start goal end exit entrance finish target";
static const char TRACE_WORDS[] =
    "visited visiting explored exploring expanded expanding frontier queue closed wall walls "
    "obstacle obstacles blocked neighbors neighbours legend order allowed available";

bool ms_is_route_word(struct ms_span word) {
    return ms_span_is_in_list(
        word, "path route solution answer moves steps directions actions plan result output");
}

static bool is_labeled_as_route(const struct ms_sequence_context *context) {
    return context->has_route_word && (context->ends_with_colon || context->ends_with_is);
}

static enum ms_answer_rank rank_short_positions(const struct ms_sequence *sequence) {
    const bool is_labeled = is_labeled_as_route(&sequence->context);
    const bool is_embedded = sequence->context.has_prose && !is_labeled;
    if (sequence->element_count == 1)
        return is_labeled ? MS_RANK_WEAK : is_embedded ? MS_RANK_NONE : MS_RANK_MENTION;
    if (sequence->has_filler) return is_embedded ? MS_RANK_NONE : MS_RANK_WEAK;
    return is_embedded ? MS_RANK_WEAK : MS_RANK_EXPLICIT;
}

static enum ms_answer_rank rank_short_moves(const struct ms_sequence *sequence) {
    const struct ms_sequence_context *context = &sequence->context;
    const bool is_single_word = sequence->element_count == 1 && sequence->has_words;
    if (context->has_route_word && context->ends_with_colon) return MS_RANK_EXPLICIT;
    if (!sequence->has_trailing_prose && !context->has_prose) return MS_RANK_EXPLICIT;
    if (!sequence->has_trailing_prose && is_labeled_as_route(context))
        return is_single_word ? MS_RANK_WEAK : MS_RANK_EXPLICIT;
    const bool could_be_prose =
        sequence->element_count == 1 || sequence->has_lowercase || sequence->has_filler;
    return could_be_prose ? MS_RANK_NONE : MS_RANK_WEAK;
}

static enum ms_answer_rank rank_sequence(const struct ms_sequence *sequence) {
    const struct ms_sequence_context *context = &sequence->context;
    const bool is_moves = sequence->candidate.kind == MS_ANSWER_KIND_MOVES;
    const size_t min_size = !is_moves || sequence->has_words ? MIN_LIST_SIZE
                            : sequence->has_lowercase        ? MIN_LOWERCASE_RUN_SIZE
                                                             : MIN_LIST_SIZE + 1;
    const bool is_embedded = context->has_prose && !is_labeled_as_route(context);
    enum ms_answer_rank rank =
        is_embedded && sequence->has_filler ? MS_RANK_DESCRIPTION : MS_RANK_EXPLICIT;
    if (sequence->element_count < min_size)
        rank = is_moves ? rank_short_moves(sequence) : rank_short_positions(sequence);
    const bool is_doubtful =
        context->has_trace_word || (sequence->is_number_row && !is_labeled_as_route(context));
    return is_doubtful ? MS_MIN(rank, MS_RANK_WEAK) : rank;
}

static void offer_sequence(const struct ms_sequence_scanner *scanner,
                           struct ms_sequence *sequence) {
    if (!sequence->element_count) return;
    struct ms_answer_candidate candidate = sequence->candidate;
    candidate.rank = rank_sequence(sequence);
    if (sequence->unknown_item.size) {
        candidate.kind = MS_ANSWER_KIND_UNKNOWN_ITEM;
        candidate.span = sequence->unknown_item;
    } else if (sequence->is_number_row &&
               (sequence->has_unpaired_number || ms_span_contains(candidate.span, '\n'))) {
        candidate.kind = MS_ANSWER_KIND_NUMBER_ROWS;
    }
    ms_offer_candidate(scanner->best, &candidate);
    sequence->element_count = 0;
}

/* Whether `next`, which is on the current line, continues `previous` from the line above. */
static bool continues_sequence(const struct ms_sequence_scanner *scanner,
                               const struct ms_sequence *previous, const struct ms_sequence *next) {
    if (!previous->element_count || previous->last_line + 1 != scanner->line ||
        previous->is_number_row != next->is_number_row)
        return false;
    const bool are_lines_short =
        previous->last_line_element_count < MIN_LIST_SIZE && next->element_count < MIN_LIST_SIZE;
    const bool has_same_prefix =
        next->context.prefix_hash && next->context.prefix_hash == previous->context.prefix_hash;
    const bool are_list_items = previous->context.is_list_item && next->context.is_list_item;
    if (are_lines_short && (has_same_prefix || are_list_items)) return true;
    if (scanner->follows_empty_line && !are_lines_short) return false;

    const bool is_mention = previous->element_count < MIN_LIST_SIZE &&
                            previous->context.has_prose && !is_labeled_as_route(&previous->context);
    const bool starts_sentence = next->candidate.kind == MS_ANSWER_KIND_MOVES &&
                                 next->has_trailing_prose && next->element_count < MIN_LIST_SIZE;
    return !is_mention && !starts_sentence && !previous->has_trailing_prose &&
           !next->context.has_prose && previous->has_words == next->has_words;
}

static void append_sequence(struct ms_sequence *sequence, const struct ms_sequence *next) {
    struct ms_answer_candidate *candidate = &sequence->candidate;
    const bool could_be_separate = sequence->last_line_element_count > 1 &&
                                   next->element_count > 1 && !next->context.is_list_item;
    candidate->last_line_first = could_be_separate ? next->candidate.first : candidate->first;
    candidate->end = next->candidate.end;
    candidate->span.size = (size_t)(ms_span_get_end(next->candidate.span) - candidate->span.text);
    sequence->element_count += next->element_count;
    sequence->last_line_element_count = next->element_count;
    sequence->last_line = next->last_line;
    sequence->has_trailing_prose = next->has_trailing_prose;
    sequence->has_lowercase |= next->has_lowercase;
    sequence->context.is_list_item = next->context.is_list_item;
    sequence->context.prefix_hash = next->context.prefix_hash;
}

static void attach_repeat_count(struct ms_sequence_scanner *scanner) {
    struct ms_repeat_state *repeats = &scanner->repeats;
    repeats->item_index = scanner->moves.count - 1;
    scanner->moves.items[repeats->item_index].repeat_count =
        (uint32_t)MS_MIN(repeats->pending.value, MS_MAX_REPEAT_COUNT) & MS_MAX_REPEAT_COUNT;
    repeats->count++;
    repeats->accepts_suffix = false;
    repeats->pending.kind = MS_TOKEN_END;
}

/* A plain number repeats only a single move; after a run of letters it is their total. */
static bool can_attach_suffix(const struct ms_repeat_state *repeats) {
    return repeats->pending.kind == MS_TOKEN_NUMBER && repeats->accepts_suffix &&
           (repeats->pending.is_multiplier ||
            (repeats->is_last_item_single && !repeats->uses_prefixes));
}

/* In "right, right, down (3 moves)" and in "3 R R D", the only number is the total. */
static void finish_repeat_counts(struct ms_sequence_scanner *scanner) {
    struct ms_repeat_state *repeats = &scanner->repeats;
    const struct ms_sequence *sequence = &scanner->move_track.current;
    const bool is_multiplier = repeats->pending.is_multiplier;
    if (can_attach_suffix(repeats)) attach_repeat_count(scanner);
    struct ms_move_item *item = &scanner->moves.items[repeats->item_index];
    const bool is_outermost =
        repeats->item_index ==
        (repeats->uses_prefixes ? sequence->candidate.first : sequence->candidate.end - 1);
    if (repeats->count == 1 && is_outermost && !is_multiplier &&
        sequence->element_count >= MIN_LIST_SIZE && item->repeat_count == sequence->element_count)
        item->repeat_count = 1;
    *repeats = (struct ms_repeat_state){};
}

static void close_sequence(struct ms_sequence_scanner *scanner, struct ms_sequence_track *track) {
    struct ms_sequence *current = &track->current;
    if (!current->element_count) return;
    if (track == &scanner->move_track) finish_repeat_counts(scanner);
    current->last_line_element_count = current->element_count;
    if (!current->unknown_item.size && continues_sequence(scanner, &track->joined, current)) {
        append_sequence(&track->joined, current);
    } else {
        offer_sequence(scanner, &track->joined);
        track->joined = *current;
    }
    current->element_count = 0;
}

/*
 * Starts a sequence at `token`. An unknown word between two parts of a list makes the list
 * unparsable, because one part could be a valid route although the whole list is invalid.
 */
static void open_sequence(struct ms_sequence_scanner *scanner, struct ms_sequence_track *track,
                          const struct ms_token *token, size_t index) {
    const enum ms_answer_kind kind =
        track == &scanner->move_track ? MS_ANSWER_KIND_MOVES : MS_ANSWER_KIND_POSITIONS;
    const bool is_same_list = track->is_interrupted && !track->joined.context.is_list_item &&
                              (token->follows_comma || track->unknown_word_count == 1) &&
                              (track->joined.has_words == (token->kind == MS_TOKEN_DIRECTION));
    track->is_interrupted = false;
    if (is_same_list) {
        track->current = track->joined;
        track->current.unknown_item = track->first_unknown_word;
        track->current.has_trailing_prose = false;
        track->joined.element_count = 0;
        return;
    }
    track->current = (struct ms_sequence){
        {kind, .span = token->span, .first = index, .last_line_first = index},
        scanner->context,
        .last_line = scanner->line,
        .is_number_row = token->is_in_number_row,
    };
}

/* Records the elements of `token`, whose item is at `index` of its array, in `track`. */
static void add_elements(struct ms_sequence_scanner *scanner, struct ms_sequence_track *track,
                         const struct ms_token *token, size_t index) {
    const bool is_moves = track == &scanner->move_track;
    const size_t count = is_moves ? token->move_count : 1;
    struct ms_sequence *current = &track->current;
    if (!current->element_count) open_sequence(scanner, track, token, index);
    current->element_count += count;
    current->candidate.end = index + 1;
    current->candidate.span.size =
        (size_t)(ms_span_get_end(token->span) - current->candidate.span.text);
    track->other_element_count = 0;
    scanner->has_elements = true;

    struct ms_sequence_track *other = is_moves ? &scanner->position_track : &scanner->move_track;
    if ((other->other_element_count += count) > MIN_LIST_SIZE) close_sequence(scanner, other);
}

/* Whether `token` repeats the route in another notation, as in "RRD (right, right, down)". */
static bool changes_notation(const struct ms_sequence_scanner *scanner,
                             const struct ms_token *token) {
    const struct ms_sequence *current = &scanner->move_track.current;
    if (!current->element_count || current->has_words == (token->kind == MS_TOKEN_DIRECTION))
        return false;
    return token->follows_bracket && current->element_count > 1;
}

static bool add_moves(struct ms_sequence_scanner *scanner, const struct ms_token *token) {
    struct ms_sequence_track *track = &scanner->move_track;
    struct ms_repeat_state *repeats = &scanner->repeats;
    if (changes_notation(scanner, token)) close_sequence(scanner, track);
    const bool starts_item = repeats->pending.follows_comma && !token->follows_comma;
    if (!starts_item && can_attach_suffix(repeats)) attach_repeat_count(scanner);

    const bool is_word = token->kind == MS_TOKEN_DIRECTION;
    const struct ms_move_item item = {token->span.text, is_word ? 0 : (uint32_t)token->span.size, 1,
                                      token->heading & 15};
    if (!MS_PUSH(&scanner->moves, item)) return false;
    add_elements(scanner, track, token, scanner->moves.count - 1);
    track->current.has_words |= is_word;
    track->current.has_lowercase |= !is_word && token->has_lowercase;
    repeats->is_last_item_single = token->move_count == 1;
    repeats->accepts_suffix = true;
    if (repeats->pending.kind == MS_TOKEN_NUMBER && repeats->is_last_item_single) {
        repeats->uses_prefixes |= !repeats->count;
        attach_repeat_count(scanner);
    }
    repeats->pending = (struct ms_token){};
    return true;
}

static bool add_position(struct ms_sequence_scanner *scanner, const struct ms_token *token) {
    if (token->axis_order) scanner->axis_order = token->axis_order;
    if (!MS_PUSH(&scanner->positions, token->position)) return false;
    add_elements(scanner, &scanner->position_track, token, scanner->positions.count - 1);
    return true;
}

static void interrupt_track(struct ms_sequence_scanner *scanner, struct ms_sequence_track *track,
                            const struct ms_token *token) {
    if (track->current.element_count) {
        track->current.has_trailing_prose = track->is_interrupted = true;
        track->first_unknown_word = token->span;
        track->unknown_word_count = 0;
    }
    track->unknown_word_count++;
    close_sequence(scanner, track);
}

static void add_prose(struct ms_sequence_scanner *scanner, const struct ms_token *token) {
    interrupt_track(scanner, &scanner->move_track, token);
    interrupt_track(scanner, &scanner->position_track, token);
    scanner->repeats.pending = (struct ms_token){};
    scanner->context.has_prose = true;
    scanner->context.ends_with_colon = false;
    scanner->context.ends_with_is = ms_span_is_in_list(token->span, "is are be");
}

static bool has_open_sequence(const struct ms_sequence_scanner *scanner) {
    return scanner->move_track.current.element_count ||
           scanner->position_track.current.element_count;
}

static void hash_prefix(struct ms_sequence_context *context, struct ms_span word) {
    for (size_t i = 0; i < word.size; i++)
        context->prefix_hash = 31 * context->prefix_hash + (uint8_t)word.text[i];
}

static void add_word(struct ms_sequence_scanner *scanner, const struct ms_token *token) {
    struct ms_sequence_context *context = &scanner->context;
    const bool is_open = has_open_sequence(scanner);
    const bool is_filler = ms_span_is_in_list(token->span, FILLER_WORDS) ||
                           (is_open && ms_span_is_in_list(token->span, ENDPOINT_WORDS));
    if (is_filler) {
        scanner->move_track.current.has_filler = true;
        scanner->position_track.current.has_filler = true;
    } else {
        /* This word begins a new label, or the text after a sequence or a heading. */
        if (is_open || context->ends_with_colon || !context->prefix_hash)
            context->has_route_word = context->has_trace_word = false;
        add_prose(scanner, token);
    }
    hash_prefix(context, token->span);
    if (ms_is_route_word(token->span)) {
        context->has_route_word = true;
        /* In "avoiding the walls, the path is", only the last noun is the label. */
        context->has_trace_word = false;
    }
    context->has_trace_word |= ms_span_is_in_list(token->span, TRACE_WORDS);
}

/* A short sequence before a colon is part of a label, as in "path from (0,0) to (4,4):". */
static void end_track_at_colon(struct ms_sequence_scanner *scanner,
                               struct ms_sequence_track *track) {
    struct ms_sequence *current = &track->current;
    if (current->element_count < MIN_LIST_SIZE && !is_labeled_as_route(&current->context))
        current->element_count = 0;
    current->has_trailing_prose = true;
    close_sequence(scanner, track);
    track->is_interrupted = false;
}

static void add_colon(struct ms_sequence_scanner *scanner, const struct ms_token *token) {
    scanner->repeats.pending = (struct ms_token){};
    end_track_at_colon(scanner, &scanner->move_track);
    end_track_at_colon(scanner, &scanner->position_track);
    scanner->repeats = (struct ms_repeat_state){};
    scanner->context.has_prose = scanner->context.ends_with_colon = true;
    hash_prefix(&scanner->context, token->span);
}

static void add_period(struct ms_sequence_scanner *scanner) {
    if (can_attach_suffix(&scanner->repeats)) attach_repeat_count(scanner);
    scanner->repeats.accepts_suffix = false;
    scanner->repeats.pending = (struct ms_token){};
    scanner->move_track.is_interrupted = scanner->position_track.is_interrupted = false;
    scanner->context.has_route_word = scanner->context.has_trace_word = false;
}

static void add_number(struct ms_sequence_scanner *scanner, const struct ms_token *token) {
    scanner->position_track.current.has_unpaired_number = true;
    if (token->value < 0 || token->decimal_count) {
        add_prose(scanner, token);
        return;
    }
    if (can_attach_suffix(&scanner->repeats)) attach_repeat_count(scanner);
    scanner->repeats.pending = *token;
}

/* Returns false if out of memory. */
static bool add_token(struct ms_sequence_scanner *scanner, const struct ms_token *token) {
    switch (token->kind) {
    case MS_TOKEN_POSITION: return add_position(scanner, token);
    case MS_TOKEN_LETTERS:
    case MS_TOKEN_DIRECTION: return add_moves(scanner, token);
    case MS_TOKEN_NUMBER: add_number(scanner, token); break;
    case MS_TOKEN_INDEX: scanner->context.is_list_item = true; break;
    case MS_TOKEN_AXES: scanner->axis_order = token->axis_order; break;
    case MS_TOKEN_WORD: add_word(scanner, token); break;
    case MS_TOKEN_COLON: add_colon(scanner, token); break;
    case MS_TOKEN_PERIOD: add_period(scanner); break;
    default: add_prose(scanner, token);
    }
    return true;
}

bool ms_scan_sequences(struct ms_sequence_scanner *scanner, struct ms_span line, bool *has_prose) {
    *has_prose = false;
    if (!ms_span_trim(line).size) return scanner->follows_empty_line = true;
    const bool is_after_heading = scanner->context.ends_with_colon && !scanner->has_elements;
    scanner->context = (struct ms_sequence_context){
        .has_trace_word = is_after_heading && scanner->context.has_trace_word};
    scanner->has_elements = false;
    scanner->line++;

    struct ms_lexer lexer = ms_make_lexer(line);
    for (struct ms_token token; ms_lexer_next(&lexer, &token);)
        if (!add_token(scanner, &token)) return false;
    close_sequence(scanner, &scanner->move_track);
    close_sequence(scanner, &scanner->position_track);
    *has_prose = scanner->context.has_prose || !scanner->has_elements;
    scanner->move_track.is_interrupted = scanner->position_track.is_interrupted = false;
    scanner->repeats = (struct ms_repeat_state){};
    scanner->follows_empty_line = false;
    return true;
}

void ms_end_sequences(struct ms_sequence_scanner *scanner) {
    offer_sequence(scanner, &scanner->move_track.joined);
    offer_sequence(scanner, &scanner->position_track.joined);
    scanner->context = (struct ms_sequence_context){};
}

void ms_sequence_scanner_free(struct ms_sequence_scanner *scanner) {
    ms_free(scanner->moves.items);
    ms_free(scanner->positions.items);
}
