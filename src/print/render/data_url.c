#include "print/render/data_url.h"

#include "print/core/markup.h"
#include "print/render/png_encoder.h"
#include "util/memory.h"
#include <errno.h>
#include <turbojpeg.h>

typedef MS_ARRAY(uint8_t) byte_buffer;

/* A sink that appends to the byte_buffer in `context`. */
static int append_bytes(void *context, const void *data, size_t size) {
    byte_buffer *buffer = context;
    if (!MS_RESERVE(buffer, size)) return ENOMEM;
    memcpy(buffer->items + buffer->count, data, size);
    buffer->count += size;
    return 0;
}

static enum ms_status encode_png(const struct ms_image *image, byte_buffer *buffer,
                                 struct ms_error *error) {
    struct ms_output out;
    MS_TRY(ms_output_open(&out, (struct ms_sink){append_bytes, buffer}, error));
    const enum ms_status status = ms_encode_png(image, &out, error);
    const bool is_flushed = ms_output_close(&out, &(struct ms_error){}) == MS_OK;
    return status == MS_OK && !is_flushed ? ms_fail_out_of_memory(error) : status;
}

static enum ms_status encode_jpeg(const struct ms_image *image, byte_buffer *buffer,
                                  struct ms_error *error) {
    constexpr int JPEG_QUALITY = 85;
    tjhandle encoder = tjInitCompress();
    unsigned long size = tjBufSize(image->cols, image->rows, TJSAMP_420);
    const bool is_encoded =
        encoder && MS_RESERVE(buffer, size) &&
        tjCompress2(encoder, image->pixels, image->cols, 0, image->rows, TJPF_RGB, &buffer->items,
                    &size, TJSAMP_420, JPEG_QUALITY, TJFLAG_NOREALLOC) == 0;
    buffer->count = size;
    if (encoder) tjDestroy(encoder);
    return is_encoded ? MS_OK : ms_fail_out_of_memory(error);
}

enum ms_status ms_print_data_url(const struct ms_image *image, struct ms_output *out,
                                 struct ms_error *error) {
    MS_AUTO_FREE byte_buffer encoded = {};
    MS_TRY((image->is_lossy ? encode_jpeg : encode_png)(image, &encoded, error));
    ms_write_formatted(out, "data:image/%s;base64,", image->is_lossy ? "jpeg" : "png");
    ms_out_base64(out, encoded.items, encoded.count);
    return MS_OK;
}
