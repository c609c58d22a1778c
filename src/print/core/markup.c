#include "print/core/markup.h"

#include "util/compiler.h"

/* Returns nullptr if `character` needs no escaping. */
static const char *get_entity(char character) {
    switch (character) {
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '&': return "&amp;";
    case '"': return "&quot;";
    default: return nullptr;
    }
}

void ms_out_escaped(struct ms_output *out, const char *text) {
    char sanitized[2048];
    for (const char *c = ms_sanitize_text(sanitized, sizeof sanitized, text); *c; c++) {
        if (get_entity(*c))
            ms_write_text(out, get_entity(*c));
        else
            ms_write_char(out, *c);
    }
}

/* A sink that escapes `data` and forwards it to the sink in `context`. */
static int write_escaped(void *context, const void *data, size_t size) {
    const struct ms_sink *sink = context;
    char chunk[4096];
    const char *chunk_limit = chunk + sizeof chunk - sizeof "&quot;";
    int error_number = 0;
    for (const char *c = data, *end = c + size; c < end && !error_number;) {
        char *cursor = chunk;
        for (; c < end && cursor < chunk_limit; c++)
            cursor = get_entity(*c) ? stpcpy(cursor, get_entity(*c)) : mempcpy(cursor, c, 1);
        error_number = sink->write(sink->context, chunk, (size_t)(cursor - chunk));
    }
    return error_number;
}

void ms_begin_escaping(struct ms_output *out, struct ms_sink *saved_sink) {
    ms_output_flush(out);
    *saved_sink = out->sink;
    out->sink = (struct ms_sink){write_escaped, saved_sink};
}

void ms_end_escaping(struct ms_output *out, const struct ms_sink *saved_sink) {
    ms_output_flush(out);
    out->sink = *saved_sink;
}

void ms_out_base64(struct ms_output *out, const uint8_t *bytes, size_t size) {
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t offset = 0; offset < size; offset += 3) {
        const size_t byte_count = MS_MIN(size - offset, 3U);
        uint32_t group = 0;
        for (size_t i = 0; i < byte_count; i++)
            group |= (uint32_t)bytes[offset + i] << (16 - 8 * i);
        char digits[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i <= byte_count; i++)
            digits[i] = alphabet[group >> (18 - 6 * i) & 63];
        memcpy(ms_output_reserve(out, sizeof digits), digits, sizeof digits);
        out->used += sizeof digits;
    }
}
