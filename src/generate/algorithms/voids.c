/* `prim`, with rectangles cleared of all walls. */
#include "generate/algorithms/prim.h"

const struct ms_class ms_class_voids = {
    .info = {"voids", "prim with several open rectangles"},
    .carve = ms_carve_prim,
    .default_void_count = 4,
    .is_lattice = true,
};
