#include "print/records/json_writer.h"

#include "util/text.h"
#include <stdlib.h>

static bool can_be_unescaped(char c) {
    return c >= ' ' && c <= '~' && !ms_is_byte_in_set(c, "\"\\");
}

/* Replaces control characters and invalid UTF-8 by U+FFFD, except newlines if `is_multiline`. */
static void write_string(struct ms_output *out, const char *text, bool is_multiline) {
    ms_write_char(out, '"');
    for (;;) {
        const char *start = text;
        while (can_be_unescaped(*text))
            text++;
        ms_write_bytes(out, start, (size_t)(text - start));
        if (!*text) break;

        constexpr size_t MAX_UTF8_LENGTH = 4;
        uint32_t character;
        const size_t length = ms_decode_utf8(text, strnlen(text, MAX_UTF8_LENGTH), &character);
        text += MS_MAX(length, 1U);
        if (character == '\n' && is_multiline) {
            ms_write_text(out, "\\n");
            continue;
        }
        if (character == '"' || character == '\\') ms_write_char(out, '\\');
        char encoded[MAX_UTF8_LENGTH];
        ms_write_bytes(out, encoded, ms_encode_utf8(ms_sanitize_code_point(character), encoded));
    }
    ms_write_char(out, '"');
}

/* Always writes a fraction or an exponent, so that parsers read the number as floating-point. */
static void write_real(struct ms_output *out, double value) {
    constexpr int SIGNIFICANT_DIGITS = 12; /* removes accumulated rounding error */
    if (!isfinite(value)) {
        ms_write_text(out, "null");
        return;
    }
    char text[MS_NUMBER_TEXT_SIZE];
    const size_t length =
        strcspn(ms_format_significant(text, sizeof text, value, SIGNIFICANT_DIGITS), "e");
    ms_write_bytes(out, text, length);
    if (text[length])
        ms_write_formatted(out, "e%ld", strtol(text + length + 1, nullptr, 10));
    else if (!strchr(text, '.'))
        ms_write_text(out, ".0");
}

static void write_cost(struct ms_output *out, double cost) {
    constexpr double EXACT_INTEGER_LIMIT = 0x1p53;
    if (cost < EXACT_INTEGER_LIMIT && cost == floor(cost))
        ms_write_unsigned(out, (uint64_t)cost);
    else
        write_real(out, cost);
}

void ms_json_begin_value(struct ms_json_writer *writer, const char *key) {
    if (writer->needs_comma) ms_write_char(writer->out, ',');
    writer->needs_comma = true;
    if (!key) return;
    ms_write_char(writer->out, '"');
    ms_write_text(writer->out, key);
    ms_write_text(writer->out, "\":");
}

static void open_container(struct ms_json_writer *writer, const char *key, char bracket) {
    ms_json_begin_value(writer, key);
    ms_write_char(writer->out, bracket);
    writer->depth++;
    writer->needs_comma = false;
}

static void close_container(struct ms_json_writer *writer, char bracket) {
    ms_write_char(writer->out, bracket);
    writer->depth--;
    writer->needs_comma = writer->depth > 0;
    if (!writer->depth) ms_write_char(writer->out, '\n');
}

void ms_json_begin_array(struct ms_json_writer *writer, const char *key) {
    open_container(writer, key, '[');
}

void ms_json_end_array(struct ms_json_writer *writer) {
    close_container(writer, ']');
}

void ms_json_write_pair(struct ms_json_writer *writer, const char *key, uint64_t first,
                        uint64_t second) {
    ms_json_begin_array(writer, key);
    ms_write_unsigned(writer->out, first);
    ms_write_char(writer->out, ',');
    ms_write_unsigned(writer->out, second);
    ms_json_end_array(writer);
}

static void write_position(struct ms_json_writer *writer, const char *key, struct ms_pos position) {
    ms_json_write_pair(writer, key, (uint64_t)position.row, (uint64_t)position.col);
}

static const char *format_legend_key(const struct ms_symbol_grid *symbols, size_t index,
                                     char key[MS_SYMBOL_TEXT_SIZE]) {
    char text[MS_SYMBOL_TEXT_SIZE];
    ms_symbol_to_text(symbols->legend[index].symbol, text);
    return ms_sanitize_text(key, MS_SYMBOL_TEXT_SIZE, text);
}

/* Sanitizing can give several symbols one key. It appears once, with the role of the last. */
static void write_legend(struct ms_json_writer *writer, const struct ms_record_field *field) {
    const struct ms_symbol_grid *symbols = field->symbols;
    open_container(writer, field->name, '{');
    for (size_t i = 0; symbols && i < symbols->symbol_count; i++) {
        char key[MS_SYMBOL_TEXT_SIZE], other_key[MS_SYMBOL_TEXT_SIZE];
        format_legend_key(symbols, i, key);
        size_t first_match = i, last_match = i;
        for (size_t j = 0; j < symbols->symbol_count; j++) {
            if (strcmp(key, format_legend_key(symbols, j, other_key)) != 0) continue;
            first_match = MS_MIN(first_match, j);
            last_match = j;
        }
        if (first_match < i) continue;
        ms_json_begin_value(writer, nullptr);
        write_string(writer->out, key, false);
        ms_write_formatted(writer->out, ":\"%s\"",
                           ms_get_role_name(symbols->legend[last_match].role));
    }
    close_container(writer, '}');
}

static void write_scalar(struct ms_output *out, const struct ms_record_field *field) {
    switch (field->type) {
    case MS_FIELD_SIGNED:
        if (field->signed_value < 0) ms_write_char(out, '-');
        ms_write_unsigned(out, (uint64_t)llabs(field->signed_value));
        break;
    case MS_FIELD_UNSIGNED: ms_write_unsigned(out, field->unsigned_value); break;
    case MS_FIELD_BOOLEAN: ms_write_text(out, field->unsigned_value ? "true" : "false"); break;
    case MS_FIELD_FIXED: write_real(out, field->real); break;
    case MS_FIELD_SCORE: write_real(out, round(100 * field->real) / 100); break;
    case MS_FIELD_COST: write_cost(out, field->real); break;
    case MS_FIELD_TEXT: write_string(out, field->text, false); break;
    case MS_FIELD_MULTILINE_TEXT: write_string(out, field->text, true); break;
    default: ms_write_text(out, "null");
    }
}

void ms_json_write_fields(struct ms_json_writer *writer, const struct ms_record_field *fields) {
    for (const struct ms_record_field *field = fields; field->name; field++) {
        if (field->scope == MS_SCOPE_CSV) continue;
        switch (field->type) {
        case MS_FIELD_ABSENT: break;
        case MS_FIELD_LEGEND: write_legend(writer, field); break;
        case MS_FIELD_POSITION: write_position(writer, field->name, field->position); break;
        case MS_FIELD_POSITIONS:
            ms_json_begin_array(writer, field->name);
            for (size_t i = 0; i < field->position_count; i++)
                write_position(writer, nullptr, field->positions[i]);
            ms_json_end_array(writer);
            break;
        default: ms_json_begin_value(writer, field->name); write_scalar(writer->out, field);
        }
    }
}

void ms_json_begin_object(struct ms_json_writer *writer, const char *key,
                          const struct ms_record_field *fields) {
    open_container(writer, key, '{');
    ms_json_write_fields(writer, fields);
}

void ms_json_end_object(struct ms_json_writer *writer) {
    close_container(writer, '}');
}

void ms_json_write_object(struct ms_json_writer *writer, const struct ms_record_field *fields) {
    ms_json_begin_object(writer, nullptr, fields);
    ms_json_end_object(writer);
}
