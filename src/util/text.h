/* UTF-8 decoding and encoding, and character classification, independent of the locale. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Decodes the first code point of `text`, which has `size` > 0 bytes. Returns its length in bytes,
 * or 0 if it is not valid UTF-8. */
size_t ms_decode_utf8(const char *text, size_t size, uint32_t *code_point);

static inline bool ms_is_utf8_continuation(char byte) {
    return (byte & 0xC0) == 0x80;
}

/* Writes `code_point` to `out` as one to four bytes of UTF-8, and returns the byte count. */
size_t ms_encode_utf8(uint32_t code_point, char *out);

/* Whether `code_point` occurs in the UTF-8 string `set`, which may be nullptr. */
bool ms_is_code_point_in_set(uint32_t code_point, const char *set);

/* The number of terminal columns that `text` occupies. */
size_t ms_get_display_width(const char *text);

/* Returns U+FFFD if `code_point` is a control character or invalid in XML, otherwise `code_point`.
 */
uint32_t ms_sanitize_code_point(uint32_t code_point);

/* Whether `code_point` is a Unicode letter of any script. */
bool ms_is_letter(uint32_t code_point);

/* Whether the byte `c` occurs in `set`. With a literal `set` it compiles to a few comparisons. */
static inline bool ms_is_byte_in_set(char c, const char *set) {
    for (; *set; set++)
        if (c == *set) return true;
    return false;
}

static inline bool ms_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool ms_is_ascii_letter(char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static inline uint32_t ms_to_ascii_upper(uint32_t code_point) {
    return code_point >= 'a' && code_point <= 'z' ? code_point - 'a' + 'A' : code_point;
}
