/* Error reporting: macros that fill in an ms_error and evaluate to its status, as in `return
 * ms_fail(...)`. */
#pragma once

#include "util/compiler.h"
#include <mazesolve/base.h>

/* A line and a column in the input text, both 1-based. */
struct ms_source_location {
    uint64_t line, column;
};

/* Sets all fields of `error`. Control characters in the formatted message are replaced. */
MS_COLD MS_PRINTF(4) void ms_set_error(struct ms_error *error, enum ms_status status,
                                       struct ms_source_location location, const char *format, ...);

/* These are macros so that static analysis can see that the status is never MS_OK. */
#define ms_fail(error, status, ...)                                                                \
    (ms_set_error(error, status, (struct ms_source_location){0, 0}, __VA_ARGS__),                  \
     (enum ms_status)(status))
#define ms_fail_at(error, location, ...)                                                           \
    (ms_set_error(error, MS_BAD_INPUT, location, __VA_ARGS__), (enum ms_status)MS_BAD_INPUT)
#define ms_fail_out_of_memory(error) ms_fail(error, MS_NO_MEMORY, "out of memory")

/* Returns the status of `call` from the enclosing function, unless it is MS_OK. */
#define MS_TRY(call)                                                                               \
    do {                                                                                           \
        enum ms_status try_status = (call);                                                        \
        if (try_status != MS_OK) return try_status;                                                \
    } while (0)

/* Sets *index to the index of `name`, ignoring case, among the names that `get_name` returns before
 * its first nullptr. On failure the message reports an unknown `kind` and lists the valid names. */
enum ms_status ms_find_name(const char *kind, const char *name,
                            const char *(*get_name)(const void *table, size_t index),
                            const void *table, size_t *index, struct ms_error *error);
