#include "util/text.h"

#include <mazesolve/base.h>
#include <string.h>
#include <utf8proc.h>

constexpr uint32_t REPLACEMENT_CHARACTER = 0xFFFD;

size_t ms_decode_utf8(const char *text, size_t size, uint32_t *code_point) {
    utf8proc_int32_t decoded;
    utf8proc_ssize_t length =
        utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)size, &decoded);
    *code_point = length > 0 ? (uint32_t)decoded : REPLACEMENT_CHARACTER;
    return length > 0 ? (size_t)length : 0;
}

size_t ms_encode_utf8(uint32_t code_point, char *out) {
    return (size_t)utf8proc_encode_char((utf8proc_int32_t)code_point, (utf8proc_uint8_t *)out);
}

bool ms_is_code_point_in_set(uint32_t code_point, const char *set) {
    if (!set || code_point == 0 || code_point > 0x10FFFF) return false;
    if (code_point < 0x80) return strchr(set, (int)code_point) != nullptr;
    char encoded[5] = "";
    ms_encode_utf8(code_point, encoded);
    return strstr(set, encoded) != nullptr;
}

bool ms_is_letter(uint32_t code_point) {
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)code_point);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

uint32_t ms_sanitize_code_point(uint32_t code_point) {
    const bool is_control = code_point < ' ' || (code_point >= 0x7F && code_point < 0xA0);
    return is_control || code_point == 0xFFFE || code_point == 0xFFFF ? REPLACEMENT_CHARACTER
                                                                      : code_point;
}

char *ms_sanitize_text(char *out, size_t size, const char *text) {
    size_t out_length = 0;
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t code_point;
        size_t length = ms_decode_utf8(text, (size_t)(end - text), &code_point);
        text += length ? length : 1;
        char encoded[4];
        length = ms_encode_utf8(ms_sanitize_code_point(code_point), encoded);
        if (out_length + length >= size) break;
        memcpy(out + out_length, encoded, length);
        out_length += length;
    }
    if (size) out[out_length] = '\0';
    return out;
}

size_t ms_get_display_width(const char *text) {
    size_t width = 0;
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t code_point;
        size_t length = ms_decode_utf8(text, (size_t)(end - text), &code_point);
        text += length ? length : 1;
        width += (size_t)utf8proc_charwidth((utf8proc_int32_t)code_point);
    }
    return width;
}
