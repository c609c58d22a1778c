/* The image decoders, one per file format. Each calls one library. Gamma and color profiles are
 * ignored, and only the first frame of an animation is decoded. */
#pragma once

#include "image/image.h"

/* Decodes the file of `size` bytes at `data`. The dimensions in its header are checked against the
 * limits before any pixel is allocated. *image must be nullptr on entry, and the caller releases it
 * with ms_free(), even after a failure. */
typedef enum ms_status ms_image_decoder(const uint8_t *data, size_t size, struct ms_image **image,
                                        struct ms_error *error);

ms_image_decoder ms_decode_bmp, ms_decode_gif, ms_decode_jpeg, ms_decode_png, ms_decode_pnm,
    ms_decode_webp;
