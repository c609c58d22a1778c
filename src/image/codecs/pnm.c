/* Decoding of PBM, PGM, PPM and PAM through libnetpbm. By default that library prints an error and
 * exits. The hooks that prevent both are process-wide, so one file is decoded at a time. */
#include "image/codecs/byte_stream.h"
#include "image/codecs/codecs.h"
#include "image/codecs/decoding.h"
#include "image/shared_library.h"
#include "util/memory.h"
#include <errno.h>
#include <netpbm/pam.h>
#include <pthread.h>

#define NETPBM_FUNCTIONS(X)                                                                        \
    X(pm_freerow)                                                                                  \
    X(pm_setjmpbuf)                                                                                \
    X(pm_setjmpbufsave)                                                                            \
    X(pm_setusererrormsgfn) X(pnm_allocpamrow) X(pnm_readpaminit) X(pnm_readpamrow)
MS_DEFINE_LIBRARY(netpbm, MS_NETPBM_SONAME, NETPBM_FUNCTIONS);

struct pnm_decoder {
    struct ms_byte_stream stream;
    bool needs_newline; /* libnetpbm requires white space after the last number of a plain file */
    FILE *file;
    struct pam header;
    tuple *row;
    uint8_t *levels; /* maps each sample to a palette index, or to an 8-bit value */
    uint8_t *rgba;   /* the pixels of a file with an alpha channel, before compositing */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct ms_error *current_error; /* guarded by `lock` */

static void handle_error(const char *message) {
    (void)ms_fail_decoding(current_error, "PNM", message);
}

static ssize_t read_bytes(void *context, char *buffer, size_t size) {
    struct pnm_decoder *decoder = context;
    if (!decoder->stream.size && decoder->needs_newline) {
        decoder->stream = (struct ms_byte_stream){(const uint8_t *)"\n", 1};
        decoder->needs_newline = false;
    }
    return (ssize_t)ms_byte_stream_read(&decoder->stream, buffer, size);
}

/* Sets the color and opacity fields of `header` for the two tuple types that are images, but that
 * libnetpbm leaves to the caller. */
static enum ms_status interpret_tuple_type(struct pam *header, struct ms_error *error) {
    constexpr unsigned MAX_DEPTH = 4;
    const bool is_image = header->visual || !*header->tuple_type ||
                          strcmp(header->tuple_type, "BLACKANDWHITE_ALPHA") == 0;
    if (!is_image || header->depth > MAX_DEPTH)
        return ms_fail(error, MS_BAD_INPUT,
                       "cannot decode the PNM: TUPLTYPE \"%.40s\" with DEPTH %u is not supported",
                       header->tuple_type, header->depth);
    if (header->visual) return MS_OK;
    header->color_depth = header->depth < 3 ? 1 : 3;
    header->have_opacity = header->depth > header->color_depth;
    header->opacity_plane = header->color_depth;
    return MS_OK;
}

/* Reads the raster into `pixels`, which has `channel_count` bytes per pixel: gray, RGB or RGBA. */
static void read_rows(const struct pnm_decoder *decoder, uint8_t *pixels, size_t channel_count) {
    const struct pam *header = &decoder->header;
    const unsigned is_color = header->color_depth > 1,
                   planes[] = {0, is_color, 2 * is_color, header->opacity_plane};
    const size_t col_count = (size_t)header->width;
    const tuple *tuples = decoder->row;
    const uint8_t *levels = decoder->levels;
    for (int row = 0; row < header->height; row++, pixels += col_count * channel_count) {
        netpbm.pnm_readpamrow(header, decoder->row); /* fails if a sample exceeds maxval */
        for (size_t channel = 0; channel < channel_count; channel++)
            for (size_t col = 0; col < col_count; col++)
                pixels[col * channel_count + channel] = levels[tuples[col][planes[channel]]];
    }
}

static enum ms_status read_file(struct pnm_decoder *decoder, struct ms_image **image,
                                struct ms_error *error) {
    struct pam *header = &decoder->header;
    netpbm.pnm_readpaminit(decoder->file, header, sizeof *header);
    MS_TRY(ms_check_header_size(header->height, header->width, error));
    MS_TRY(interpret_tuple_type(header, error));
    const bool is_paletted = header->color_depth == 1 && !header->have_opacity;
    const sample max_level = is_paletted && header->maxval < UINT8_MAX ? header->maxval : UINT8_MAX;
    decoder->row = netpbm.pnm_allocpamrow(header);
    decoder->levels = ms_alloc(header->maxval + 1);
    if (!decoder->levels) return ms_fail_out_of_memory(error);
    for (sample value = 0; value <= header->maxval; value++)
        decoder->levels[value] =
            (uint8_t)((value * max_level + header->maxval / 2) / header->maxval);

    if (header->have_opacity) {
        decoder->rgba = ms_alloc(4 * (size_t)header->height * (size_t)header->width);
        if (!decoder->rgba) return ms_fail_out_of_memory(error);
        read_rows(decoder, decoder->rgba, 4);
        return ms_image_create_from_rgba(decoder->rgba, header->height, header->width, image,
                                         error);
    }
    MS_TRY(ms_image_create(header->height, header->width, is_paletted, image, error));
    if (is_paletted) ms_image_set_gray_palette(*image, max_level + 1);
    read_rows(decoder, (*image)->pixels, header->color_depth);
    return MS_OK;
}

static enum ms_status try_read_file(struct pnm_decoder *decoder, jmp_buf *jump_buffer,
                                    struct ms_image **image, struct ms_error *error) {
    if (setjmp(*jump_buffer)) return error->status;
    return read_file(decoder, image, error);
}

/* Fails with MS_OVER_LIMIT if a PAM header exceeds MAX_LENGTH bytes, because libnetpbm's parsing
 * time is quadratic in the number of comment lines. */
static enum ms_status check_pam_header_length(const uint8_t *data, size_t size,
                                              struct ms_error *error) {
    constexpr size_t MAX_LENGTH = 1 << 16;
    static const char terminator[] = "\nENDHDR";
    if (size <= MAX_LENGTH || data[1] != PAM_MAGIC2 ||
        memmem(data, MAX_LENGTH, terminator, sizeof terminator - 1))
        return MS_OK;
    return ms_fail(error, MS_OVER_LIMIT, "the PAM header exceeds the limit of %zu bytes",
                   MAX_LENGTH);
}

enum ms_status ms_decode_pnm(const uint8_t *data, size_t size, struct ms_image **image,
                             struct ms_error *error) {
    MS_TRY(check_pam_header_length(data, size, error));
    MS_TRY(ms_load_library(&netpbm_library, error));
    struct pnm_decoder decoder = {{data, size},
                                  .needs_newline =
                                      size > 1 && (data[1] == PGM_MAGIC2 || data[1] == PPM_MAGIC2)};
    decoder.file = fopencookie(&decoder, "r", (cookie_io_functions_t){.read = read_bytes});
    if (!decoder.file) return ms_fail_out_of_memory(error);

    jmp_buf jump_buffer, *saved_jump_buffer;
    pthread_mutex_lock(&lock);
    current_error = error;
    netpbm.pm_setusererrormsgfn(handle_error);
    netpbm.pm_setjmpbufsave(&jump_buffer, &saved_jump_buffer);
    errno = 0;
    const enum ms_status status = try_read_file(&decoder, &jump_buffer, image, error);
    netpbm.pm_setjmpbuf(saved_jump_buffer);
    netpbm.pm_setusererrormsgfn(nullptr);
    pthread_mutex_unlock(&lock);

    netpbm.pm_freerow((void *)decoder.row);
    ms_free(decoder.levels);
    ms_free(decoder.rgba);
    (void)fclose(decoder.file);
    return status;
}
