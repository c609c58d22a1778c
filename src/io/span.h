/* A non-owning view of a string, and operations on it. */
#pragma once

#include "util/text.h"
#include <string.h>
#include <strings.h>

struct ms_span {
    const char *text;
    size_t size;
};

static inline struct ms_span ms_make_span(const char *text) {
    return (struct ms_span){text, strlen(text)};
}

static inline struct ms_span ms_span_skip(struct ms_span span, size_t byte_count) {
    return (struct ms_span){span.text + byte_count, span.size - byte_count};
}

static inline bool ms_span_contains(struct ms_span span, char c) {
    return memchr(span.text, c, span.size) != nullptr;
}

/* Whether `span` equals `word`, ignoring case. */
static inline bool ms_span_equals_ignore_case(struct ms_span span, const char *word) {
    return strlen(word) == span.size && strncasecmp(span.text, word, span.size) == 0;
}

/* Whether `span` equals, ignoring case, one of the space-separated ASCII words in `words`. */
static inline bool ms_span_is_in_list(struct ms_span span, const char *words) {
    for (const char *word = words; span.size && *word; word += *word == ' ') {
        size_t match_length = 0;
        while (match_length < span.size && (uint8_t)word[match_length] > ' ' &&
               ms_to_ascii_upper((uint8_t)word[match_length]) ==
                   ms_to_ascii_upper((uint8_t)span.text[match_length]))
            match_length++;
        if (match_length == span.size && (uint8_t)word[match_length] <= ' ') return true;
        for (word += match_length; (uint8_t)*word > ' ';)
            word++;
    }
    return false;
}

/* Whether `span` contains, ignoring case, any of the `count` strings in `words`. */
static inline bool ms_span_contains_any(struct ms_span span, const char *const *words,
                                        size_t count) {
    for (; span.size; span = ms_span_skip(span, 1))
        for (size_t i = 0; i < count; i++)
            if (span.size >= strlen(words[i]) &&
                strncasecmp(span.text, words[i], strlen(words[i])) == 0)
                return true;
    return false;
}

/* Returns `span` without leading bytes that are in `leading` and trailing bytes in `trailing`. */
static inline struct ms_span ms_span_strip(struct ms_span span, const char *leading,
                                           const char *trailing) {
    while (span.size && ms_is_byte_in_set(span.text[span.size - 1], trailing))
        span.size--;
    while (span.size && ms_is_byte_in_set(span.text[0], leading))
        span = ms_span_skip(span, 1);
    return span;
}

/* Whether `span` begins and ends with the same quote character. */
static inline bool ms_span_is_quoted(struct ms_span span) {
    return span.size >= 2 && ms_is_byte_in_set(span.text[0], "\"'") &&
           span.text[span.size - 1] == span.text[0];
}

static inline struct ms_span ms_span_trim(struct ms_span span) {
    return ms_span_strip(span, " \t", " \t");
}

/* Removes and returns the first code point of `span`, which must not be empty. An invalid UTF-8
 * byte gives U+FFFD. */
static inline uint32_t ms_span_consume_code_point(struct ms_span *span) {
    uint32_t code_point = (unsigned char)*span->text;
    const size_t length =
        code_point < 0x80 ? 1 : ms_decode_utf8(span->text, span->size, &code_point);
    *span = ms_span_skip(*span, length ? length : 1);
    return code_point;
}
