#include "parse/classify/metadata_parser.h"

#include "io/fields.h"
#include "io/number.h"
#include "parse/tokenize/value.h"

/* Only this many bytes of a line are searched, which bounds the time per line. */
constexpr size_t MAX_SEARCH_LENGTH = 1000;
/* A line of at most this length cannot contain both a pair and a legend, as "size 5 0=wall" does.
 */
constexpr size_t MAX_SINGLE_DECLARATION_LENGTH = 12;

static const struct {
    const char *words;
    struct ms_keyword keyword;
} keywords[] = {
    {"start starting begin entry entrance origin", {MS_METADATA_START}},
    {"source src from", {MS_METADATA_START, .is_weak = true}},
    {"goal goals end ending exit exits finish destination dest dst", {MS_METADATA_GOAL}},
    {"target to", {MS_METADATA_GOAL, .is_weak = true}},
    {"size dimensions", {MS_METADATA_SIZE}},
    {"height rows", {MS_METADATA_SIZE, MS_ROW_AXIS}},
    {"width cols columns", {MS_METADATA_SIZE, MS_COL_AXIS}},
};

/* Words that may occur between a keyword and its numbers. */
constexpr char FILLER_WORDS[] =
    "and at is of pos position point cell node location coords row r y col column c x";
/* After these words a size keyword does not refer to the maze, as in "cell size". */
constexpr char SIZE_QUALIFIERS[] = "cell tile pixel block font step wall path";

/* Consumes the next run of digits, or the next camelCase word. Returns an empty span at the end. */
static struct ms_span next_token(struct ms_span *rest) {
    while (rest->size && !ms_is_digit(*rest->text) && !ms_is_ascii_letter(*rest->text))
        *rest = ms_span_skip(*rest, 1);
    struct ms_span token = {rest->text, rest->size != 0};
    for (const char *c = token.text + 1; token.size < rest->size; c++, token.size++)
        if (ms_is_digit(c[-1]) ? !ms_is_digit(*c)
                               : !ms_is_ascii_letter(*c) || (c[-1] >= 'a' && *c < 'a'))
            break;
    *rest = ms_span_skip(*rest, token.size);
    return token;
}

static struct ms_keyword find_keyword(struct ms_span word) {
    for (size_t i = 0; i < MS_COUNT(keywords); i++)
        if (ms_span_is_in_list(word, keywords[i].words)) return keywords[i].keyword;
    return (struct ms_keyword){MS_METADATA_UNKNOWN};
}

/* Returns false if `word` is not a filler word. The first axis name sets `keyword->axis`. */
static bool parse_filler_word(struct ms_span word, struct ms_keyword *keyword) {
    if (!keyword->axis && keyword->key != MS_METADATA_SIZE) {
        if (ms_span_is_in_list(word, "row r y")) keyword->axis = MS_ROW_AXIS;
        if (ms_span_is_in_list(word, "col column c x")) keyword->axis = MS_COL_AXIS;
        keyword->is_ordered = keyword->axis && !ms_span_is_in_list(word, "x y");
    }
    return ms_span_is_in_list(word, FILLER_WORDS);
}

struct ms_keyword ms_parse_keyword(struct ms_span name) {
    struct ms_keyword keyword = find_keyword(next_token(&name));
    for (struct ms_span word; (word = next_token(&name)).size;)
        if (!parse_filler_word(word, &keyword)) keyword.key = MS_METADATA_UNKNOWN;
    return keyword;
}

/* Finds two comma-separated numbers after a bracket, a colon or an equals sign in `text`. */
static bool find_pair(struct ms_span text, struct ms_number_pair *pair) {
    for (; text.size; text = ms_span_skip(text, 1)) {
        if (!ms_is_byte_in_set(*text.text, "([:=")) continue;
        struct ms_span rest = ms_span_strip(text, "([:= ", "");
        if (!ms_consume_digits(&rest, &pair->first) || !rest.size || *rest.text != ',') continue;
        rest = ms_span_strip(rest, ", ", "");
        if (ms_consume_digits(&rest, &pair->second)) return true;
    }
    return false;
}

/* Returns `text` from the bracket if it assigns a constructed position, as "= new Point(1, 2)"
 * does.
 */
static struct ms_span skip_constructor(struct ms_span text) {
    struct ms_span rest = ms_span_trim(text);
    if (!rest.size || *rest.text != '=') return text;
    struct ms_span name = next_token(&rest);
    while (ms_span_is_in_list(name, "new std make"))
        name = next_token(&rest);
    const bool is_constructor =
        ms_span_is_in_list(name, "point pair coordinate coord node int tuple");
    return is_constructor && rest.size && ms_is_byte_in_set(*rest.text, "([{") ? rest : text;
}

/* Consumes the numbers that follow `keyword` from *text. Returns true if they form a declaration,
 * even an invalid one. */
static bool parse_keyword_value(struct ms_metadata *metadata, struct ms_keyword keyword,
                                struct ms_span *text, uint64_t line) {
    const size_t expected_count = keyword.axis ? 1 : 2;
    const bool is_endpoint = ms_is_endpoint_key(keyword.key) && !keyword.is_weak;
    struct ms_span rest = skip_constructor(*text);
    const char *const value_start = rest.text;
    int64_t numbers[2];
    size_t count = 0;
    bool names_both_endpoints = false; /* as in "start, end = ..." */
    for (struct ms_span token; count < expected_count && (token = next_token(&rest)).size;) {
        const struct ms_keyword other = find_keyword(token);
        if (ms_consume_digits(&(struct ms_span){token.text, token.size}, &numbers[count])) {
            count++;
            *text = rest;
        } else if (is_endpoint && !count && ms_is_endpoint_key(other.key)) {
            names_both_endpoints |= other.key != keyword.key && !other.is_weak;
        } else if (!parse_filler_word(token, &keyword)) {
            break;
        }
    }
    const struct ms_span remainder = ms_span_trim(*text);
    const bool has_text_value = /* as in "Start: top left" */
        remainder.size > 1 && ms_is_byte_in_set(*remainder.text, ":=");
    if (is_endpoint && (count ? names_both_endpoints : has_text_value)) {
        metadata->invalid_endpoint_line = line;
        return true;
    }
    const bool is_comma_pair =
        count == 2 && memchr(value_start, ',', (size_t)(rest.text - value_start));
    const bool needs_comma_pair = keyword.is_weak && !keyword.axis;
    if (!count || (needs_comma_pair && !is_comma_pair)) return false;
    const bool is_col_first = keyword.axis == MS_COL_AXIS;
    if (count == 1 && !keyword.axis && keyword.key != MS_METADATA_SIZE)
        metadata->invalid_endpoint_line = line;
    else
        ms_metadata_set_pair(
            metadata, keyword.key,
            (struct ms_number_pair){
                numbers[is_col_first ? count - 1 : 0], numbers[is_col_first ? 0 : count - 1], line,
                count == 1 && keyword.axis ? keyword.axis : MS_BOTH_AXES, keyword.is_ordered});
    return true;
}

/* Consumes the next word or symbol of a legend from the nonempty *rest, without quotes. */
static struct ms_span next_legend_token(struct ms_span *rest) {
    struct ms_span token = {rest->text, 1};
    while (token.size < rest->size && !ms_is_byte_in_set(*rest->text, "=:") &&
           !ms_is_byte_in_set(rest->text[token.size], " \t,;()=:"))
        token.size++;
    *rest = ms_span_skip(*rest, token.size);
    token = ms_span_strip(token, "'\"", token.size > 1 ? "'\"." : "");
    if (ms_span_is_in_list(token, "0s 1s 0's 1's")) token.size = 1;
    return token;
}

/* True if `token` connects a symbol with its role. A hyphen may instead be the symbol of `entry`.
 */
static bool is_connective(struct ms_span token, struct ms_legend_entry entry, bool has_connective) {
    if (ms_span_equals_ignore_case(token, "-"))
        return !has_connective && (entry.role || ms_is_code_point_in_set(entry.symbol, "01"));
    return ms_span_is_in_list(
        token, "= : -> is are for means marks represents indicates denotes a an the");
}

bool ms_parse_legend(struct ms_metadata *metadata, struct ms_span text) {
    struct ms_legend_entry entry = {};
    bool has_connective = false, found = false;
    while ((text = ms_span_strip(text, " \t,;()", "")).size) {
        const struct ms_span token = next_legend_token(&text);
        if (is_connective(token, entry, has_connective)) {
            has_connective = entry.symbol || entry.role;
        } else if (ms_span_is_in_list(token, "wall walls blocked obstacle obstacles")) {
            entry.role = MS_WALL;
        } else if (ms_span_is_in_list(token,
                                      "open floor free path paths passage passages walkable")) {
            entry.role = MS_FLOOR;
        } else if (!(entry.symbol = ms_parse_symbol(token))) {
            entry.role = MS_UNKNOWN_ROLE;
            has_connective = false;
        }
        if (!entry.symbol || !entry.role) continue;
        /* The symbols 0 and 1 need no connective, as in "0 wall". */
        if (!has_connective && !ms_is_code_point_in_set(entry.symbol, "01")) continue;
        ms_metadata_add_legend_entry(metadata, entry);
        entry = (struct ms_legend_entry){};
        found = true;
        has_connective = false;
    }
    return found;
}

bool ms_is_item_number(struct ms_line line) {
    struct ms_span text = ms_span_trim(ms_line_to_span(line));
    return ms_consume_digits(&text, &(int64_t){0}) && text.size == 1 &&
           ms_is_byte_in_set(*text.text, ".)");
}

/* Parses every keyword in `text` with its value. Returns true if there is any declaration. */
static bool parse_labeled_values(struct ms_metadata *metadata, struct ms_span text, uint64_t line) {
    bool found = false;
    for (struct ms_span previous = {"", 0}, token; (token = next_token(&text)).size;
         previous = token) {
        if (ms_is_digit(*token.text)) continue;
        const struct ms_keyword keyword = find_keyword(token);
        if (ms_is_endpoint_key(keyword.key) ||
            (keyword.key == MS_METADATA_SIZE && !ms_span_is_in_list(previous, SIZE_QUALIFIERS)))
            found |= parse_keyword_value(metadata, keyword, &text, line);
    }
    return found;
}

bool ms_parse_metadata_line(struct ms_metadata *metadata, struct ms_line line,
                            uint64_t line_number) {
    if (!metadata->first_line) metadata->first_line = line_number;
    int64_t numbers[MS_MAX_UNLABELED_NUMBERS];
    const size_t count =
        ms_is_item_number(line) ? 0 : ms_parse_integer_list(line, numbers, MS_COUNT(numbers));
    if (count) {
        if (!metadata->unlabeled_count) metadata->may_have_case_count = count == 1;
        ms_metadata_add_unlabeled(metadata, numbers, count, line_number);
        return true;
    }
    const struct ms_span text = {line.text, MS_MIN(line.size, MAX_SEARCH_LENGTH)};
    if (ms_span_equals_ignore_case(ms_span_trim(text), "Solution path found:")) {
        metadata->is_solved = true;
        return true;
    }
    bool found = parse_labeled_values(metadata, text, line_number);
    struct ms_number_pair pair = {.line = line_number, .axes = MS_BOTH_AXES};
    if (!found && (found = find_pair(text, &pair)))
        ms_metadata_set_pair(metadata, MS_METADATA_UNKNOWN, pair);
    if (!found || text.size > MAX_SINGLE_DECLARATION_LENGTH)
        found |= ms_parse_legend(metadata, text);
    metadata->has_title |= !found;
    return found;
}
