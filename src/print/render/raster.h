/* The raster back end: draws a scene into a pixel buffer, for PNG and GIF output. */
#pragma once

#include "print/render/scene.h"

/* The image has a palette unless the scene's background has too many colors. On success, release
 * `*image` with ms_free(). */
enum ms_status ms_rasterize_scene(const struct ms_scene *scene, struct ms_image **image,
                                  struct ms_error *error);
