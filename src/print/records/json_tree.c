#include "print/records/json_tree.h"

#include "util/memory.h"

json_t *ms_json_make_string(const char *text) {
    const size_t size = 3 * strlen(text) + 1; /* each byte may become a 3-byte U+FFFD */
    MS_AUTO_FREE char *sanitized = ms_alloc(size);
    return sanitized ? json_string(ms_sanitize_text(sanitized, size, text)) : nullptr;
}

static json_t *free_on_error(json_t *container, int error_code) {
    if (error_code) json_decref(container);
    return error_code ? nullptr : container;
}

json_t *ms_json_set(json_t *object, const char *key, json_t *value) {
    return free_on_error(object, json_object_set_new_nocheck(object, key, value));
}

json_t *ms_json_append(json_t *array, json_t *value) {
    return free_on_error(array, json_array_append_new(array, value));
}

static int write_chunk(const char *text, size_t size, void *out) {
    ms_write_bytes(out, text, size);
    return 0;
}

enum ms_status ms_print_json(struct ms_output *out, json_t *value, struct ms_error *error) {
    const int error_code =
        json_dump_callback(value, write_chunk, out, JSON_COMPACT | JSON_REAL_PRECISION(12));
    json_decref(value);
    if (error_code) return ms_fail_out_of_memory(error);
    ms_write_char(out, '\n');
    return MS_OK;
}
