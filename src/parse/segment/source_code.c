#include "parse/segment/source_code.h"

#include "parse/classify/line_kind.h"
#include "parse/tokenize/array.h"

/* Bound the input that is buffered, and the time, in the search for the first maze. */
constexpr size_t MAX_SEARCH_SIZE = 1 << 20;
constexpr size_t MAX_SEARCH_LINES = 10000;

/* Returns the text of `line` before `bracket`, up to any equals sign. */
static struct ms_span get_declaration(struct ms_line line, const char *bracket) {
    const char *equals = memchr(line.text, '=', (size_t)(bracket - line.text));
    return ms_span_trim(
        (struct ms_span){line.text, (size_t)((equals ? equals : bracket) - line.text)});
}

enum ms_status ms_scan_program_line(struct ms_source_state *state, struct ms_input *input,
                                    size_t offset, const struct ms_read_options *options,
                                    struct ms_metadata *metadata, const struct ms_dialect **dialect,
                                    struct ms_error *error) {
    struct ms_line line;
    *dialect = nullptr;
    MS_TRY(ms_input_peek_line(input, offset, &line, error));
    struct ms_code_lexer lexer = state->lexer;
    const bool is_comment = ms_lex_code_line(&lexer, line);
    const char *bracket = is_comment ? nullptr : ms_find_array_start(line);
    if (bracket) {
        const struct ms_span declaration = get_declaration(line, bracket);
        if (declaration.size) state->hint = ms_get_name_hint(declaration);
        if (declaration.size || state->follows_equals_sign)
            MS_TRY(ms_classify_array_literal(input, offset, state->hint, options, dialect, error));
        state->follows_equals_sign = false;
        if (*dialect) return MS_OK;
        MS_TRY(ms_input_peek_line(input, offset, &line, error));
    }
    state->lexer = lexer;
    const struct ms_span text = ms_span_trim(ms_line_to_span(line));
    if (!is_comment && text.size) {
        state->follows_equals_sign = text.text[text.size - 1] == '=';
        if (state->follows_equals_sign) state->hint = ms_get_name_hint(text);
    }
    if (metadata) ms_parse_code_metadata(metadata, line, is_comment, input->line);
    return MS_OK;
}

/* True if `line` is a row of a grid in plain text, which has none of the punctuation of code. */
static bool is_plain_row(struct ms_line line, const struct ms_read_options *options) {
    if (!line.size || line.text[line.size - 1] == ',') return false;
    for (size_t i = 0; i < line.size; i++)
        if (ms_is_byte_in_set(line.text[i], "()[]{}=\"'/")) return false;
    const enum ms_line_kind kind = ms_classify_line(line, options);
    return kind == MS_LINE_ROW || kind == MS_LINE_NUMBERS;
}

/* Sets *is_found if an array literal with a maze follows, before any grid in plain text. */
static enum ms_status search_maze_literal(struct ms_input *input,
                                          const struct ms_read_options *options, bool *is_found,
                                          struct ms_error *error) {
    constexpr size_t MIN_PLAIN_ROWS = 2;
    struct ms_source_state state = {};
    for (size_t offset = 0, line_count = 0, row_count = 0;
         offset < MAX_SEARCH_SIZE && line_count < MAX_SEARCH_LINES && row_count < MIN_PLAIN_ROWS;
         line_count++) {
        const struct ms_dialect *dialect;
        struct ms_line line;
        const enum ms_status status =
            ms_scan_program_line(&state, input, offset, options, nullptr, &dialect, error);
        *is_found = dialect != nullptr;
        if (status != MS_OK || dialect) return status == MS_END ? MS_OK : status;
        MS_TRY(ms_input_peek_line(input, offset, &line, error));
        row_count =
            !state.lexer.comment_terminator && is_plain_row(line, options) ? row_count + 1 : 0;
        offset += line.total_size;
    }
    return MS_OK;
}

/* True if the literal at `bracket` in `line` has no identifier near its start. */
static bool starts_with_constants(struct ms_line line, const char *bracket) {
    constexpr size_t SAMPLE_SIZE = 64;
    const size_t size = MS_MIN((size_t)(line.text + line.size - bracket), SAMPLE_SIZE);
    for (size_t i = 1; i < size; i++)
        if (ms_is_ascii_letter(bracket[i - 1]) && ms_is_ascii_letter(bracket[i])) return false;
    return true;
}

/* Returns a hash of `declaration` without its trailing digits, so that "m1" and "m2" are equal. */
static uint64_t hash_declaration(struct ms_span declaration) {
    constexpr uint64_t MULTIPLIER = 131; /* a prime above the range of ASCII */
    declaration = ms_span_strip(declaration, "", "0123456789");
    uint64_t hash = 1;
    for (size_t i = 0; i < declaration.size; i++)
        hash = MULTIPLIER * hash + (uint8_t)declaration.text[i];
    return hash;
}

/* Sets *is_code if the next line of `input` is code other than the literal of a maze. */
static enum ms_status detect_code(struct ms_source_state *state, struct ms_input *input,
                                  const struct ms_read_options *options, bool *is_code,
                                  struct ms_error *error) {
    struct ms_line line;
    MS_TRY(ms_input_peek_line(input, 0, &line, error));
    const char *bracket = ms_find_array_start(line);
    const bool is_assignment =
        bracket && *line.text != '/' && memchr(line.text, '=', (size_t)(bracket - line.text));
    *is_code = !is_assignment && ms_is_code_line(line);
    /* If the search found no maze literal, every literal is read as a grid, without
     * classification. */
    if (!is_assignment || state->is_searched) return MS_OK;
    const struct ms_span declaration = get_declaration(line, bracket);
    const uint64_t hash = hash_declaration(declaration);
    const enum ms_name_hint hint =
        hash == state->maze_declaration_hash ? MS_NAME_MAZE : ms_get_name_hint(declaration);
    if (hint == MS_NAME_MAZE && starts_with_constants(line, bracket)) return MS_OK;
    const struct ms_span literal =
        ms_span_skip(ms_line_to_span(line), (size_t)(bracket - line.text));
    if (ms_is_number_pair(ms_span_to_line(literal))) return MS_OK;
    const struct ms_dialect *dialect;
    MS_TRY(ms_classify_array_literal(input, 0, hint, options, &dialect, error));
    if (dialect) state->maze_declaration_hash = hash;
    *is_code = !dialect;
    return MS_OK;
}

enum ms_status ms_detect_program(struct ms_source_state *state, struct ms_input *input,
                                 const struct ms_read_options *options, struct ms_error *error) {
    if (state->is_program || (state->is_searched && !state->has_array)) return MS_OK;
    bool is_code;
    MS_TRY(detect_code(state, input, options, &is_code, error));
    if (!is_code) return MS_OK;
    state->is_searched = true;
    state->is_program = state->has_array;
    return state->has_array ? MS_OK
                            : search_maze_literal(input, options, &state->is_program, error);
}
