/* JPEG decoding through libjpeg-turbo's libjpeg API. Its TurboJPEG API rejects the less common
 * sampling factors. */
#include "image/codecs/codecs.h"
#include "image/codecs/decoding.h"
#include "image/codecs/orientation.h"
#include "image/shared_library.h"
#include "util/memory.h"
#include <errno.h>
#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h> /* needs <stdio.h> */

#include <jerror.h> /* needs <jpeglib.h> */

#define JPEG_FUNCTIONS(X)                                                                          \
    X(jpeg_CreateDecompress)                                                                       \
    X(jpeg_destroy_decompress)                                                                     \
    X(jpeg_mem_src)                                                                                \
    X(jpeg_read_header) X(jpeg_read_scanlines) X(jpeg_start_decompress) X(jpeg_std_error)
MS_DEFINE_LIBRARY(libjpeg, MS_JPEG_SONAME, JPEG_FUNCTIONS);

struct jpeg_decoder {
    struct jpeg_decompress_struct info; /* its client_data points to this struct */
    struct jpeg_error_mgr error_manager;
    struct jpeg_progress_mgr progress_manager;
    jmp_buf jump_buffer;
    struct ms_error *error;
    uint8_t *cmyk_row;
};

[[noreturn]] static void abort_decoding(struct jpeg_decoder *decoder, const char *message) {
    (void)ms_fail_decoding(decoder->error, "JPEG", message);
    longjmp(decoder->jump_buffer, 1);
}

static void handle_error(j_common_ptr info) {
    char message[JMSG_LENGTH_MAX];
    info->err->format_message(info, message);
    abort_decoding(info->client_data, message);
}

/* After a warning libjpeg substitutes gray for the pixels that it lacks, so only the warnings that
 * lose no pixels are ignored. A `level` of 0 or more is a trace message. */
static void handle_message(j_common_ptr info, int level) {
    static const int harmless_codes[] = {JWRN_ADOBE_XFORM, JWRN_EXTRANEOUS_DATA, JWRN_JFIF_MAJOR,
                                         JWRN_NOT_SEQUENTIAL};
    if (level >= 0) return;
    for (size_t i = 0; i < MS_COUNT(harmless_codes); i++)
        if (info->err->msg_code == harmless_codes[i]) return;
    handle_error(info);
}

/* Limits the scan count to TurboJPEG's limit, because even a scan of a few bytes requires a pass
 * over the whole image. Encoders write about ten scans. */
static void check_scan_count(j_common_ptr info) {
    constexpr int MAX_SCAN_COUNT = 500;
    struct jpeg_decoder *decoder = info->client_data;
    if (decoder->info.input_scan_number > MAX_SCAN_COUNT)
        abort_decoding(decoder, "it exceeds the limit of 500 scans");
}

/* A file with an Adobe marker stores the complement of each ink, as Photoshop does. */
static void convert_cmyk_row(const struct jpeg_decoder *decoder, uint8_t *rgb) {
    const unsigned mask = decoder->info.saw_Adobe_marker ? 0 : UINT8_MAX;
    for (size_t col = 0; col < decoder->info.output_width; col++) {
        const uint8_t *cmyk = decoder->cmyk_row + 4 * col;
        for (size_t channel = 0; channel < 3; channel++)
            rgb[3 * col + channel] =
                (uint8_t)((cmyk[channel] ^ mask) * (cmyk[3] ^ mask) / UINT8_MAX);
    }
}

static enum ms_status read_file(struct jpeg_decoder *decoder, const uint8_t *data, size_t size,
                                struct ms_image **image) {
    struct jpeg_decompress_struct *info = &decoder->info;
    libjpeg.jpeg_CreateDecompress(info, JPEG_LIB_VERSION, sizeof *info);
    info->progress = &decoder->progress_manager;
    libjpeg.jpeg_mem_src(info, data, size);
    libjpeg.jpeg_read_header(info, TRUE);
    MS_TRY(ms_check_header_size(info->image_height, info->image_width, decoder->error));
    MS_TRY(ms_image_create(info->image_height, info->image_width, false, image, decoder->error));
    (*image)->is_lossy = true;
    if (info->out_color_space == JCS_CMYK) {
        decoder->cmyk_row = ms_alloc(4 * (size_t)info->image_width);
        if (!decoder->cmyk_row) return ms_fail_out_of_memory(decoder->error);
    } else {
        info->out_color_space = JCS_EXT_RGB;
    }
    libjpeg.jpeg_start_decompress(info);
    while (info->output_scanline < info->output_height) {
        uint8_t *rgb = (*image)->pixels + 3 * (size_t)info->output_scanline * info->output_width;
        libjpeg.jpeg_read_scanlines(info, decoder->cmyk_row ? &decoder->cmyk_row : &rgb, 1);
        if (decoder->cmyk_row) convert_cmyk_row(decoder, rgb);
    }
    return MS_OK;
}

static enum ms_status try_read_file(struct jpeg_decoder *decoder, const uint8_t *data, size_t size,
                                    struct ms_image **image) {
    if (setjmp(decoder->jump_buffer)) return decoder->error->status;
    return read_file(decoder, data, size, image);
}

enum ms_status ms_decode_jpeg(const uint8_t *data, size_t size, struct ms_image **image,
                              struct ms_error *error) {
    MS_TRY(ms_load_library(&libjpeg_library, error));
    struct jpeg_decoder decoder = {.progress_manager = {check_scan_count}, .error = error};
    decoder.info.client_data = &decoder;
    decoder.info.err = libjpeg.jpeg_std_error(&decoder.error_manager);
    decoder.error_manager.error_exit = handle_error;
    decoder.error_manager.emit_message = handle_message;
    errno = 0;
    const enum ms_status status = try_read_file(&decoder, data, size, image);
    libjpeg.jpeg_destroy_decompress(&decoder.info);
    ms_free(decoder.cmyk_row);
    return status == MS_OK ? ms_apply_exif_orientation(data, size, image, error) : status;
}
