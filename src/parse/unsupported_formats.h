/* Detects file types that must be converted before they can be parsed, such as gzip and PDF. */
#pragma once

#include "io/input.h"

/* Fails if `input` starts with the signature of an unsupported file type. The error suggests a
 * conversion command for `file_name`, which may be nullptr. */
enum ms_status ms_reject_unsupported_format(struct ms_input *input, const char *file_name,
                                            struct ms_error *error);
