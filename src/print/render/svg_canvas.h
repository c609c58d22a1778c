/* The SVG back end: writes a scene as an SVG document. */
#pragma once

#include "print/render/scene.h"

/* `title` is drawn above the panels of an MS_SCENE_TITLED scene; it may be nullptr. */
enum ms_status ms_print_svg_scene(struct ms_output *out, const struct ms_scene *scene,
                                  const char *title, struct ms_error *error);
