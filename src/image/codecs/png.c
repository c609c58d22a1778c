/* PNG decoding through libpng's full API. The simplified API corrupts interlaced 16-bit files. */
#include "image/codecs/byte_stream.h"
#include "image/codecs/codecs.h"
#include "image/codecs/decoding.h"
#include "util/memory.h"
#include <errno.h>
#include <png.h>

struct png_decoder {
    png_structp png;
    png_infop info;
    struct ms_byte_stream stream;
    uint8_t *rgba; /* the pixels of a file with an alpha channel, before compositing */
};

/* handle_error() and the warning handler replace libpng's defaults, which print to standard
 * error. */
static void handle_error(png_structp png, const char *message) {
    (void)ms_fail_decoding(png_get_error_ptr(png), "PNG", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp, const char *) {
}

static void read_bytes(png_structp png, png_bytep buffer, size_t size) {
    if (ms_byte_stream_read(png_get_io_ptr(png), buffer, size) < size)
        png_error(png, "the file is truncated");
}

/* Reads every pass into `pixels`, with the transformations that have been set. */
static void read_rows(const struct png_decoder *decoder, uint8_t *pixels) {
    png_set_scale_16(decoder->png);
    const int pass_count = png_set_interlace_handling(decoder->png);
    png_read_update_info(decoder->png, decoder->info);
    const size_t row_count = png_get_image_height(decoder->png, decoder->info),
                 row_size = png_get_rowbytes(decoder->png, decoder->info);
    for (int pass = 0; pass < pass_count; pass++)
        for (size_t row = 0; row < row_count; row++)
            png_read_row(decoder->png, pixels + row * row_size, nullptr);
}

static void read_indexed_pixels(const struct png_decoder *decoder, struct ms_image *image) {
    png_colorp colors = nullptr;
    png_bytep alphas = nullptr;
    int color_count = 0, alpha_count = 0;
    png_get_PLTE(decoder->png, decoder->info, &colors, &color_count);
    png_get_tRNS(decoder->png, decoder->info, &alphas, &alpha_count, nullptr);
    image->palette_size = (size_t)color_count;
    for (int i = 0; i < color_count; i++)
        image->palette[i] = (struct ms_rgb){colors[i].red, colors[i].green, colors[i].blue};
    /* Disable the palette index check, which is slow and only emits a warning. */
    png_set_check_for_invalid_index(decoder->png, -1);
    png_set_packing(decoder->png);
    read_rows(decoder, image->pixels);
    ms_image_extend_palette(image);
    if (alpha_count) ms_image_composite_palette(image, alphas, (size_t)alpha_count);
}

/* A palette represents a grayscale file in a third of the memory of RGB. */
static void read_gray_pixels(const struct png_decoder *decoder, struct ms_image *image) {
    const int bit_depth = png_get_bit_depth(decoder->png, decoder->info);
    ms_image_set_gray_palette(image, (size_t)1 << MS_MIN(bit_depth, 8));
    png_set_packing(decoder->png);
    read_rows(decoder, image->pixels);
}

static enum ms_status read_rgba_pixels(struct png_decoder *decoder, int32_t rows, int32_t cols,
                                       struct ms_image **image, struct ms_error *error) {
    decoder->rgba = ms_alloc(4 * (size_t)rows * (size_t)cols);
    if (!decoder->rgba) return ms_fail_out_of_memory(error);
    png_set_expand(decoder->png);
    png_set_gray_to_rgb(decoder->png);
    read_rows(decoder, decoder->rgba);
    return ms_image_create_from_rgba(decoder->rgba, rows, cols, image, error);
}

static enum ms_status read_file(struct png_decoder *decoder, struct ms_image **image,
                                struct ms_error *error) {
    png_structp png = decoder->png;
    png_set_read_fn(png, &decoder->stream, read_bytes);
    /* Disable libpng's size limits; the dimensions are validated below. */
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Skips every ancillary chunk except tRNS. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png, decoder->info);
    const int32_t rows = (int32_t)png_get_image_height(png, decoder->info),
                  cols = (int32_t)png_get_image_width(png, decoder->info);
    MS_TRY(ms_check_header_size(rows, cols, error));
    const int color_type = png_get_color_type(png, decoder->info);
    const bool has_alpha =
        color_type & PNG_COLOR_MASK_ALPHA || png_get_valid(png, decoder->info, PNG_INFO_tRNS);
    if (has_alpha && color_type != PNG_COLOR_TYPE_PALETTE)
        return read_rgba_pixels(decoder, rows, cols, image, error);
    MS_TRY(ms_image_create(rows, cols, color_type != PNG_COLOR_TYPE_RGB, image, error));
    if (color_type == PNG_COLOR_TYPE_PALETTE)
        read_indexed_pixels(decoder, *image);
    else if (color_type == PNG_COLOR_TYPE_GRAY)
        read_gray_pixels(decoder, *image);
    else
        read_rows(decoder, (*image)->pixels);
    return MS_OK;
}

static enum ms_status try_read_file(struct png_decoder *decoder, struct ms_image **image,
                                    struct ms_error *error) {
    if (setjmp(png_jmpbuf(decoder->png))) return error->status;
    return read_file(decoder, image, error);
}

enum ms_status ms_decode_png(const uint8_t *data, size_t size, struct ms_image **image,
                             struct ms_error *error) {
    errno = 0;
    struct png_decoder decoder = {
        png_create_read_struct(PNG_LIBPNG_VER_STRING, error, handle_error, ignore_warning),
        .stream = {data, size}};
    decoder.info = png_create_info_struct(decoder.png);
    const enum ms_status status =
        decoder.info ? try_read_file(&decoder, image, error) : ms_fail_out_of_memory(error);
    png_destroy_read_struct(&decoder.png, &decoder.info, nullptr);
    ms_free(decoder.rgba);
    return status;
}
