#include "util/abbreviate.h"

#include "util/compiler.h"
#include "util/text.h"
#include <stdio.h>
#include <string.h>

constexpr size_t MAX_SHORT_NAME_LENGTH = 40; /* half of an 80-column terminal line */
constexpr size_t ELLIPSIS_LENGTH = 3;

char *ms_elide_middle(const char *name, char *out, size_t size) {
    const size_t length = strlen(name);
    if (length < size) return memcpy(out, name, length + 1);
    /* Keep both ends of `name`, where long names usually differ. */
    size_t head_length = size * 3 / 10;
    const char *tail = name + length - 2 * head_length;
    while (head_length && ms_is_utf8_continuation(name[head_length]))
        head_length--;
    while (ms_is_utf8_continuation(*tail))
        tail++;
    stpcpy(stpcpy(mempcpy(out, name, head_length), "..."), tail);
    return out;
}

void ms_affixes_add(struct ms_affixes *affixes, const char *name) {
    const size_t length = strlen(name);
    if (length <= MAX_SHORT_NAME_LENGTH) return;
    if (!affixes->first) *affixes = (struct ms_affixes){name, length, length};
    const char *first = affixes->first, *first_end = first + strlen(first), *end = name + length;
    size_t prefix = 0, suffix = 0;
    while (prefix < affixes->prefix_length && name[prefix] == first[prefix])
        prefix++;
    while (suffix < MS_MIN(affixes->suffix_length, length) &&
           *(end - 1 - suffix) == *(first_end - 1 - suffix))
        suffix++;
    affixes->has_distinct_names |= strcmp(name, first) != 0;
    affixes->prefix_length = prefix;
    /* The prefix and suffix must not overlap in the shortest name, or two labels could be equal. */
    affixes->min_length = affixes->min_length ? MS_MIN(affixes->min_length, length) : length;
    affixes->suffix_length = suffix;
}

static bool is_word_separator(char c) {
    return ms_is_byte_in_set(c, "/ _-.=");
}

char *ms_abbreviate(const struct ms_affixes *affixes, const char *name, char label[MS_NAME_SIZE]) {
    const size_t length = strlen(name);
    if (length <= MAX_SHORT_NAME_LENGTH || !affixes->has_distinct_names)
        return ms_elide_middle(name, label, MS_LABEL_SIZE);
    /* Only whole words are dropped. */
    size_t prefix = affixes->prefix_length;
    while (prefix && !is_word_separator(name[prefix - 1]))
        prefix--;
    size_t suffix = MS_MIN(affixes->suffix_length, affixes->min_length - affixes->prefix_length);
    while (suffix && !is_word_separator(name[length - suffix]))
        suffix--;
    if (prefix <= ELLIPSIS_LENGTH) prefix = 0;
    if (suffix <= ELLIPSIS_LENGTH) suffix = 0;
    snprintf(label, MS_NAME_SIZE, "%s%.*s%s", prefix ? "..." : "", (int)(length - prefix - suffix),
             name + prefix, suffix ? "..." : "");
    return label;
}
