/* Buffered input of bytes and lines, from a file descriptor or from memory. The buffer is kept
 * small enough to stay in cache. */
#pragma once

#include "util/error.h"
#include "util/memory.h"

constexpr int MS_MAX_LINE_SIZE = 1 << 28; /* in bytes */

struct ms_input {
    int fd;             /* -1 if the source is memory */
    const char *memory; /* nullptr if the source is a file descriptor */
    bool is_seekable;   /* the source is memory or a regular file, of `size` bytes */
    uint64_t size;
    uint64_t offset; /* the source offset of the end of the buffer */
    bool is_at_eof;
    MS_ARRAY(char) buffer;              /* followed by MS_TEXT_PADDING readable bytes */
    size_t cursor;                      /* the buffer index of the first unconsumed byte */
    uint64_t line, column;              /* that byte's line number, and its 0-based byte column */
    size_t scanned_size;                /* unconsumed bytes known to contain no line ending */
    void (*before_wait)(void *context); /* optional; called before a read that may block */
    void *context;
    struct ms_error first_error; /* once a read fails, later reads return the same error */
    /* The state of a binary format's parser between mazes, from ms_alloc(); or nullptr. */
    void *format_state;
};

/* A line in the input buffer. It is valid until the next call on the input. */
struct ms_line {
    const char *text;
    size_t size;
    size_t total_size; /* including the line ending: LF, CR, or up to three CRs and an LF */
};

void ms_input_open_fd(struct ms_input *input, int fd);
void ms_input_open_memory(struct ms_input *input, const void *data, size_t size);
void ms_input_close(struct ms_input *input);

/* Reads until at least `size` bytes are buffered or the input ends. */
enum ms_status ms_input_fill(struct ms_input *input, size_t size, struct ms_error *error);

/* Buffers the rest of the input. Fails if it is larger than `limit` bytes. */
enum ms_status ms_input_read_all(struct ms_input *input, size_t limit, struct ms_error *error);

/* Sets *line to the line that starts `skip` bytes ahead, without consuming it. Returns MS_END at
 * the end of the input. */
enum ms_status ms_input_peek_line(struct ms_input *input, size_t skip, struct ms_line *line,
                                  struct ms_error *error);

/* Consumes `byte_count` bytes that contain `line_count` line endings. Only a seekable input can
 * skip past its buffer. */
void ms_input_consume(struct ms_input *input, uint64_t byte_count, uint64_t line_count);

/* Consumes `byte_count` buffered bytes, and counts the line endings in them. */
void ms_input_consume_text(struct ms_input *input, size_t byte_count);

/* Whether the next `size` bytes equal `prefix`. Stops reading at the first mismatch. */
bool ms_input_starts_with(struct ms_input *input, const char *prefix, size_t size);

/* Reads until `size` bytes are buffered. Returns false if the input ends or fails first. */
bool ms_input_has_bytes(struct ms_input *input, size_t size);

/* If the next bytes are a UTF-16 byte order mark, converts the rest of the input to UTF-8. */
enum ms_status ms_input_convert_utf16(struct ms_input *input, struct ms_error *error);

/* Reads at `offset` from a seekable input, like pread(). Thread-safe. Returns the number of bytes
 * read, or -1 with errno set. */
int64_t ms_input_read_at(const struct ms_input *input, uint64_t offset, char *out, size_t size);

static inline const char *ms_input_get_text(const struct ms_input *input) {
    return input->buffer.items + input->cursor;
}

static inline size_t ms_input_get_buffered_size(const struct ms_input *input) {
    return input->buffer.count - input->cursor;
}

/* The source offset of the first unconsumed byte. */
static inline uint64_t ms_input_get_offset(const struct ms_input *input) {
    return input->offset - ms_input_get_buffered_size(input);
}
