/** Errors, the library version, and the settings for SIMD and threads. */
#ifndef MAZESOLVE_BASE_H
#define MAZESOLVE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MS_VERSION "1.1.0"

#ifdef __cplusplus
#define MS_API extern "C" __attribute__((visibility("default")))
#else
#define MS_API __attribute__((visibility("default")))
#endif

/** Define MS_CHECK_STATUS, in C23 or C++17, to get a warning for each status that is ignored. */
#ifdef MS_CHECK_STATUS
#define MS_NODISCARD [[nodiscard]]
#else
#define MS_NODISCARD
#endif

enum MS_NODISCARD ms_status {
    MS_OK,
    MS_END, /**< the input or the runs are exhausted; not an error */
    MS_BAD_INPUT,
    MS_BAD_ARGUMENT,
    MS_OVER_LIMIT,
    MS_NO_MEMORY,
    MS_IO_FAILED,
};

/** Filled in by a call that fails. An `error` argument must never be NULL. */
struct ms_error {
    enum ms_status status;
    uint64_t line, column; /**< 1-based; 0 if the error has no location in the input */
    char text[512];        /**< UTF-8, without control characters */
};

/** Returns the run-time library version, which may be newer than MS_VERSION. */
MS_API const char *ms_get_version(void);

/** Copies `text` to `out`, truncated to `size` bytes, with U+FFFD for control characters and
 * invalid UTF-8. The copy is safe on a terminal and valid in JSON and XML. Returns `out`. */
MS_API char *ms_sanitize_text(char *out, size_t size, const char *text);

/** Returns true if `input` is within one or two edits of `name`, or one is a prefix of the other
 * with at least four characters. Case is ignored. */
MS_API bool ms_is_similar_name(const char *input, const char *name);

/** Limits each library call in the process to `count` threads. 0, the default, means one per core.
 * Results are independent of `count`. */
MS_API void ms_set_max_threads(unsigned count);

/** The name of the SIMD level at `index` among those that this CPU supports, fastest first, or NULL
 * if `index` is out of range. The first is the default. */
MS_API const char *ms_get_simd_level_name(size_t index);

/** Selects the SIMD level `name` for the whole process. Results are independent of the level. */
MS_API enum ms_status ms_set_simd_level(const char *name, struct ms_error *error);

#endif
