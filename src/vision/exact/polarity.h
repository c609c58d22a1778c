/* Decides whether the walls of a two-level image are its dark or its light pixels. */
#pragma once

#include "vision/core/detection.h"

/* True if the light pixels form an outer wall. `dark` has a set bit for each dark pixel; it is
 * modified during the call, and restored. */
bool ms_has_light_walls(const struct ms_bitmap *dark);

/* True if the edge of the image is light, except for one or two gaps, and the dark pixels form no
 * outer wall of their own. */
bool ms_has_light_outer_wall(const struct ms_bitmap *dark);

/* For a maze that was read with dark walls: fails with MS_BAD_INPUT if light walls are just as
 * plausible. That is so if the dark tiles lie within a light margin, form no outer wall, and
 * connect the two markers. */
enum ms_status ms_check_polarity_ambiguity(const struct ms_detection *detection,
                                           struct ms_error *error);
