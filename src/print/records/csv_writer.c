#include "print/records/csv_writer.h"

#include "util/text.h"
#include <limits.h>

/* Space for a row is reserved once, which saves a capacity check for each value. It holds any
 * number, and text up to this length, which covers most paths. */
constexpr size_t MAX_INLINE_LENGTH = 255;
constexpr size_t RESERVED_SIZE = MS_MAX_FIELDS * (MAX_INLINE_LENGTH + 1);

void ms_csv_write_names(struct ms_output *out, const struct ms_record_field *fields) {
    for (const struct ms_record_field *field = fields; field->name; field++)
        if (field->scope != MS_SCOPE_JSON)
            ms_write_formatted(out, "%s%s", field == fields ? "" : ",", field->name);
}

static bool can_be_unquoted(char c) {
    if (c > ';' && c <= '~') return true; /* letters, the common case */
    return c >= ' ' && c < ';' && !ms_is_byte_in_set(c, ",\"");
}

/* True if a spreadsheet would evaluate `text` as a formula. A lone "-" names standard input. */
static bool is_formula(const char *text) {
    return *text < 'A' && ms_is_byte_in_set(*text, "=+-@") && text[1];
}

/* Copies `text` to `cursor` if it needs no quotes and is at most MAX_INLINE_LENGTH bytes long.
 * Returns the end of the copy, or otherwise nullptr. */
static char *copy_unquoted_text(char *cursor, const char *text) {
    if (is_formula(text)) return nullptr;
    size_t length = 0;
    for (; length < MAX_INLINE_LENGTH && can_be_unquoted(text[length]); length++)
        cursor[length] = text[length];
    return text[length] ? nullptr : cursor + length;
}

static void write_text(struct ms_output *out, const char *text) {
    size_t unquoted_length = 0;
    while (can_be_unquoted(text[unquoted_length]))
        unquoted_length++;
    if (!is_formula(text) && !text[unquoted_length]) {
        ms_write_bytes(out, text, unquoted_length);
        return;
    }
    char sanitized[3 * PATH_MAX]; /* each byte of a path may become a 3-byte U+FFFD */
    ms_write_text(out, is_formula(text) ? "\"'" : "\"");
    for (const char *c = ms_sanitize_text(sanitized, sizeof sanitized, text); *c; c++) {
        if (*c == '"') ms_write_char(out, '"');
        ms_write_char(out, *c);
    }
    ms_write_char(out, '"');
}

/* Writes the value of `field` at `cursor`, a position in the output buffer. Returns the new cursor,
 * which is in a new reservation if the value was too long for the current one. */
static char *write_value(struct ms_output *out, char *cursor, const struct ms_record_field *field) {
    if (field->type == MS_FIELD_UNSIGNED || field->type == MS_FIELD_BOOLEAN)
        return ms_format_unsigned(cursor, field->unsigned_value);
    if (field->type <= MS_FIELD_NULL) return cursor;
    char buffer[MS_NUMBER_TEXT_SIZE];
    if (field->type != MS_FIELD_TEXT) return stpcpy(cursor, ms_format_field(field, buffer));
    char *end = copy_unquoted_text(cursor, field->text);
    if (end) return end;
    out->used = (size_t)(cursor - out->buffer);
    write_text(out, field->text);
    return ms_output_reserve(out, RESERVED_SIZE);
}

void ms_csv_write_values(struct ms_output *out, const struct ms_record_field *fields) {
    char *cursor = ms_output_reserve(out, RESERVED_SIZE);
    for (const struct ms_record_field *field = fields; field->name; field++) {
        if (field->scope == MS_SCOPE_JSON) continue;
        cursor = write_value(out, cursor, field);
        *cursor++ = ',';
    }
    out->used = (size_t)(cursor - 1 - out->buffer); /* drops the trailing comma */
}
