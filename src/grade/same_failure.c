#include "grade/same_failure.h"

#include "util/text.h"
#include <string.h>

/* Returns the first letter of `text` that is not in single quotes, or the terminator. */
static const char *find_unquoted_letter(const char *text) {
    while (*text && !ms_is_ascii_letter(*text)) {
        const char *closing_quote = *text == '\'' ? strchr(text + 1, '\'') : nullptr;
        text = (closing_quote ? closing_quote : text) + 1;
    }
    return text;
}

static bool has_same_unquoted_letters(const char *a, const char *b) {
    for (;; a++, b++) {
        a = find_unquoted_letter(a);
        b = find_unquoted_letter(b);
        if (!*a || *a != *b) return *a == *b;
    }
}

/* Returns true if a result's `reason` can contain details that `stop_reason` does not encode. */
static bool has_free_text(enum ms_stop_reason stop_reason) {
    switch (stop_reason) {
    case MS_STOP_NONE:
    case MS_STOP_GAVE_UP:
    case MS_STOP_INVALID_ROUTE:
    case MS_STOP_EXITED:
    case MS_STOP_SIGNALED:
    case MS_STOP_OUTPUT_CLOSED: return true;
    default: return false;
    }
}

bool ms_is_same_failure(const struct ms_result *a, const struct ms_result *b) {
    if (a->run != b->run || a->stop_reason != b->stop_reason) return false;
    return !has_free_text(a->stop_reason) || has_same_unquoted_letters(a->reason, b->reason);
}
