/* The Leptonica library, which is loaded on first use. */
#pragma once

#include "image/shared_library.h"
#include <allheaders.h>

/* Function pointers into the library. They are valid once ms_load_leptonica() has succeeded. */
extern struct ms_leptonica {
#define FUNCTION MS_FUNCTION_POINTER
#include "image/leptonica.def"
#undef FUNCTION
} ms_leptonica;

/* Thread-safe. Only the first successful call does any work. */
enum ms_status ms_load_leptonica(struct ms_error *error);

/* Leptonica logs errors to standard error, subject to a process-wide severity setting. A call with
 * `is_quiet` true disables the logging, and a matching call with false ends that. The calls are
 * reference-counted across threads; the last one restores the application's setting. */
void ms_set_leptonica_quiet(bool is_quiet);
