#include "analyze/answer/grid_rows.h"

#include "util/compiler.h"

#define VALUE_SEPARATORS " \t,;|[]"

/* This code point selects the emoji form of the previous character, and is not a cell. */
constexpr uint32_t VARIATION_SELECTOR = 0xFE0F;

uint8_t ms_intern_code_point(struct ms_symbol_table *table, uint32_t code_point) {
    if (code_point < 0x80) return (uint8_t)code_point;
    size_t index = 0;
    while (index < table->count && table->keys[index] != code_point)
        index++;
    if (index == table->count && index < MS_COUNT(table->keys))
        table->keys[table->count++] = code_point;
    return (uint8_t)(0x80 + index);
}

uint8_t ms_intern_value(struct ms_symbol_table *table, struct ms_span value) {
    const bool is_whole_number = value.size > 1 && ms_is_digit(*value.text) &&
                                 value.text[1] == '.' &&
                                 !ms_span_strip(ms_span_skip(value, 2), "0", "").size;
    if (is_whole_number) value.size = 1;
    uint32_t key = ms_span_consume_code_point(&value);
    while (value.size)
        key = (31 * key + ms_span_consume_code_point(&value)) | 1U << 31;
    return ms_intern_code_point(table, key);
}

static size_t read_values(struct ms_span line, size_t cols, struct ms_symbol_table *table,
                          uint8_t *symbols) {
    size_t count = 0;
    for (const char *c = line.text, *end = c + line.size; c < end; c++) {
        if (ms_is_byte_in_set(*c, VALUE_SEPARATORS)) continue;
        if (count == cols) return SIZE_MAX;
        const bool is_quoted = ms_is_byte_in_set(*c, "'\"");
        const char *first = c + is_quoted;
        const char *last = is_quoted ? memchr(first, *c, (size_t)(end - first)) : first + 1;
        if (!last || last == first) return SIZE_MAX;
        while (!is_quoted && last < end && !ms_is_byte_in_set(*last, VALUE_SEPARATORS))
            last++;
        const struct ms_span value = {first, (size_t)(last - first)};
        symbols[count++] =
            value.size == 1 && !(*first & 0x80) ? (uint8_t)*first : ms_intern_value(table, value);
        c = last - (last == end);
    }
    return count == cols ? count : SIZE_MAX;
}

static bool is_ascii(struct ms_span text) {
    uint8_t bits = 0;
    for (size_t i = 0; i < text.size; i++)
        bits |= (uint8_t)text.text[i];
    return bits < 0x80;
}

/* The symbol of a cell of several characters is the first that is not a space or a separator. */
static size_t read_characters(struct ms_span line, const struct ms_row_format *format,
                              struct ms_symbol_table *table, uint8_t *symbols) {
    memset(symbols, ' ', format->cols);
    if (format->pitch == 1 && line.size <= format->cols && is_ascii(line)) {
        memcpy(symbols, line.text, line.size);
        return line.size;
    }
    size_t count = 0;
    for (; line.size && count < format->cols; count++) {
        for (size_t i = 0; line.size && i < format->pitch;) {
            const uint32_t character = ms_span_consume_code_point(&line);
            if (character == VARIATION_SELECTOR) continue;
            if (symbols[count] == ' ' && (!i || (character != ',' && character != '\t')))
                symbols[count] = ms_intern_code_point(table, character);
            i++;
        }
    }
    const bool has_suffix = line.size && ms_span_consume_code_point(&line) != VARIATION_SELECTOR;
    return has_suffix && !format->ignores_suffix ? SIZE_MAX : count;
}

size_t ms_read_symbol_row(struct ms_span line, const struct ms_row_format *format,
                          struct ms_symbol_table *table, uint8_t *symbols) {
    if (!format->pitch) return read_values(line, format->cols, table, symbols);
    line = ms_span_strip(line, "", " \t");
    const size_t indent = MS_MIN(format->indent, line.size);
    if (ms_span_strip((struct ms_span){line.text, indent}, " \t", "").size) return SIZE_MAX;
    return read_characters(ms_span_skip(line, indent), format, table, symbols);
}
