/* Randomized Prim's algorithm, which several classes build on. */
#pragma once

#include "generate/core/canvas.h"

/* Carves a perfect maze over all cells of `canvas`. Returns false if allocation fails. */
[[nodiscard]] bool ms_carve_prim(struct ms_canvas *canvas);
