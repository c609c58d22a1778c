/* The color classes that both pipelines use for markers and drawn routes. */
#pragma once

#include "util/compiler.h"

constexpr unsigned MS_GRAY_LEVEL_COUNT = 256;

enum ms_hue {
    MS_HUE_NONE,
    MS_HUE_GREEN,
    MS_HUE_BLUE,
    MS_HUE_PURPLE,
    MS_HUE_YELLOW,
    MS_HUE_RED,
    MS_HUE_COUNT
};

/* The extremes of a color's three channels. Their difference is its chroma. */
struct ms_channel_range {
    int min, max;
};

MS_INLINE struct ms_channel_range ms_get_channel_range(int red, int green, int blue) {
    return (struct ms_channel_range){MS_MIN(MS_MIN(red, green), blue),
                                     MS_MAX(MS_MAX(red, green), blue)};
}
