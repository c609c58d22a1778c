/* Derives the output format and the print options from the settings. */
#pragma once

#include "options/settings.h"

/* Returns the format that --format selects, or else the extension of --output, or else the
 * command's default, which is `lines` with --cells. */
const struct ms_format_info *choose_format(const struct settings *settings);

struct ms_print_options get_print_options(const struct settings *settings);

/* Returns the text after the last dot of the file name in `path`, or "" if there is no dot or
 * `path` is nullptr. */
const char *get_extension(const char *path);
