/* Finds the numbers in a sample's header and trailer that are its size and its endpoints. */
#pragma once

#include "sample/syntax.h"

/* Sets the fields, the size unit and the position base of `format`, whose header and trailer must
 * be set. Adds constraints to `format` if the order of a pair of numbers is ambiguous. */
enum ms_status ms_infer_number_fields(struct ms_sample_format *format,
                                      const struct ms_parsed_sample *sample,
                                      struct ms_error *error);
