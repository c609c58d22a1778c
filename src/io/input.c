#include "io/input.h"

#include "util/text.h"
#include <errno.h>
#include <iconv.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Reads start at one page, and grow to a size that still fits in the L2 cache. */
constexpr size_t MIN_READ_SIZE = 1 << 12;
constexpr size_t MAX_READ_SIZE = 1 << 17;
constexpr size_t MAX_UTF16_SIZE = 1 << 30; /* in bytes; the input is converted in one pass */

void ms_input_open_fd(struct ms_input *input, int fd) {
    *input = (struct ms_input){.fd = fd, .line = 1};
    struct stat file_status;
    if (fstat(fd, &file_status) != 0) return; /* the first read reports the error */
    off_t offset =
        S_ISREG(file_status.st_mode) && file_status.st_size > 0 ? lseek(fd, 0, SEEK_CUR) : -1;
    if (offset < 0) return;
    input->is_seekable = true;
    input->size = (uint64_t)file_status.st_size;
    input->offset = (uint64_t)offset;
}

void ms_input_open_memory(struct ms_input *input, const void *data, size_t size) {
    *input =
        (struct ms_input){.fd = -1, .memory = data, .is_seekable = true, .size = size, .line = 1};
}

void ms_input_close(struct ms_input *input) {
    ms_free(input->format_state);
    ms_free(input->buffer.items);
}

int64_t ms_input_read_at(const struct ms_input *input, uint64_t offset, char *out, size_t size) {
    if (input->fd >= 0) {
        ssize_t bytes_read;
        MS_RETRY(bytes_read, pread(input->fd, out, size, (off_t)offset));
        return bytes_read;
    }
    if (offset >= input->size) return 0;
    size = MS_MIN(size, input->size - offset);
    memcpy(out, input->memory + offset, size);
    return (int64_t)size;
}

static int64_t read_stream(const struct ms_input *input, char *out, size_t size) {
    if (input->before_wait) input->before_wait(input->context);
    for (;;) {
        int64_t bytes_read = read(input->fd, out, size);
        if (bytes_read >= 0 || (errno != EINTR && errno != EAGAIN)) return bytes_read;
        poll(&(struct pollfd){.fd = input->fd, .events = POLLIN}, 1, -1);
    }
}

static enum ms_status refill_buffer(struct ms_input *input, struct ms_error *error) {
    if (input->cursor) {
        memmove(input->buffer.items, ms_input_get_text(input), ms_input_get_buffered_size(input));
        input->buffer.count -= input->cursor;
        input->cursor = 0;
    }
    /* The read size grows with the offset, so that a small input needs only a small buffer. */
    size_t read_size = MS_MIN(MIN_READ_SIZE + 4 * input->offset, MAX_READ_SIZE);
    if (input->fd < 0) read_size = MS_MIN(read_size, input->size - input->offset);
    if (!MS_RESERVE(&input->buffer, read_size + MS_TEXT_PADDING))
        return ms_fail_out_of_memory(error);

    char *out = input->buffer.items + input->buffer.count;
    int64_t bytes_read = input->is_seekable ? ms_input_read_at(input, input->offset, out, read_size)
                                            : read_stream(input, out, read_size);
    if (bytes_read < 0) return ms_fail(error, MS_IO_FAILED, "cannot read: %s", strerror(errno));
    input->buffer.count += (size_t)bytes_read;
    input->offset += (uint64_t)bytes_read;
    input->is_at_eof = bytes_read == 0;
    return bytes_read ? MS_OK : MS_END;
}

/* Reads more bytes into the buffer. Returns MS_END at the end of the input. */
static enum ms_status read_next_chunk(struct ms_input *input, struct ms_error *error) {
    if (input->is_at_eof) return MS_END;
    const enum ms_status status = input->first_error.status
                                      ? input->first_error.status
                                      : refill_buffer(input, &input->first_error);
    if (input->first_error.status) *error = input->first_error;
    return status;
}

enum ms_status ms_input_fill(struct ms_input *input, size_t size, struct ms_error *error) {
    while (ms_input_get_buffered_size(input) < size) {
        enum ms_status status = read_next_chunk(input, error);
        if (status != MS_OK) return status == MS_END ? MS_OK : status;
    }
    return MS_OK;
}

/* Returns the index of the first CR or LF from `first` on, or `end`. The search window doubles, so
 * that a file with only one of the two is not scanned to its end for the other. */
static size_t find_line_ending(const char *text, size_t first, size_t end) {
    for (size_t window = 128; first < end; first += window, window *= 2) {
        size_t size = MS_MIN(window, end - first);
        const char *lf = memchr(text + first, '\n', size);
        const char *cr = memchr(text + first, '\r', lf ? (size_t)(lf - text) - first : size);
        if (cr || lf) return (size_t)((cr ? cr : lf) - text);
    }
    return end;
}

/* Returns the size of the line ending at `text`, or 0 if more input is needed to determine it. */
static size_t measure_line_ending(const char *text, size_t size, bool is_at_eof) {
    constexpr size_t MAX_CR_COUNT = 3; /* repeated LF-to-CRLF conversion adds a CR each time */
    size_t cr_count = 0;
    while (cr_count < size && cr_count < MAX_CR_COUNT && text[cr_count] == '\r')
        cr_count++;
    if (cr_count == size) return is_at_eof && size;
    return text[cr_count] == '\n' ? cr_count + 1 : 1;
}

enum ms_status ms_input_peek_line(struct ms_input *input, size_t skip, struct ms_line *line,
                                  struct ms_error *error) {
    for (size_t end = skip ? skip : input->scanned_size;;) {
        size_t buffered = ms_input_get_buffered_size(input);
        if (buffered > skip) {
            const char *text = ms_input_get_text(input);
            end = find_line_ending(text, end, buffered);
            if (!skip) input->scanned_size = end;
            size_t ending_size = measure_line_ending(text + end, buffered - end, input->is_at_eof);
            *line = (struct ms_line){text + skip, end - skip, end - skip + ending_size};
            if (ending_size || input->is_at_eof) return MS_OK;
        }
        if (input->is_at_eof) return MS_END;
        if (end - skip > MS_MAX_LINE_SIZE) {
            ms_set_error(error, MS_OVER_LIMIT, (struct ms_source_location){input->line, 0},
                         "a line exceeds the limit of %d bytes", MS_MAX_LINE_SIZE);
            return MS_OVER_LIMIT;
        }
        enum ms_status status = read_next_chunk(input, error);
        if (status != MS_OK && status != MS_END) return status;
    }
}

void ms_input_consume(struct ms_input *input, uint64_t byte_count, uint64_t line_count) {
    input->line += line_count;
    input->column = line_count ? 0 : input->column + byte_count;
    input->scanned_size -= MS_MIN(input->scanned_size, byte_count);
    if (byte_count <= ms_input_get_buffered_size(input)) {
        input->cursor += byte_count;
        return;
    }
    input->offset = ms_input_get_offset(input) + byte_count;
    input->cursor = input->buffer.count = 0;
}

static bool is_last_byte_of_line(const char *byte) {
    return *byte == '\n' || (*byte == '\r' && !ms_is_byte_in_set(byte[1], "\r\n"));
}

void ms_input_consume_text(struct ms_input *input, size_t byte_count) {
    const char *text = ms_input_get_text(input);
    uint64_t line_count = 0;
    size_t last_line_start = 0;
    for (size_t i = 0; i < byte_count; i++)
        if (is_last_byte_of_line(text + i)) line_count++, last_line_start = i + 1;
    ms_input_consume(input, last_line_start, line_count);
    ms_input_consume(input, byte_count - last_line_start, 0);
}

bool ms_input_has_bytes(struct ms_input *input, size_t size) {
    struct ms_error ignored_error; /* the next read returns the same error */
    return ms_input_fill(input, size, &ignored_error) == MS_OK &&
           ms_input_get_buffered_size(input) >= size;
}

bool ms_input_starts_with(struct ms_input *input, const char *prefix, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (!ms_input_has_bytes(input, i + 1) || ms_input_get_text(input)[i] != prefix[i])
            return false;
    return true;
}

enum ms_status ms_input_read_all(struct ms_input *input, size_t limit, struct ms_error *error) {
    bool too_large = input->is_seekable && input->size > limit;
    if (!too_large) MS_TRY(ms_input_fill(input, limit + 1, error));
    if (!too_large && ms_input_get_buffered_size(input) <= limit) return MS_OK;
    return ms_fail(error, MS_OVER_LIMIT, "the input exceeds the limit of %zu bytes for its format",
                   limit);
}

enum ms_status ms_input_convert_utf16(struct ms_input *input, struct ms_error *error) {
    if (!ms_input_starts_with(input, "\xFF\xFE", 2) && !ms_input_starts_with(input, "\xFE\xFF", 2))
        return MS_OK;
    MS_TRY(ms_input_read_all(input, MAX_UTF16_SIZE, error));
    char *source = input->buffer.items + input->cursor;
    size_t source_size = ms_input_get_buffered_size(input), free_size = source_size / 2 * 3;
    const size_t capacity = free_size + MS_TEXT_PADDING;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return ms_fail(error, MS_IO_FAILED, "cannot decode UTF-16: %s", strerror(errno));
    char *text = ms_alloc(capacity), *destination = text;
    if (text) iconv(converter, &source, &source_size, &destination, &free_size);
    iconv_close(converter);
    if (!text) return ms_fail_out_of_memory(error);
    ms_free(input->buffer.items);
    input->buffer.items = text;
    input->buffer.count = source_size ? 0 : (size_t)(destination - text);
    input->buffer.capacity = capacity;
    input->cursor = 0;
    input->is_seekable = false; /* the buffer no longer matches the source */
    return source_size
               ? ms_fail(error, MS_BAD_INPUT,
                         "the input has a UTF-16 byte order mark, but is invalid or truncated")
               : MS_OK;
}
