/* Embeds an image in SVG or HTML as a base64 `data:` URL. */
#pragma once

#include "image/image.h"
#include "io/output.h"

/* Encodes `image` as JPEG if it is a photograph, and as PNG otherwise. */
enum ms_status ms_print_data_url(const struct ms_image *image, struct ms_output *out,
                                 struct ms_error *error);
