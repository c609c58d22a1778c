/* Encodes a pixel buffer as a PNG file. */
#pragma once

#include "image/image.h"
#include "io/output.h"

/* Uses 2, 4 or 8 bits per pixel if `image` has a palette, and 24 otherwise. A write error is stored
 * in `out`, and not returned. */
enum ms_status ms_encode_png(const struct ms_image *image, struct ms_output *out,
                             struct ms_error *error);
