/* The steps that the decoders share, so that every format has the same limits and errors, and the
 * same pixels become the same image. */
#pragma once

#include "image/image.h"
#include <errno.h>

/* Fails with MS_OVER_LIMIT if the dimensions in a file's header exceed a limit. */
enum ms_status ms_check_header_size(int64_t rows, int64_t cols, struct ms_error *error);

/* Reports the `message` of a decoding library. Most libraries reveal a failed allocation only
 * through errno, which must therefore be cleared before they are called. */
static inline enum ms_status ms_fail_decoding(struct ms_error *error, const char *format_name,
                                              const char *message) {
    if (errno == ENOMEM) return ms_fail_out_of_memory(error);
    return ms_fail(error, MS_BAD_INPUT, "cannot decode the %s: %s", format_name, message);
}

/* Sets the palette to `level_count` (2 to 256) evenly spaced grays, from black to white. */
void ms_image_set_gray_palette(struct ms_image *image, size_t level_count);

/*
 * Increases `image->palette_size` until every pixel value is a valid index. The added entries are
 * black, as in web browsers.
 */
void ms_image_extend_palette(struct ms_image *image);

/* Creates an RGB image by compositing `rgba`, 4 bytes per pixel, over a background that contrasts
 * with its opaque pixels. */
enum ms_status ms_image_create_from_rgba(const uint8_t *rgba, int32_t rows, int32_t cols,
                                         struct ms_image **image, struct ms_error *error);

/* Composites the palette in the same way. `alphas` has an element for each of the first
 * `alpha_count` entries, and the others are opaque. */
void ms_image_composite_palette(struct ms_image *image, const uint8_t *alphas, size_t alpha_count);
