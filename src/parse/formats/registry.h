/* Lookup and detection of the dialects that dialects.def lists. */
#pragma once

#include "parse/formats/dialect.h"

/* Fails unless `name` is the name of a dialect, or nullptr. */
enum ms_status ms_check_dialect_name(const char *name, struct ms_error *error);

/* Returns the text dialect of the maze that starts at the next line, or nullptr. If `options` name
 * a dialect, only that one is considered, and with `skip_detection` it is not tested. */
const struct ms_dialect *ms_detect_text_dialect(struct ms_input *input,
                                                const struct ms_read_options *options,
                                                bool skip_detection);

/* Returns the binary dialect that `options` name or that the input starts with, or nullptr. */
const struct ms_dialect *ms_detect_binary_dialect(struct ms_input *input,
                                                  const struct ms_read_options *options);

/* False if `options` name another dialect, or exclude `dialect` from detection. */
bool ms_is_dialect_enabled(const struct ms_dialect *dialect, const struct ms_read_options *options);
