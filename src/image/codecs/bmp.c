/* BMP decoding through SDL, whose surface functions need no initialization and no display. */
#include "image/codecs/codecs.h"
#include "image/codecs/decoding.h"
#include "image/shared_library.h"
#include "util/memory.h"
#include <SDL_surface.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#define SDL_FUNCTIONS(X)                                                                           \
    X(SDL_ConvertPixels)                                                                           \
    X(SDL_FreeSurface)                                                                             \
    X(SDL_GetError) X(SDL_LoadBMP_RW) X(SDL_MasksToPixelFormatEnum) X(SDL_RWFromConstMem)
MS_DEFINE_LIBRARY(sdl, MS_SDL_SONAME, SDL_FUNCTIONS);

enum compression { UNCOMPRESSED, RLE8, RLE4, BIT_MASKS };

struct bmp_header {
    int64_t rows, cols;
    uint32_t bit_depth, compression;
    uint32_t red_mask, green_mask, blue_mask, alpha_mask; /* valid with BIT_MASKS */
};

/* Returns the little-endian field of `field_size` bytes at `offset`. Bytes past `size` are 0. */
static uint32_t read_field(const uint8_t *data, size_t size, size_t offset, size_t field_size) {
    uint32_t value = 0;
    for (size_t i = 0; i < field_size && offset + i < size; i++)
        value |= (uint32_t)data[offset + i] << 8 * i;
    return value;
}

static struct bmp_header read_header(const uint8_t *data, size_t size) {
    constexpr uint32_t CORE_HEADER_SIZE = 12; /* the header of OS/2, with 16-bit dimensions */
    constexpr uint32_t V3_HEADER_SIZE = 56;   /* the first header with an alpha mask */
    const uint32_t header_size = read_field(data, size, 14, 4);
    if (header_size == CORE_HEADER_SIZE)
        return (struct bmp_header){.cols = read_field(data, size, 18, 2),
                                   .rows = read_field(data, size, 20, 2),
                                   .bit_depth = read_field(data, size, 24, 2)};
    /* The height is negative in a top-down file. */
    return (struct bmp_header){
        .cols = read_field(data, size, 18, 4),
        .rows = llabs((int32_t)read_field(data, size, 22, 4)),
        .bit_depth = read_field(data, size, 28, 2),
        .compression = read_field(data, size, 30, 4),
        .red_mask = read_field(data, size, 54, 4),
        .green_mask = read_field(data, size, 58, 4),
        .blue_mask = read_field(data, size, 62, 4),
        .alpha_mask = header_size >= V3_HEADER_SIZE ? read_field(data, size, 66, 4) : 0};
}

static bool is_compression_supported(struct bmp_header header) {
    switch (header.compression) {
    case UNCOMPRESSED: return true;
    case RLE8: return header.bit_depth == 8;
    case RLE4: return header.bit_depth == 4;
    case BIT_MASKS: return header.bit_depth >= 16;
    default: return false;
    }
}

static enum ms_status check_masks(struct bmp_header header, struct ms_error *error) {
    if (sdl.SDL_MasksToPixelFormatEnum((int)header.bit_depth, header.red_mask, header.green_mask,
                                       header.blue_mask,
                                       header.alpha_mask) != SDL_PIXELFORMAT_UNKNOWN)
        return MS_OK;
    return ms_fail(error, MS_BAD_INPUT,
                   "cannot decode the BMP: the RGBA bit masks %" PRIX32 ", %" PRIX32 ", %" PRIX32
                   " and %" PRIX32 " are not supported; save it as a PNG",
                   header.red_mask, header.green_mask, header.blue_mask, header.alpha_mask);
}

/* Validates `header` before decoding, because SDL allocates and clears a surface of any declared
 * size, and treats an unknown compression method as uncompressed. */
static enum ms_status check_header(struct bmp_header header, size_t file_size,
                                   struct ms_error *error) {
    MS_TRY(ms_check_header_size(header.rows, header.cols, error));
    if (!is_compression_supported(header))
        return ms_fail(error, MS_BAD_INPUT,
                       "cannot decode the BMP: compression method %" PRIu32 " at %" PRIu32
                       " bits per pixel is not supported; save it as a PNG",
                       header.compression, header.bit_depth);
    if (header.compression == RLE8 || header.compression == RLE4) return MS_OK;
    if (header.rows * header.cols * header.bit_depth / 8 > (int64_t)file_size)
        return ms_fail(error, MS_BAD_INPUT, "cannot decode the BMP: the file is truncated");
    return header.compression == BIT_MASKS ? check_masks(header, error) : MS_OK;
}

static enum ms_status copy_indexed_pixels(const SDL_Surface *surface, struct ms_image **image,
                                          struct ms_error *error) {
    MS_TRY(ms_image_create(surface->h, surface->w, true, image, error));
    const SDL_Palette *palette = surface->format->palette;
    (*image)->palette_size = (size_t)palette->ncolors;
    for (int i = 0; i < palette->ncolors; i++)
        (*image)->palette[i] =
            (struct ms_rgb){palette->colors[i].r, palette->colors[i].g, palette->colors[i].b};
    for (ptrdiff_t row = 0; row < surface->h; row++)
        memcpy((*image)->pixels + row * surface->w,
               (const uint8_t *)surface->pixels + row * surface->pitch, (size_t)surface->w);
    ms_image_extend_palette(*image);
    return MS_OK;
}

/* Writes the pixels of `surface` to `pixels`, in `format` and without row padding. */
static enum ms_status convert_pixels(const SDL_Surface *surface, uint32_t format, uint8_t *pixels,
                                     struct ms_error *error) {
    if (sdl.SDL_ConvertPixels(surface->w, surface->h, surface->format->format, surface->pixels,
                              surface->pitch, format, pixels,
                              surface->w * (int)SDL_BYTESPERPIXEL(format)) != 0)
        return ms_fail_decoding(error, "BMP", sdl.SDL_GetError());
    return MS_OK;
}

static enum ms_status convert_surface(const SDL_Surface *surface, struct bmp_header header,
                                      struct ms_image **image, struct ms_error *error) {
    if (surface->format->format == SDL_PIXELFORMAT_INDEX8)
        return copy_indexed_pixels(surface, image, error);
    /* Without bit masks, the fourth byte of a pixel is padding. */
    if (header.compression != BIT_MASKS || !surface->format->Amask) {
        MS_TRY(ms_image_create(surface->h, surface->w, false, image, error));
        return convert_pixels(surface, SDL_PIXELFORMAT_RGB24, (*image)->pixels, error);
    }
    MS_AUTO_FREE uint8_t *rgba = ms_alloc(4 * (size_t)surface->h * (size_t)surface->w);
    if (!rgba) return ms_fail_out_of_memory(error);
    MS_TRY(convert_pixels(surface, SDL_PIXELFORMAT_RGBA32, rgba, error));
    return ms_image_create_from_rgba(rgba, surface->h, surface->w, image, error);
}

enum ms_status ms_decode_bmp(const uint8_t *data, size_t size, struct ms_image **image,
                             struct ms_error *error) {
    MS_TRY(ms_load_library(&sdl_library, error));
    const struct bmp_header header = read_header(data, size);
    MS_TRY(check_header(header, size, error));
    errno = 0;
    SDL_Surface *surface = sdl.SDL_LoadBMP_RW(sdl.SDL_RWFromConstMem(data, (int)size), true);
    if (!surface) return ms_fail_decoding(error, "BMP", sdl.SDL_GetError());
    const enum ms_status status = convert_surface(surface, header, image, error);
    sdl.SDL_FreeSurface(surface);
    return status;
}
