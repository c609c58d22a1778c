/* Decides whether an array literal in a program is a maze, or other data such as offsets. */
#pragma once

#include "parse/formats/dialect.h"

/* What the name of a variable suggests about its value. */
enum ms_name_hint { MS_NAME_NEUTRAL, MS_NAME_MAZE, MS_NAME_OTHER };

/* Returns the hint of `declaration`, the text before an equals sign. */
enum ms_name_hint ms_get_name_hint(struct ms_span declaration);

/* Sets *dialect for the literal that opens on the line `offset` bytes ahead in `input`, or to
 * nullptr if it is not a maze. Consumes nothing. Fails only if memory runs out. */
enum ms_status ms_classify_array_literal(struct ms_input *input, size_t offset,
                                         enum ms_name_hint hint,
                                         const struct ms_read_options *options,
                                         const struct ms_dialect **dialect, struct ms_error *error);
