/* Loads the sample that --like names. */
#pragma once

#include "options/settings.h"

/* Sets *format to the sample's format, or to nullptr if --like is not given. The caller releases it
 * with ms_sample_format_free(). Returns false after an error message. */
bool load_sample_format(const struct settings *settings, struct ms_sample_format **format);
