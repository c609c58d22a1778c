#include "io/output.h"

#include "util/number_format.h"
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* Bytes for one formatted or sanitized string: enough for the longest path after sanitizing. */
constexpr int MAX_STRING_SIZE = 1 << 14;

enum ms_status ms_output_open(struct ms_output *out, struct ms_sink sink, struct ms_error *error) {
    *out = (struct ms_output){.sink = sink, .buffer = malloc(MS_OUTPUT_BUFFER_SIZE)};
    return out->buffer ? MS_OK : ms_fail_out_of_memory(error);
}

static void write_to_sink(struct ms_output *out, const void *data, size_t size) {
    if (size && !out->error_code) out->error_code = out->sink.write(out->sink.context, data, size);
}

void ms_output_flush(struct ms_output *out) {
    write_to_sink(out, out->buffer, out->used);
    out->used = 0;
}

enum ms_status ms_output_get_status(const struct ms_output *out, struct ms_error *error) {
    if (out->error_code == ENOMEM) return ms_fail_out_of_memory(error);
    return out->error_code
               ? ms_fail(error, MS_IO_FAILED, "cannot write: %s", strerror(out->error_code))
               : MS_OK;
}

enum ms_status ms_output_close(struct ms_output *out, struct ms_error *error) {
    ms_output_flush(out);
    free(out->buffer);
    return ms_output_get_status(out, error);
}

void ms_write_bytes(struct ms_output *out, const void *data, size_t size) {
    if (size > MS_OUTPUT_BUFFER_SIZE / 2) {
        ms_output_flush(out);
        write_to_sink(out, data, size);
        return;
    }
    memcpy(ms_output_reserve(out, size), data, size);
    out->used += size;
}

void ms_write_repeated(struct ms_output *out, const char *text, size_t count) {
    while (count--)
        ms_write_text(out, text);
}

void ms_write_unsigned(struct ms_output *out, uint64_t number) {
    char *text = ms_output_reserve(out, MS_NUMBER_TEXT_SIZE);
    out->used += (size_t)(ms_format_unsigned(text, number) - text);
}

void ms_write_formatted(struct ms_output *out, const char *format, ...) {
    char *destination = ms_output_reserve(out, MAX_STRING_SIZE);
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(destination, MAX_STRING_SIZE, format, arguments);
    va_end(arguments);
    if (size < 0 || size >= MAX_STRING_SIZE)
        out->error_code = EOVERFLOW;
    else
        out->used += (size_t)size;
}

void ms_write_sanitized_text(struct ms_output *out, const char *text) {
    char *destination = ms_output_reserve(out, MAX_STRING_SIZE);
    out->used += strlen(ms_sanitize_text(destination, MAX_STRING_SIZE, text));
}
