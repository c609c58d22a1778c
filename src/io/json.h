/* Parsing JSON with Jansson. */
#pragma once

#include "io/input.h"
#include "io/span.h"
#include <jansson.h>

/* The maximum size of one value in bytes, excluding members that a hook parses. Jansson needs about
 * twenty times as much memory. */
constexpr int MS_MAX_JSON_SIZE = 1 << 26;

/* Parses `text`, which begins at `location`, as one JSON value of any type. All numbers become
 * reals. The caller releases *value, which is nullptr after a failure. */
enum ms_status ms_json_parse(struct ms_span text, struct ms_source_location location,
                             json_t **value, struct ms_error *error);

/* The bracket nesting depth at a position in JSON text. Brackets in strings do not count. */
struct ms_json_nesting {
    int64_t depth;
    bool in_string, is_escaped;
};

/* Updates `nesting` for the next byte `c`. A string includes its opening quote but not its closing
 * quote. */
static inline void ms_json_update_nesting(struct ms_json_nesting *nesting, char c) {
    nesting->in_string ^= c == '"' && !nesting->is_escaped;
    nesting->is_escaped = c == '\\' && !nesting->is_escaped;
    if (!nesting->in_string)
        nesting->depth += ms_is_byte_in_set(c, "[{") - ms_is_byte_in_set(c, "]}");
}

/* Lets the caller parse the value of a top-level member itself, because a Jansson tree of a million
 * numbers is slow and large. */
struct ms_json_member_hook {
    /* Consumes the value of `key` from `input`, which then appears in the tree as []. Returns
     * MS_END to leave the value to Jansson. */
    enum ms_status (*parse_value)(void *context, const char *key, struct ms_input *input,
                                  struct ms_error *error);
    void *context;
};

/* Like ms_json_parse(), but consumes the next object or array from `input` and reads no further.
 * `hook` may be nullptr. */
enum ms_status ms_json_read(struct ms_input *input, const struct ms_json_member_hook *hook,
                            json_t **value, struct ms_error *error);

/* Returns the first member whose key is in the space-separated list `keys`, ignoring case, or
 * nullptr. */
json_t *ms_json_find_member(json_t *object, const char *keys);

/* Returns the text of a JSON string, or an empty span for any other `value`. */
static inline struct ms_span ms_json_to_span(const json_t *value) {
    return json_is_string(value)
               ? (struct ms_span){json_string_value(value), json_string_length(value)}
               : (struct ms_span){"", 0};
}
