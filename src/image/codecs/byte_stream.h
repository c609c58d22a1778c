/* Sequential reads from a file in memory, for the libraries that take a read callback. */
#pragma once

#include "util/compiler.h"
#include <string.h>

struct ms_byte_stream {
    const uint8_t *data; /* the next byte */
    size_t size;         /* the number of bytes that remain */
};

/* Copies up to `size` bytes to `buffer`, and returns their number. */
MS_INLINE size_t ms_byte_stream_read(struct ms_byte_stream *stream, void *buffer, size_t size) {
    const size_t count = MS_MIN(size, stream->size);
    memcpy(buffer, stream->data, count);
    stream->data += count;
    stream->size -= count;
    return count;
}
