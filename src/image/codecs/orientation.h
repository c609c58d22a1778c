/* The EXIF orientation tag, which libexif reads. */
#pragma once

#include "image/image.h"

/* Rotates and flips the RGB image *image as the JPEG file of `size` bytes at `data` specifies.
 * *image may be replaced, and is unchanged on failure. */
enum ms_status ms_apply_exif_orientation(const uint8_t *data, size_t size, struct ms_image **image,
                                         struct ms_error *error);
