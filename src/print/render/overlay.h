/* Draws a result over the image that its maze was parsed from. */
#pragma once

#include "print/render/panel.h"

/* The scene must have a `background`. Returns false if out of memory. */
[[nodiscard]] bool ms_draw_overlay(const struct ms_panel *panel, const struct ms_result *result);
