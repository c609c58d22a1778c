/* Converts line art to a thin-walled maze. Every character inside the drawing must be a wall, an
 * opening or a marker. */
#pragma once

#include "parse/result/parse_result.h"

/* Consumes one drawing, with or without `underscores`, from `input` into `result`. */
enum ms_status ms_read_line_art(struct ms_input *input, const struct ms_read_options *options,
                                bool underscores, struct ms_parse_result *result,
                                struct ms_error *error);
