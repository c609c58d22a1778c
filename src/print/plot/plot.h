/* The SVG figure of a study: a box plot for each class at its largest size and, if the study has
 * several sizes, a scaling plot for each class below those. */
#pragma once

#include "io/output.h"

/* Writes nothing if `summary` has no groups. */
void ms_print_study_figure(struct ms_output *out, const struct ms_summary *summary);
