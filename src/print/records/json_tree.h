/* Builds and prints a Jansson tree. A failed allocation propagates as nullptr through these
 * functions, so only the status of ms_print_json() needs a check. */
#pragma once

#include "io/output.h"
#include "maze/maze.h"
#include <jansson.h>

/* Returns a JSON string for untrusted `text`, sanitized by ms_sanitize_text(). */
json_t *ms_json_make_string(const char *text);

/* Both take ownership of `value` and return the container. On failure they free both and return
 * nullptr. */
json_t *ms_json_set(json_t *object, const char *key, json_t *value);
json_t *ms_json_append(json_t *array, json_t *value);

/* Prints `value` on one line, and frees it. */
enum ms_status ms_print_json(struct ms_output *out, json_t *value, struct ms_error *error);
