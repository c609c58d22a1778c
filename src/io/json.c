#include "io/json.h"

#include <errno.h>

/* Jansson receives this in place of a value that the hook has parsed. */
static const char PLACEHOLDER[] = "[]";

/* The state of Jansson's read callback. Jansson 2.14 reports most allocation failures as syntax
 * errors, and drops a character if it cannot grow its token buffer. Only errno reveals this, and
 * parsing a number clears errno. So the text is supplied in chunks that end with each long token,
 * and errno is checked between chunks. */
struct json_stream {
    struct ms_input *input; /* nullptr if `text` is the whole input */
    struct ms_span text;
    size_t supplied_size; /* bytes of `text` supplied to Jansson */
    size_t token_size;    /* bytes since the last delimiter */
    enum ms_status status;
    struct ms_error *error;

    const struct ms_json_member_hook *hook; /* may be nullptr */
    size_t consumed_size;    /* supplied bytes that are already consumed from `input` */
    size_t placeholder_size; /* supplied bytes that were placeholders */
    struct ms_json_nesting nesting;
    size_t key_start, key_end; /* the range of the most recent string in `text` */
};

static enum ms_status refill_stream(struct json_stream *stream) {
    if (errno == ENOMEM) return ms_fail_out_of_memory(stream->error);
    if (!stream->input || stream->supplied_size < stream->text.size) return MS_OK;
    if (stream->consumed_size + stream->supplied_size == MS_MAX_JSON_SIZE)
        return ms_fail(stream->error, MS_OVER_LIMIT, "a JSON object exceeds the limit of %d bytes",
                       MS_MAX_JSON_SIZE);
    MS_TRY(ms_input_fill(stream->input, stream->supplied_size + 1, stream->error));
    stream->text = (struct ms_span){ms_input_get_text(stream->input),
                                    MS_MIN(ms_input_get_buffered_size(stream->input),
                                           MS_MAX_JSON_SIZE - stream->consumed_size)};
    return MS_OK;
}

/* Tracks strings and brackets. Returns true if `c` is the colon of a top-level member. */
static bool scan_for_member_value(struct json_stream *stream, char c) {
    const bool was_in_string = stream->nesting.in_string;
    ms_json_update_nesting(&stream->nesting, c);
    if (was_in_string)
        stream->key_end = stream->supplied_size - 1;
    else if (stream->nesting.in_string)
        stream->key_start = stream->supplied_size;
    return c == ':' && !was_in_string && stream->nesting.depth == 1;
}

/* Calls the hook for the current member. Returns true if the hook consumed the value. */
static bool call_member_hook(struct json_stream *stream) {
    char key[32] = "";
    if (stream->key_end - stream->key_start < sizeof key)
        memcpy(key, stream->text.text + stream->key_start, stream->key_end - stream->key_start);
    ms_input_consume_text(stream->input, stream->supplied_size);
    stream->consumed_size += stream->supplied_size;
    stream->text.size = stream->supplied_size = stream->key_start = stream->key_end = 0;
    const enum ms_status status =
        stream->hook->parse_value(stream->hook->context, key, stream->input, stream->error);
    if (status != MS_END) stream->status = status;
    return status == MS_OK;
}

static size_t supply_bytes(void *buffer, size_t size, void *context) {
    constexpr size_t MAX_SHORT_TOKEN_SIZE = 14; /* fits in Jansson's initial token buffer */
    struct json_stream *stream = context;
    if (stream->status != MS_OK || (stream->status = refill_stream(stream)) != MS_OK)
        return (size_t)-1;
    size_t count = 0;
    for (char c = 0; count + strlen(PLACEHOLDER) < size &&
                     stream->supplied_size < stream->text.size && c != '"';) {
        c = ((char *)buffer)[count++] = stream->text.text[stream->supplied_size++];
        stream->token_size = ms_is_byte_in_set(c, " ,[]{}") ? 0 : stream->token_size + 1;
        const bool is_member_value_next = stream->hook && scan_for_member_value(stream, c);
        if (is_member_value_next && errno != ENOMEM && call_member_hook(stream)) {
            memcpy((char *)buffer + count, PLACEHOLDER, strlen(PLACEHOLDER));
            stream->placeholder_size += strlen(PLACEHOLDER);
            return count + strlen(PLACEHOLDER);
        }
        if (stream->token_size >= MAX_SHORT_TOKEN_SIZE && ms_is_digit(c)) break;
    }
    return count;
}

static enum ms_status load_json(struct json_stream stream, size_t flags,
                                struct ms_source_location location, json_t **value) {
    json_error_t json_error;
    errno = 0;
    *value = json_load_callback(supply_bytes, &stream,
                                flags | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &json_error);
    const size_t skipped_size = stream.consumed_size + stream.placeholder_size;
    const size_t size = MS_MAX((size_t)json_error.position, skipped_size) - skipped_size;
    if (stream.status == MS_OK && errno == ENOMEM)
        stream.status = ms_fail_out_of_memory(stream.error);
    if (stream.status != MS_OK) {
        json_decref(*value);
        *value = nullptr;
    }
    MS_TRY(stream.status);
    if (stream.input) ms_input_consume_text(stream.input, size);
    if (*value) return MS_OK;
    if (stream.input) { /* Jansson's line count omits the values that the hook parsed */
        location = (struct ms_source_location){stream.input->line, MS_MAX(stream.input->column, 1)};
    } else {
        location.column = (json_error.line > 1 ? 0 : location.column - 1) +
                          (uint64_t)MS_MAX(json_error.column, 1);
        location.line += (uint64_t)MS_MAX(json_error.line - 1, 0);
    }
    return ms_fail_at(stream.error, location, "%s", json_error.text);
}

enum ms_status ms_json_parse(struct ms_span text, struct ms_source_location location,
                             json_t **value, struct ms_error *error) {
    return load_json((struct json_stream){nullptr, text, .error = error}, JSON_DECODE_ANY, location,
                     value);
}

enum ms_status ms_json_read(struct ms_input *input, const struct ms_json_member_hook *hook,
                            json_t **value, struct ms_error *error) {
    return load_json((struct json_stream){input, .error = error, hook}, JSON_DISABLE_EOF_CHECK,
                     (struct ms_source_location){}, value);
}

json_t *ms_json_find_member(json_t *object, const char *keys) {
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value)
        if (ms_span_is_in_list(ms_make_span(key), keys)) return value;
    return nullptr;
}
