/* Buffered output to a sink. The first write error is stored and later writes are discarded, so
 * callers check for errors only once, at the end. */
#pragma once

#include "util/error.h"
#include <mazesolve/print.h>
#include <string.h>

constexpr size_t MS_OUTPUT_BUFFER_SIZE = 1 << 17;

struct ms_output {
    struct ms_sink sink;
    char *buffer;
    size_t used;
    int error_code; /* the errno value of the first write error, or 0 */
};

enum ms_status ms_output_open(struct ms_output *out, struct ms_sink sink, struct ms_error *error);
void ms_output_flush(struct ms_output *out);

/* Returns the stored write error, if any, without flushing. */
enum ms_status ms_output_get_status(const struct ms_output *out, struct ms_error *error);

/* Flushes and frees the buffer. */
enum ms_status ms_output_close(struct ms_output *out, struct ms_error *error);

/* Returns buffer space for `size` bytes, at most MS_OUTPUT_BUFFER_SIZE. The caller adds the number
 * of bytes that it writes to `out->used`. */
static inline char *ms_output_reserve(struct ms_output *out, size_t size) {
    if (MS_OUTPUT_BUFFER_SIZE - out->used < size) ms_output_flush(out);
    return out->buffer + out->used;
}

static inline void ms_write_char(struct ms_output *out, char c) {
    *ms_output_reserve(out, 1) = c;
    out->used++;
}

void ms_write_bytes(struct ms_output *out, const void *data, size_t size);

static inline void ms_write_text(struct ms_output *out, const char *text) {
    ms_write_bytes(out, text, strlen(text));
}

/* Writes `text` `count` times. */
void ms_write_repeated(struct ms_output *out, const char *text, size_t count);

void ms_write_unsigned(struct ms_output *out, uint64_t number);

/* Writes like printf(). It is slower than the other functions, and output of 16 KiB or more is an
 * error. */
MS_PRINTF(2) void ms_write_formatted(struct ms_output *out, const char *format, ...);

/* Writes untrusted `text`, with control characters and invalid UTF-8 replaced by U+FFFD. */
void ms_write_sanitized_text(struct ms_output *out, const char *text);
