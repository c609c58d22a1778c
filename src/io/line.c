#include "io/line.h"

bool ms_skip_bom(struct ms_input *input, struct ms_line line) {
    bool has_bom = line.size >= 3 && memcmp(line.text, "\xEF\xBB\xBF", 3) == 0;
    if (has_bom) ms_input_consume(input, 3, 0), input->column = 0;
    return has_bom;
}

uint64_t ms_line_get_column(struct ms_line line, const char *position) {
    uint64_t column = 1;
    for (const char *byte = line.text; byte < position; byte++)
        column += !ms_is_utf8_continuation(*byte);
    return column;
}

enum ms_status ms_line_validate_utf8(struct ms_line line, uint64_t line_number,
                                     struct ms_error *error) {
    for (size_t i = 0, length; i < line.size; i += length) {
        uint32_t code_point = (unsigned char)line.text[i];
        length = code_point < 0x80 ? 1 : ms_decode_utf8(line.text + i, line.size - i, &code_point);
        if (length && code_point) continue;
        struct ms_source_location location = {line_number, ms_line_get_column(line, line.text + i)};
        return ms_fail_at(
            error, location,
            "byte 0x%02X is not UTF-8 text; if the file has another encoding, convert it with iconv -f ENCODING -t UTF-8",
            (unsigned char)line.text[i]);
    }
    return MS_OK;
}

bool ms_line_is_empty(struct ms_line line) {
    return ms_span_strip(ms_line_to_span(line), "", " \t\f,;\"\x1A").size == 0 &&
           !ms_is_triple_quote(line);
}

struct ms_span ms_line_unquote(struct ms_line line) {
    struct ms_span row = ms_span_strip(ms_line_to_span(line), "\t", "\t,;");
    struct ms_span stripped = ms_span_strip(row, " ", " \t,;");
    return ms_span_is_quoted(stripped) ? (struct ms_span){stripped.text + 1, stripped.size - 2}
                                       : row;
}

bool ms_peek_nonempty_line(struct ms_input *input, size_t *skip, struct ms_line *line) {
    constexpr int MAX_EMPTY_LINES = 8; /* bounds the lookahead */
    struct ms_error ignored_error;
    for (int i = 0;
         i <= MAX_EMPTY_LINES && ms_input_peek_line(input, *skip, line, &ignored_error) == MS_OK;
         i++) {
        *skip += line->total_size;
        if (!ms_line_is_empty(*line)) return true;
    }
    return false;
}

/*
 * Returns true if `letters` is a word. A maze row, in contrast, repeats a few distinct letters.
 */
static bool is_word(struct ms_span letters, bool (*is_symbol)(const void *, uint32_t),
                    const void *context) {
    constexpr size_t MIN_WORD_SIZE = 3;
    constexpr size_t MAX_DISTINCT_LETTERS = 6; /* a maze row has fewer distinct letters */
    if (letters.size < MIN_WORD_SIZE || ms_span_is_in_list(letters, "true false nan inf"))
        return false;
    uint32_t seen[MAX_DISTINCT_LETTERS];
    size_t count = 0, distinct_count = 0;
    bool has_non_symbol = false;
    for (; letters.size && distinct_count < MAX_DISTINCT_LETTERS; count++) {
        size_t i = 0;
        for (seen[distinct_count] = ms_span_consume_code_point(&letters);
             seen[i] != seen[distinct_count];)
            i++;
        if (i == distinct_count) has_non_symbol |= !is_symbol(context, seen[distinct_count++]);
    }
    const bool is_varied = 2 * distinct_count > count || distinct_count == MAX_DISTINCT_LETTERS;
    return has_non_symbol && distinct_count > 1 && is_varied;
}

bool ms_has_word(struct ms_span text, bool (*is_symbol)(const void *context, uint32_t letter),
                 const void *context) {
    /* A vectorizable pre-check rejects most rows: a word needs two adjacent bytes of 'A' or above.
     */
    uint8_t max_pair_minimum = 0;
    for (size_t i = 1; i < text.size; i++)
        max_pair_minimum =
            MS_MAX(max_pair_minimum, MS_MIN((uint8_t)text.text[i], (uint8_t)text.text[i - 1]));
    if (max_pair_minimum < 'A') return false;
    struct ms_span letters = {text.text, 0};
    while (text.size) {
        const uint32_t code_point = ms_span_consume_code_point(&text);
        if (code_point >= 'A' && ms_is_letter(code_point)) {
            letters.size = (size_t)(text.text - letters.text);
            continue;
        }
        if (letters.size && is_word(letters, is_symbol, context)) return true;
        letters = (struct ms_span){text.text, 0};
    }
    return is_word(letters, is_symbol, context);
}
