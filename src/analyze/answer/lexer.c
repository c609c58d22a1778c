#include "analyze/answer/lexer.h"

#include "io/number.h"

/* Each lex_ function takes the text at the start of a token. If the token is of its kind, it fills
 * in *token and returns its size in bytes. Otherwise it returns 0. */

static char peek_byte(struct ms_span text, size_t index) {
    return index < text.size ? text.text[index] : (char)'\0';
}

static bool is_alphanumeric(char c) {
    return ms_is_ascii_letter(c) || ms_is_digit(c);
}

static bool consume_prefix(struct ms_span *text, const char *prefix) {
    const size_t size = strlen(prefix);
    if (text->size < size || memcmp(text->text, prefix, size) != 0) return false;
    *text = ms_span_skip(*text, size);
    return true;
}

static struct ms_span consume_letters(struct ms_span *text) {
    struct ms_span word = {text->text, 0};
    while (ms_is_ascii_letter(peek_byte(*text, word.size)))
        word.size++;
    *text = ms_span_skip(*text, word.size);
    return word;
}

static bool starts_with_number(struct ms_span text) {
    return ms_is_digit(peek_byte(text, peek_byte(text, 0) == '-'));
}

/* Consumes an integer, which may be written as NumPy prints it: np.int64(3). */
static bool consume_coordinate(struct ms_span *text, int32_t *coordinate) {
    const bool is_wrapped = peek_byte(*text, 0) == 'n' && (consume_prefix(text, "np.int64(") ||
                                                           consume_prefix(text, "np.int32("));
    const bool is_negative = consume_prefix(text, "-");
    int64_t value;
    if (!ms_consume_digits(text, &value)) return false;
    *coordinate = (int32_t)MS_MIN(value, 2 * (int64_t)MS_MAX_SIDE) * (is_negative ? -1 : 1);
    const bool has_fraction = peek_byte(*text, 0) == '.' && ms_is_digit(peek_byte(*text, 1));
    return !has_fraction && (!is_wrapped || consume_prefix(text, ")"));
}

static size_t lex_unnamed_position(struct ms_span text, struct ms_token *token) {
    struct ms_span rest = text;
    if (!consume_coordinate(&rest, &token->position.row)) return 0;
    struct ms_span separator = rest;
    if (!consume_prefix(&rest, "][")) rest = ms_span_strip(rest, " \t,;\"'", "");
    separator.size -= rest.size;
    if (!separator.size || !consume_coordinate(&rest, &token->position.col) ||
        ms_is_ascii_letter(peek_byte(rest, 0)))
        return 0;
    token->kind = MS_TOKEN_POSITION;
    token->is_in_number_row = rest.size > separator.size &&
                              memcmp(rest.text, separator.text, separator.size) == 0 &&
                              starts_with_number(ms_span_skip(rest, separator.size));
    return text.size - rest.size;
}

static enum ms_axis_order get_axis_order(struct ms_span first, struct ms_span second) {
    static const struct {
        const char *first, *second;
        enum ms_axis_order order;
    } pairs[] = {{"row r", "col column c", MS_AXES_ROW_COL},
                 {"col column c", "row r", MS_AXES_COL_ROW},
                 {"x", "y", MS_AXES_X_Y},
                 {"y", "x", MS_AXES_ROW_COL}};
    for (size_t i = 0; i < MS_COUNT(pairs); i++)
        if (ms_span_is_in_list(first, pairs[i].first) &&
            ms_span_is_in_list(second, pairs[i].second))
            return pairs[i].order;
    return MS_AXES_UNDECLARED;
}

/* Lexes two axis names: a position if a coordinate follows each name, and otherwise a header. */
static size_t lex_axes(struct ms_span text, struct ms_token *token) {
    if (!ms_is_byte_in_set((char)(*text.text | 0x20), "rcxy")) return 0;
    struct ms_span rest = text;
    const struct ms_span first = consume_letters(&rest);
    if (first.size > strlen("column")) return 0;
    rest = ms_span_strip(rest, " \t=:\"'", "");
    const bool has_coordinates = starts_with_number(rest);
    if (has_coordinates && !consume_coordinate(&rest, &token->position.row)) return 0;
    rest = ms_span_strip(rest, " \t,;|\"'", "");
    token->axis_order = get_axis_order(first, consume_letters(&rest));
    if (!token->axis_order) return 0;
    if (has_coordinates) rest = ms_span_strip(rest, " \t=:\"'", "");
    if (has_coordinates && !consume_coordinate(&rest, &token->position.col)) return 0;
    token->kind = has_coordinates ? MS_TOKEN_POSITION : MS_TOKEN_AXES;
    return text.size - rest.size;
}

/* An alphabet is a set of letters that can occur in one token. */
enum { UDLR = 1, COMPASS = 2, RELATIVE = 4, ARROWS = 8, ANY_ALPHABET = 15 };

static const struct {
    uint8_t alphabets, heading;
} letters[256] = {
    ['U'] = {UDLR, 0},
    ['R'] = {UDLR | RELATIVE, 2},
    ['D'] = {UDLR, 4},
    ['L'] = {UDLR | RELATIVE, 6},
    ['u'] = {UDLR, 0},
    ['r'] = {UDLR | RELATIVE, 2},
    ['d'] = {UDLR, 4},
    ['l'] = {UDLR | RELATIVE, 6},
    ['N'] = {COMPASS, 0},
    ['E'] = {COMPASS, 2},
    ['S'] = {COMPASS, 4},
    ['W'] = {COMPASS, 6},
    ['n'] = {COMPASS, 0},
    ['e'] = {COMPASS, 2},
    ['s'] = {COMPASS, 4},
    ['w'] = {COMPASS, 6},
    ['^'] = {ARROWS, 0},
    ['>'] = {ARROWS, 2},
    ['v'] = {ARROWS, 4},
    ['<'] = {ARROWS, 6},
    ['F'] = {RELATIVE, MS_FORWARD},
    ['f'] = {RELATIVE, MS_FORWARD},
};

unsigned ms_get_letter_heading(uint32_t letter) {
    if (letter < 0x80) return letters[letter].alphabets ? letters[letter].heading : MS_NO_HEADING;
    static const uint32_t arrows[] = U"↑↗→↘↓↙←↖";
    unsigned heading = 0;
    while (heading < MS_NO_HEADING && arrows[heading] != letter)
        heading++;
    return heading;
}

/* Whether `word` consists of move letters, but is English, since another word is next to it. */
static bool is_english_word(const struct ms_lexer *lexer, struct ms_span word) {
    const size_t offset = (size_t)(word.text - lexer->line.text), end = offset + word.size;
    const bool follows_word =
        offset >= 2 && word.text[-1] == ' ' && ms_is_ascii_letter(word.text[-2]);
    const bool precedes_word =
        peek_byte(lexer->line, end) == ' ' && ms_is_ascii_letter(peek_byte(lexer->line, end + 1));
    return (follows_word || precedes_word) &&
           ms_span_is_in_list(word, "we see sees seen new news sense dull url");
}

static size_t lex_letters(const struct ms_lexer *lexer, struct ms_token *token) {
    const struct ms_span text = lexer->rest;
    /* A run of arrows that was rejected is not scanned again from inside, which would be quadratic.
     */
    const bool is_inside_run =
        text.text > lexer->line.text &&
        (ms_is_byte_in_set(text.text[-1], "<>^v") || ms_is_digit(text.text[-1]));
    unsigned alphabets = is_inside_run ? ANY_ALPHABET - ARROWS : ANY_ALPHABET, case_bits = 0;
    size_t size = 0, digit_count = 0;
    for (; size < text.size; size++) {
        const uint8_t c = (uint8_t)text.text[size];
        if (alphabets & letters[c].alphabets) {
            alphabets &= letters[c].alphabets;
            case_bits |= c;
        } else if (ms_is_digit((char)c)) {
            digit_count++;
        } else {
            break;
        }
    }
    const struct ms_span span = {text.text, size};
    const bool is_contraction =
        peek_byte(text, size) == '\'' && ms_is_ascii_letter(peek_byte(text, size + 1));
    if (size == digit_count || is_alphanumeric(peek_byte(text, size)) || is_contraction) return 0;
    /* Without a vertical arrow, < and > are more likely brackets or a prompt. */
    if (alphabets == ARROWS && !ms_span_contains(span, 'v') && !ms_span_contains(span, '^'))
        return 0;
    token->has_lowercase = alphabets != ARROWS && case_bits & 0x20;
    if (token->has_lowercase && is_english_word(lexer, span)) return 0;
    token->kind = MS_TOKEN_LETTERS;
    token->move_count = size - digit_count;
    return size;
}

static size_t lex_arrows(struct ms_span text, struct ms_token *token) {
    struct ms_span rest = text;
    for (struct ms_span next = rest; next.size && *next.text & 0x80; rest = next) {
        if (ms_get_letter_heading(ms_span_consume_code_point(&next)) == MS_NO_HEADING) break;
        token->kind = MS_TOKEN_LETTERS;
        token->move_count++;
    }
    return text.size - rest.size;
}

static unsigned get_word_heading(struct ms_span word) {
    static const char *const names[] = {"up north upward upwards",
                                        "northeast upright",
                                        "right east",
                                        "southeast downright",
                                        "down south downward downwards",
                                        "southwest downleft",
                                        "left west",
                                        "northwest upleft",
                                        [MS_NO_HEADING] = "",
                                        [MS_FORWARD] = "forward forwards straight"};
    if (!word.size || !ms_is_byte_in_set((char)(*word.text | 0x20), "udlrnsewf"))
        return MS_NO_HEADING;
    for (unsigned heading = 0; heading < MS_COUNT(names); heading++)
        if (ms_span_is_in_list(word, names[heading])) return heading;
    return MS_NO_HEADING;
}

/* Two directions with a hyphen are a diagonal, unless they are part of a longer chain. */
static size_t lex_direction(const struct ms_lexer *lexer, struct ms_token *token) {
    struct ms_span rest = lexer->rest;
    token->heading = get_word_heading(consume_letters(&rest));
    if (token->heading == MS_NO_HEADING) return 0;
    const bool follows_hyphen = lexer->rest.text > lexer->line.text && lexer->rest.text[-1] == '-';
    if (!follows_hyphen && ms_is_byte_in_set(peek_byte(rest, 0), "-_")) {
        struct ms_span next = ms_span_skip(rest, 1);
        const unsigned second = get_word_heading(consume_letters(&next));
        const unsigned diagonal = MS_MIN(ms_combine_headings(token->heading, second),
                                         ms_combine_headings(second, token->heading));
        const bool is_chain = peek_byte(next, 0) == '-' && ms_is_ascii_letter(peek_byte(next, 1));
        if (diagonal != MS_NO_HEADING && !is_chain) {
            token->heading = diagonal;
            rest = next;
        }
    }
    token->kind = MS_TOKEN_DIRECTION;
    token->move_count = 1;
    return lexer->rest.size - rest.size;
}

static size_t lex_index(const struct ms_lexer *lexer, struct ms_token *token) {
    struct ms_span rest = lexer->rest;
    const bool is_first = lexer->previous_kind == MS_TOKEN_END && !token->follows_bracket;
    const bool is_step = (*rest.text | 0x20) == 's';
    if (is_step && !ms_span_equals_ignore_case(consume_letters(&rest), "step")) return 0;
    if (is_step && lexer->previous_kind == MS_TOKEN_NUMBER) return 0;
    if (is_step) rest = ms_span_strip(rest, " #", "");
    if (!ms_consume_digits(&rest, &(int64_t){})) return 0;
    const bool has_terminator = ms_is_byte_in_set(peek_byte(rest, 0), is_first ? ":.)" : ":") &&
                                !ms_is_digit(peek_byte(rest, 1)) && rest.size > 1;
    const bool is_label = lexer->previous_kind == MS_TOKEN_WORD && !is_step;
    if (is_label || (!has_terminator && !is_step)) return 0;
    token->kind = MS_TOKEN_INDEX;
    return lexer->rest.size - rest.size + has_terminator;
}

static size_t lex_number(struct ms_span text, struct ms_token *token) {
    struct ms_span rest = text;
    token->is_multiplier =
        consume_prefix(&rest, "x") || consume_prefix(&rest, "×") || consume_prefix(&rest, "*");
    if (token->is_multiplier && *text.text != '*') rest = ms_span_strip(rest, " ", "");
    if (!starts_with_number(rest)) return 0;
    const char *first = rest.text;
    consume_prefix(&rest, "-");
    ms_consume_digits(&rest, &(int64_t){});
    if (peek_byte(rest, 0) == '.' && ms_is_digit(peek_byte(rest, 1))) {
        rest = ms_span_skip(rest, 1);
        ms_consume_digits(&rest, &(int64_t){});
    }
    struct ms_number number;
    if (!ms_parse_number((struct ms_span){first, (size_t)(rest.text - first)}, &number)) return 0;
    if (peek_byte(rest, 0) == 'x' && !is_alphanumeric(peek_byte(rest, 1)))
        token->is_multiplier = consume_prefix(&rest, "x");
    if (is_alphanumeric(peek_byte(rest, 0))) return 0;
    token->kind = MS_TOKEN_NUMBER;
    token->value = number.value;
    token->decimal_count = number.decimal_count;
    return text.size - rest.size;
}

/* A word includes digits and inner apostrophes. It may spell a number. */
static size_t lex_word(struct ms_span text, struct ms_token *token) {
    static const char *const numbers[] = {"one once", "two twice", "three thrice", "four", "five",
                                          "six",      "seven",     "eight",        "nine", "ten"};
    struct ms_span rest = text;
    while (is_alphanumeric(peek_byte(rest, 0))) {
        struct ms_span next = rest = ms_span_skip(rest, 1);
        const bool has_apostrophe = consume_prefix(&next, "'") || consume_prefix(&next, "’");
        if (has_apostrophe && ms_is_ascii_letter(peek_byte(next, 0))) rest = next;
    }
    const struct ms_span word = {text.text, text.size - rest.size};
    token->kind = MS_TOKEN_WORD;
    for (size_t i = 0; word.size >= 3 && word.size <= 6 && i < MS_COUNT(numbers); i++) {
        if (!ms_span_is_in_list(word, numbers[i])) continue;
        token->kind = MS_TOKEN_NUMBER;
        token->value = (double)i + 1;
        token->is_multiplier = ms_span_is_in_list(word, "once twice thrice");
    }
    return word.size;
}

static size_t lex_punctuation(struct ms_span text, struct ms_token *token) {
    struct ms_span rest = text;
    const uint32_t character = ms_span_consume_code_point(&rest);
    token->kind = MS_TOKEN_SYMBOL;
    if (ms_is_code_point_in_set(character, ":=")) token->kind = MS_TOKEN_COLON;
    if (ms_is_code_point_in_set(character, ".!?") && !is_alphanumeric(peek_byte(rest, 0)) &&
        peek_byte(rest, 0) != '.')
        token->kind = MS_TOKEN_PERIOD;
    return text.size - rest.size;
}

/* Whether the arrow before `rest` links two tokens, and so is not a move to the right. */
static bool is_connecting_arrow(const struct ms_lexer *lexer, struct ms_span rest) {
    const char next = peek_byte(ms_span_strip(rest, " ", ""), 0);
    return is_alphanumeric(next) || ms_is_byte_in_set(next, "([") ||
           lexer->previous_kind == MS_TOKEN_POSITION || lexer->previous_kind == MS_TOKEN_DIRECTION;
}

/* Consumes one separator, and notes its kind in *token. Returns false if none comes next. */
static bool consume_separator(struct ms_lexer *lexer, struct ms_token *token) {
    static const char *const arrows[] = {"->", "=>", "<-", "⇒", "➡", "\\to", "\\rightarrow"};
    struct ms_span rest = lexer->rest;
    const char c = peek_byte(rest, 0);
    if (!rest.size || is_alphanumeric(c)) return false;
    bool is_arrow = false;
    for (size_t i = 0; !is_arrow && i < MS_COUNT(arrows); i++)
        is_arrow = c == *arrows[i] && consume_prefix(&rest, arrows[i]);
    if (!is_arrow && consume_prefix(&rest, "→")) {
        if (!is_connecting_arrow(lexer, rest)) return false;
        is_arrow = true;
    }
    if (!is_arrow) {
        const bool follows_token = rest.text > lexer->line.text && is_alphanumeric(rest.text[-1]);
        const bool starts_number = ms_is_digit(peek_byte(rest, 1)) &&
                                   (c == '-' ? !follows_token : c == '*' && follows_token);
        if (starts_number || !ms_is_byte_in_set(c, " \t,;\"'()[]{}<>`*-_|$")) return false;
        if (ms_is_byte_in_set(c, "<>") && lexer->previous_kind != MS_TOKEN_POSITION &&
            (!follows_token || rest.text[-1] == 'v')) {
            /* The run of < and > is scanned once: it is either moves or one separator. */
            const struct ms_span next = ms_span_strip(rest, "<>", "");
            if (lex_letters(lexer, &(struct ms_token){})) return false;
            rest = ms_span_skip(rest, rest.size - next.size - 1);
        }
        rest = ms_span_skip(rest, 1);
    }
    token->follows_comma |= is_arrow || ms_is_byte_in_set(c, ",;");
    token->follows_bracket |= ms_is_byte_in_set(c, "([{");
    lexer->rest = rest;
    return true;
}

static size_t lex_bullet(struct ms_lexer *lexer, struct ms_token *token) {
    struct ms_span rest = lexer->rest = ms_span_strip(lexer->rest, " \t", "");
    if (!consume_prefix(&rest, "- ") && !consume_prefix(&rest, "* ") &&
        !consume_prefix(&rest, "• "))
        return 0;
    token->kind = MS_TOKEN_INDEX;
    return lexer->rest.size - rest.size;
}

static size_t lex_token(const struct ms_lexer *lexer, struct ms_token *token) {
    const struct ms_span text = lexer->rest;
    size_t size = lex_index(lexer, token);
    if (!size) size = lex_unnamed_position(text, token);
    if (!size) size = lex_axes(text, token);
    if (!size) size = lex_letters(lexer, token);
    if (!size) size = lex_direction(lexer, token);
    if (!size) size = lex_number(text, token);
    if (!size) size = lex_arrows(text, token);
    if (!size) size = lex_word(text, token);
    return size ? size : lex_punctuation(text, token);
}

bool ms_lexer_next(struct ms_lexer *lexer, struct ms_token *token) {
    *token = (struct ms_token){};
    size_t size = lexer->previous_kind == MS_TOKEN_END ? lex_bullet(lexer, token) : 0;
    while (!size && consume_separator(lexer, token))
        continue;
    if (!lexer->rest.size) return false;
    if (!size) size = lex_token(lexer, token);
    token->span = (struct ms_span){lexer->rest.text, size};
    lexer->rest = ms_span_skip(lexer->rest, size);
    lexer->previous_kind = token->kind;
    return true;
}
