/* Pixel buffers, paletted or RGB: the source image of a maze, or a rendering of it. */
#pragma once

#include "image/transform.h"
#include "util/error.h"

constexpr int MS_MAX_PIXELS = 1 << 30;

struct ms_rgb {
    uint8_t red, green, blue;
};

/* Converts from 0xRRGGBB. */
MS_INLINE struct ms_rgb ms_unpack_rgb(unsigned color) {
    return (struct ms_rgb){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color};
}

/* Converts to 0xRRGGBB. */
MS_INLINE unsigned ms_pack_rgb(struct ms_rgb pixel) {
    return (unsigned)pixel.red << 16 | (unsigned)pixel.green << 8 | pixel.blue;
}

/* An image in a single allocation. Release it with ms_free(). */
struct ms_image {
    int32_t rows, cols;
    size_t palette_size; /* palette entries in use; 0 if each pixel is a struct ms_rgb */
    struct ms_rgb palette[256];
    /* Decoded from a lossy format: colors are inexact and compress poorly as PNG. */
    bool is_lossy;
    uint8_t pixels[]; /* in row-major order, without row padding */
};

/* Fails with MS_OVER_LIMIT if `rows` * `cols` exceeds MS_MAX_PIXELS. */
enum ms_status ms_check_image_size(int64_t rows, int64_t cols, struct ms_error *error);

/* Checks the size, and allocates a zeroed image. A paletted one starts with 256 entries. */
enum ms_status ms_image_create(int64_t rows, int64_t cols, bool is_paletted,
                               struct ms_image **image, struct ms_error *error);

/* `index` is row * cols + col. */
MS_INLINE struct ms_rgb ms_image_get_pixel(const struct ms_image *image, size_t index) {
    if (image->palette_size) return image->palette[image->pixels[index]];
    const uint8_t *pixel = image->pixels + 3 * index;
    return (struct ms_rgb){pixel[0], pixel[1], pixel[2]};
}
