/* One maze in each dialect. */
#pragma once

#include <stddef.h>

/* Returns the name of the sample at `index`, or nullptr if `index` is out of range. */
const char *get_sample_name(size_t index);

/* Writes the sample at `index` with `side` tiles per side. Returns its path, or nullptr if the
 * dialect does not support that size. */
const char *write_sample_file(size_t index, int side);

/* Returns the target speed ratio for the large sample at `index`, or 0 if there is none. */
double get_sample_target(size_t index);
