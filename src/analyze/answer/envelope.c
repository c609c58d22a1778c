#include "analyze/answer/envelope.h"

#include "analyze/answer/lexer.h"
#include "io/json.h"
#include "io/number.h"
#include "util/number_format.h"

typedef MS_ARRAY(char) text_buffer;

static const char ANSWER_TAGS[] = "answer final_answer solution path route moves result output";
/* The members that can hold the answer if no field is given, besides those in get_answer_member().
 */
static const char ANSWER_KEYS[] =
    "answer final_answer solution route directions actions response completion output prediction";

static void replace_content(struct ms_answer_text *text, char *storage, size_t size) {
    ms_free(text->storage);
    text->storage = storage;
    text->content = (struct ms_span){storage ? storage : "", size};
}

/* Converts the line endings to LF, and removes ANSI control sequences. Returns false if out of
 * memory. */
static bool remove_control_sequences(struct ms_answer_text *text) {
    const struct ms_span input = text->content;
    if (!ms_span_contains(input, '\r') && !ms_span_contains(input, '\033')) return true;
    char *output = ms_alloc(input.size);
    if (!output) return false;
    size_t size = 0;
    for (const char *c = input.text, *end = ms_span_get_end(input); c < end; c++) {
        const bool has_next = c + 1 < end;
        if (*c == '\033' && has_next && c[1] == '[') {
            for (c++; c + 1 < end && c[1] >= ' ' && c[1] < '@';)
                c++;
            c += c + 1 < end && c[1] != '\n';
        } else if (*c != '\r') {
            output[size++] = *c;
        } else if (!has_next || !ms_is_byte_in_set(c[1], "\r\n")) {
            output[size++] = '\n';
        }
    }
    replace_content(text, output, size);
    return true;
}

/* The append_ functions return false if out of memory. */
static bool append_span(text_buffer *buffer, struct ms_span span) {
    if (!MS_RESERVE(buffer, span.size)) return false;
    if (span.size) memcpy(buffer->items + buffer->count, span.text, span.size);
    buffer->count += span.size;
    return true;
}

static bool append_scalar(text_buffer *buffer, const json_t *value) {
    constexpr int DOUBLE_DIGIT_COUNT = 15;
    char number[MS_NUMBER_TEXT_SIZE];
    if (json_is_string(value)) return append_span(buffer, ms_json_to_span(value));
    const char *text = json_is_number(value)
                           ? ms_format_significant(number, sizeof number, json_number_value(value),
                                                   DOUBLE_DIGIT_COUNT)
                       : json_is_true(value)  ? "true"
                       : json_is_false(value) ? "false"
                       : json_is_null(value)  ? "null"
                                              : "?";
    return append_span(buffer, ms_make_span(text));
}

/* Appends a scalar, or an array or object of scalars, as one line. */
static bool append_element(text_buffer *buffer, json_t *element) {
    if (!json_is_array(element) && !json_is_object(element)) return append_scalar(buffer, element);
    size_t index;
    const char *key;
    json_t *value;
    json_array_foreach(element, index, value) if ((index && !MS_PUSH(buffer, ',')) ||
                                                  !append_scalar(buffer, value)) return false;
    json_object_foreach (element, key, value)
        if (!append_span(buffer, ms_make_span(key)) || !MS_PUSH(buffer, ' ') ||
            !append_scalar(buffer, value) || !MS_PUSH(buffer, ' '))
            return false;
    return true;
}

/* Each element of an array becomes a line, since it may be a row of a matrix or drawing. */
static bool append_value(text_buffer *buffer, json_t *value) {
    if (json_is_array(value) && !json_array_size(value))
        return append_span(buffer, ms_make_span("[]"));
    if (!json_is_array(value) || json_is_number(json_array_get(value, 0)))
        return append_element(buffer, value);
    size_t index;
    json_t *element;
    json_array_foreach(value, index, element) if (!append_element(buffer, element) ||
                                                  !MS_PUSH(buffer, '\n')) return false;
    return true;
}

/* Returns the member `field`, which may be a path such as choices.0.text; or nullptr. */
static json_t *get_field(json_t *object, const char *field) {
    json_t *value = json_object_get(object, field);
    if (value) return value;
    for (value = object; value && *field; field += *field == '.') {
        struct ms_span name = {field, strcspn(field, ".")};
        field += name.size;
        int64_t index;
        if (!json_is_array(value))
            value = json_object_getn(value, name.text, name.size);
        else if (ms_consume_digits(&name, &index) && !name.size)
            value = json_array_get(value, (size_t)index);
        else
            value = nullptr;
    }
    return value;
}

/* Requires a single plausible member, because a record often holds the expected answer too. */
static enum ms_status get_answer_member(json_t *object, bool expects_length, json_t **member,
                                        struct ms_error *error) {
    *member = ms_json_find_member(object, expects_length ? "length distance" : "moves");
    if (!*member && !expects_length) *member = ms_json_find_member(object, "path");
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        if (!ms_span_is_in_list(ms_make_span(key), ANSWER_KEYS)) continue;
        if (*member)
            return ms_fail(
                error, MS_BAD_INPUT,
                "\"%s\" and another member of the JSON object could be the answer; name one with --field",
                key);
        *member = value;
    }
    if (*member) return MS_OK;
    return ms_fail(
        error, MS_BAD_INPUT,
        "the JSON object has no member such as \"answer\" or \"moves\"; name one with --field");
}

static enum ms_status extract_json_value(json_t *value, const struct ms_answer_options *options,
                                         struct ms_answer_text *text, struct ms_error *error) {
    if (options->field && json_is_object(value) && !(value = get_field(value, options->field)))
        return ms_fail(error, MS_BAD_INPUT, "the JSON object has no member \"%s\"", options->field);
    while (json_is_object(value))
        MS_TRY(get_answer_member(value, options->expects_length, &value, error));
    text_buffer buffer = {};
    const bool succeeded = append_value(&buffer, value);
    replace_content(text, buffer.items, buffer.count);
    return succeeded && remove_control_sequences(text) ? MS_OK : ms_fail_out_of_memory(error);
}

/* Returns MS_END if the content is not one JSON string, array or object. */
static enum ms_status unwrap_json(const struct ms_answer_options *options,
                                  struct ms_answer_text *text, struct ms_error *error) {
    const struct ms_span json = ms_span_strip(text->content, " \t\n", " \t\n");
    if (!json.size || json.size > MS_MAX_JSON_SIZE || !ms_is_byte_in_set(*json.text, "{[\""))
        return MS_END;
    json_t *value;
    enum ms_status status = ms_json_parse(json, (struct ms_source_location){1, 1}, &value, error);
    /*
     * A truncated record must not be parsed as text, because any member could match as the answer.
     */
    const bool is_record = options->field || (json.size > 1 && memcmp(json.text, "{\"", 2) == 0);
    if (status == MS_BAD_INPUT && !is_record) return MS_END;
    MS_TRY(status);
    status = extract_json_value(value, options, text, error);
    json_decref(value);
    return status;
}

/* Returns the name of the tag at `tag`, which begins with '<', including any slash. */
static struct ms_span get_tag_name(const char *tag, const char *end) {
    const char *c = tag + 1;
    while (c < end && (ms_is_ascii_letter(*c) || ms_is_byte_in_set(*c, "_/")))
        c++;
    return (struct ms_span){tag + 1, c < end && *c == '>' ? (size_t)(c - tag - 1) : 0};
}

/* Returns the content of the last complete answer tag, or else the text after any reasoning. */
static struct ms_span select_tagged_text(struct ms_span text) {
    const char *end = ms_span_get_end(text), *content = nullptr;
    for (const char *tag = text.text; (tag = memchr(tag, '<', (size_t)(end - tag))); tag++) {
        const struct ms_span name = get_tag_name(tag, end);
        if (!name.size) continue;
        const char *after = ms_span_get_end(name) + 1;
        if (ms_span_is_in_list(name, ANSWER_TAGS)) {
            content = after;
        } else if (ms_span_is_in_list(name, "/think /thinking /reasoning")) {
            text = (struct ms_span){after, (size_t)(end - after)};
            content = nullptr;
        } else if (content && *name.text == '/' &&
                   ms_span_is_in_list(ms_span_skip(name, 1), ANSWER_TAGS)) {
            text = (struct ms_span){content, (size_t)(tag - content)};
            content = nullptr;
        }
    }
    /* Output that stops at the closing tag leaves the last tag open. */
    const bool has_complete_tag = ms_span_get_end(text) != end;
    return content && !has_complete_tag ? (struct ms_span){content, (size_t)(end - content)} : text;
}

/* Returns the argument of the last LaTeX \boxed command, or `text` if there is none. */
static struct ms_span select_boxed_text(struct ms_span text) {
    static const char command[] = "\\boxed{";
    const char *end = ms_span_get_end(text), *c = text.text;
    if (!ms_span_contains(text, '\\')) return text;
    while ((c = memmem(c, (size_t)(end - c), command, strlen(command)))) {
        const char *content = c += strlen(command);
        for (size_t depth = 1; c < end && (depth += (size_t)((*c == '{') - (*c == '}')));)
            c++;
        text = (struct ms_span){content, (size_t)(c - content)};
    }
    const struct ms_span wrapper = ms_make_span("\\text{");
    const bool is_wrapped =
        text.size > wrapper.size && memcmp(text.text, wrapper.text, wrapper.size) == 0;
    return is_wrapped ? ms_span_strip(ms_span_skip(text, wrapper.size), "", "}") : text;
}

enum ms_status ms_unwrap_answer(struct ms_span input, const struct ms_answer_options *options,
                                struct ms_answer_text *text, struct ms_error *error) {
    static const char bom[] = "\uFEFF";
    const bool has_bom = input.size >= strlen(bom) && memcmp(input.text, bom, strlen(bom)) == 0;
    text->content = ms_span_skip(input, has_bom ? strlen(bom) : 0);
    if (!remove_control_sequences(text)) return ms_fail_out_of_memory(error);
    const enum ms_status status = unwrap_json(options, text, error);
    if (status != MS_END) MS_TRY(status);
    if (status == MS_END) text->origin = text->content.text;
    text->content = select_boxed_text(select_tagged_text(text->content));
    return MS_OK;
}

uint64_t ms_get_answer_line(const struct ms_answer_text *text, const char *location) {
    uint64_t line = 1;
    for (const char *c = text->origin; c && c < location; c++)
        line += *c == '\n';
    return line;
}
