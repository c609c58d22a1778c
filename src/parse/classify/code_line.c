#include "parse/classify/code_line.h"

#include "parse/classify/line_kind.h"
#include "parse/classify/metadata_parser.h"

/* Only this many bytes of a line are examined, which bounds the time for a long row. */
constexpr size_t MAX_EXAMINED_SIZE = 200;

static bool has_prefix(struct ms_span text, const char *prefix) {
    return text.size >= strlen(prefix) && memcmp(text.text, prefix, strlen(prefix)) == 0;
}

static struct ms_span get_examined_text(struct ms_line line) {
    return ms_span_trim((struct ms_span){line.text, MS_MIN(line.size, MAX_EXAMINED_SIZE)});
}

/* Consumes an identifier, which may be qualified with dots, and returns it. */
static struct ms_span consume_identifier(struct ms_span *text) {
    struct ms_span name = {text->text, 0};
    for (; name.size < text->size; name.size++) {
        const char c = text->text[name.size];
        if (!ms_is_ascii_letter(c) && !(name.size && (ms_is_digit(c) || c == '_' || c == '.')))
            break;
    }
    *text = ms_span_skip(*text, name.size);
    return name;
}

bool ms_is_code_line(struct ms_line line) {
    static const char *const prefixes[] = {"#include", "#define", "#ifndef", "#pragma",
                                           "#!/",      "/*",      "\"\"\"",  "'''"};
    struct ms_span text = get_examined_text(line);
    const bool may_have_prefix = text.size > 1 && *text.text < '0' && text.text[1] != '#';
    for (size_t i = 0; may_have_prefix && i < MS_COUNT(prefixes); i++)
        if (has_prefix(text, prefixes[i])) return true;
    const struct ms_span name = consume_identifier(&text);
    if (!name.size || !text.size) return false;
    if (*text.text == ' ' && *name.text >= 'a' &&
        ms_span_is_in_list(
            name,
            "import package using def class public private static function fn func const let var int void"))
        return true;
    const bool is_call = *text.text == '(' && ms_span_contains(text, ')');
    const bool is_import = has_prefix(name, "from") && memmem(text.text, text.size, " import ", 8);
    const bool is_statement = ms_is_byte_in_set(text.text[text.size - 1], ";{:") &&
                              (ms_span_contains(text, '=') || ms_span_contains(text, '('));
    const struct ms_span value = ms_span_strip(text, " =", "");
    const bool is_assignment =
        has_prefix(ms_span_trim(text), "=") && value.size &&
        (ms_is_digit(*value.text) || *value.text == '[' || ms_span_contains(value, '('));
    if (!is_call && !is_import && !is_statement && !is_assignment) return false;
    /* Declarations such as "start = (1, 2)" and "robot = (1, 2)" also occur outside programs. */
    struct ms_metadata metadata = {};
    return !ms_parse_metadata_line(&metadata, line, 1) ||
           (metadata.unknown_pair_count && !ms_is_number_pair(ms_span_to_line(value)));
}

/* Returns `text` after the first `terminator`, or a span with nullptr if there is none. */
static struct ms_span skip_past(struct ms_span text, const char *terminator) {
    const char *found = memmem(text.text, text.size, terminator, strlen(terminator));
    return found ? ms_span_skip(text, (size_t)(found - text.text) + strlen(terminator))
                 : (struct ms_span){};
}

static bool starts_line_comment(struct ms_span text) {
    return has_prefix(text, "#") || has_prefix(text, "//");
}

/* Returns the terminator of the block comment or docstring that opens `text`, or nullptr. */
static const char *get_comment_terminator(struct ms_span text) {
    if (has_prefix(text, "/*")) return "*/";
    return has_prefix(text, "\"\"\"") ? "\"\"\"" : has_prefix(text, "'''") ? "'''" : nullptr;
}

bool ms_lex_code_line(struct ms_code_lexer *lexer, struct ms_line line) {
    struct ms_span text = ms_span_trim(ms_line_to_span(line));
    const bool is_comment = lexer->comment_terminator || starts_line_comment(text) ||
                            has_prefix(text, "%") || get_comment_terminator(text);
    while (text.size) {
        if (lexer->comment_terminator) {
            text = skip_past(text, lexer->comment_terminator);
            if (text.text) lexer->comment_terminator = nullptr;
        } else if ((lexer->comment_terminator = get_comment_terminator(text))) {
            text = ms_span_skip(text, strlen(lexer->comment_terminator));
        } else if (ms_is_byte_in_set(*text.text, "\"'")) {
            text = skip_past(ms_span_skip(text, 1), *text.text == '"' ? "\"" : "'");
        } else {
            text = ms_span_skip(text, starts_line_comment(text) ? text.size : 1);
        }
    }
    return is_comment;
}

/* True if `text` has an assignment or a label, and no comparison or arithmetic. */
static bool is_constant_assignment(struct ms_span text) {
    for (size_t i = 0; i < text.size && !starts_line_comment(ms_span_skip(text, i)); i++) {
        const struct ms_span rest = ms_span_skip(text, i);
        if (ms_is_byte_in_set(*rest.text, "+-*!") || has_prefix(rest, "==") ||
            has_prefix(rest, "<=") || has_prefix(rest, ">="))
            return false;
    }
    consume_identifier(&text);
    return ms_span_contains(text, '=') || has_prefix(text, ":");
}

/* True if `text` has two comma-separated numbers. */
static bool has_number_pair(struct ms_span text) {
    for (size_t i = 1; i < text.size; i++) {
        if (text.text[i] != ',' || !ms_is_digit(text.text[i - 1])) continue;
        const struct ms_span rest = ms_span_trim(ms_span_skip(text, i + 1));
        if (rest.size && ms_is_digit(*rest.text)) return true;
    }
    return false;
}

/* Stores the endpoints of a call such as "find_path(maze, 0, 0, 7, 5)" in the zeroed `metadata`.
 * Returns false if `text` ends with no such call. */
static bool parse_solver_call(struct ms_metadata *metadata, struct ms_span text,
                              uint64_t line_number) {
    static const char *const solver_words[] = {"solve", "path",   "bfs",     "dfs",
                                               "star",  "search", "dijkstra"};
    const char *comma = memchr(text.text, ',', text.size);
    const struct ms_span callee = {text.text, comma ? (size_t)(comma - text.text) : 0};
    int64_t numbers[4];
    if (!ms_span_contains(callee, '(') || ms_is_digit(callee.text[callee.size - 1]) ||
        ms_parse_integer_list(ms_span_to_line(ms_span_skip(text, callee.size)), numbers, 4) != 4 ||
        !ms_span_contains_any(callee, solver_words, MS_COUNT(solver_words)))
        return false;
    metadata->first_line = line_number;
    metadata->pairs[MS_METADATA_START] =
        (struct ms_number_pair){numbers[0], numbers[1], line_number, MS_BOTH_AXES};
    metadata->pairs[MS_METADATA_GOAL] =
        (struct ms_number_pair){numbers[2], numbers[3], line_number, MS_BOTH_AXES};
    return true;
}

void ms_parse_code_metadata(struct ms_metadata *metadata, struct ms_line line, bool is_comment,
                            uint64_t line_number) {
    const struct ms_span text = get_examined_text(line);
    struct ms_metadata found = {};
    if (!is_comment && parse_solver_call(&found, text, line_number)) {
        ms_metadata_merge(metadata, &found);
        return;
    }
    if (!is_comment && !is_constant_assignment(text)) return;
    if (!ms_parse_metadata_line(&found, ms_span_to_line(text), line_number)) return;
    struct ms_metadata kept = {.first_line = line_number};
    for (size_t i = 0; i < found.legend_count; i++)
        ms_metadata_add_legend_entry(&kept, found.legend[i]);
    if (!found.invalid_endpoint_line) {
        kept.pairs[MS_METADATA_START] = found.pairs[MS_METADATA_START];
        kept.pairs[MS_METADATA_GOAL] = found.pairs[MS_METADATA_GOAL];
    } else if (!is_comment && has_number_pair(text)) {
        kept.invalid_endpoint_line = line_number;
    }
    ms_metadata_merge(metadata, &kept);
}
