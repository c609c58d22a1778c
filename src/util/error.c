#include "util/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <strings.h>

const char *ms_get_version(void) {
    return MS_VERSION;
}

void ms_set_error(struct ms_error *error, enum ms_status status, struct ms_source_location location,
                  const char *format, ...) {
    char text[sizeof error->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    error->status = status;
    error->line = location.line;
    error->column = location.column;
    ms_sanitize_text(error->text, sizeof error->text, text);
}

enum ms_status ms_find_name(const char *kind, const char *name,
                            const char *(*get_name)(const void *table, size_t index),
                            const void *table, size_t *index, struct ms_error *error) {
    for (*index = 0; get_name(table, *index); ++*index)
        if (strcasecmp(name, get_name(table, *index)) == 0) return MS_OK;

    char names[sizeof error->text] = "";
    size_t length = 0;
    for (size_t i = 0; get_name(table, i) && length < sizeof names; i++)
        length += (size_t)snprintf(names + length, sizeof names - length, i ? ", %s" : "%s",
                                   get_name(table, i));
    for (size_t i = 0; get_name(table, i); i++)
        if (ms_is_similar_name(name, get_name(table, i)))
            return ms_fail(error, MS_BAD_ARGUMENT,
                           "unknown %s '%.40s'; did you mean %s? Choose from %s", kind, name,
                           get_name(table, i), names);
    return ms_fail(error, MS_BAD_ARGUMENT, "unknown %s '%.40s'; choose from %s", kind, name, names);
}
