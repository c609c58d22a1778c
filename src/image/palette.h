/* The colors, as 0xRRGGBB, that mazesolve draws on the floor of a maze. The printer draws with
 * them, and image analysis classifies them as floor, so that a solved image can be read again. */
#pragma once

#include "util/compiler.h"

constexpr unsigned MS_OUTPUT_ROUTE_COLOR = 0xE69F00;
constexpr unsigned MS_OUTPUT_HALO_COLOR = 0xFFB92E;
constexpr unsigned MS_OUTPUT_EXPLORED_COLOR = 0xBFE2F6;

/* The colors of a route over a source image. The printer selects the one with higher contrast. */
constexpr unsigned MS_OUTPUT_OVERLAY_COLOR = 0xE6017E;
constexpr unsigned MS_OUTPUT_ALTERNATE_OVERLAY_COLOR = 0x01B8A0;

/* True if `color` is one of the colors above. */
MS_INLINE bool ms_is_output_color(unsigned color) {
    return color == MS_OUTPUT_ROUTE_COLOR || color == MS_OUTPUT_HALO_COLOR ||
           color == MS_OUTPUT_EXPLORED_COLOR || color == MS_OUTPUT_OVERLAY_COLOR ||
           color == MS_OUTPUT_ALTERNATE_OVERLAY_COLOR;
}
