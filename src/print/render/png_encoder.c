/* Uses the full libpng API, because the simplified API cannot set the compression strategy. */
#include "print/render/png_encoder.h"

#include "util/memory.h"
#include <png.h>
#include <zlib.h>

/* An image with more pixels uses run-length encoding. A large maze has few repeated sequences, so
 * deflate's match search is slow and barely reduces the size. */
constexpr size_t MAX_FULLY_COMPRESSED_PIXELS = 1 << 21;

static void write_bytes(png_structp png, png_bytep data, size_t size) {
    ms_write_bytes(png_get_io_ptr(png), data, size);
}

static void skip_flush(png_structp) {
}

/* These two replace libpng's default handlers, which print to standard error. */
static void handle_error(png_structp png, png_const_charp) {
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp, png_const_charp) {
}

/* Inlined so that the loops are specialized for a constant `bit_depth`. */
MS_INLINE void pack_row(unsigned bit_depth, const uint8_t *pixels, size_t pixel_count,
                        uint8_t *packed_row) {
    for (size_t i = 0; i < pixel_count; i += 8 / bit_depth) {
        unsigned byte = 0;
        for (size_t j = 0; j < 8 / bit_depth; j++)
            byte = byte << bit_depth | pixels[i + j];
        *packed_row++ = (uint8_t)byte;
    }
}

static void write_image(png_structp png, png_infop info, const struct ms_image *image,
                        uint8_t *packed_row) {
    const size_t cols = (size_t)image->cols, color_count = image->palette_size;
    const int bit_depth = !color_count || color_count > 16 ? 8 : color_count > 4 ? 4 : 2;

    png_set_IHDR(png, info, (png_uint_32)cols, (png_uint_32)image->rows, bit_depth,
                 color_count ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (color_count) png_set_PLTE(png, info, (png_const_colorp)image->palette, (int)color_count);
    png_set_check_for_invalid_index(png, 0);
    if (cols * (size_t)image->rows > MAX_FULLY_COMPRESSED_PIXELS)
        png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, info);
    for (size_t row = 0; row < (size_t)image->rows; row++) {
        const uint8_t *pixels = image->pixels + row * cols * (color_count ? 1 : 3);
        if (bit_depth == 2) pack_row(2, pixels, cols, packed_row);
        if (bit_depth == 4) pack_row(4, pixels, cols, packed_row);
        png_write_row(png, bit_depth == 8 ? pixels : packed_row);
    }
    png_write_end(png, nullptr);
}

/* Returns false if libpng reports an error. */
static bool try_write_image(png_structp png, png_infop info, const struct ms_image *image,
                            uint8_t *packed_row) {
    if (setjmp(png_jmpbuf(png))) return false;
    write_image(png, info, image, packed_row);
    return true;
}

enum ms_status ms_encode_png(const struct ms_image *image, struct ms_output *out,
                             struct ms_error *error) {
    if (image->cols > PNG_USER_WIDTH_MAX || image->rows > PNG_USER_HEIGHT_MAX)
        return ms_fail(error, MS_OVER_LIMIT,
                       "the image size %dx%d exceeds the PNG limit of %d pixels per side",
                       image->rows, image->cols, PNG_USER_WIDTH_MAX);
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, handle_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    MS_AUTO_FREE uint8_t *packed_row = ms_alloc((size_t)image->cols);
    png_set_write_fn(png, out, write_bytes, skip_flush);
    /* The image is valid and write_bytes() never fails, so any error is an allocation failure. */
    const bool is_written = info && packed_row && try_write_image(png, info, image, packed_row);
    png_destroy_write_struct(&png, &info);
    return is_written ? MS_OK : ms_fail_out_of_memory(error);
}
