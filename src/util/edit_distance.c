/* Approximate matching of names, for "did you mean" suggestions. */
#include "util/compiler.h"
#include <mazesolve/base.h>
#include <string.h>
#include <strings.h>

/* Minimum lengths for a match; shorter inputs would produce too many false positives. */
constexpr size_t MIN_PREFIX_LENGTH = 4;
constexpr size_t MIN_LENGTH_FOR_ONE_EDIT = 3;
constexpr size_t MIN_LENGTH_FOR_TWO_EDITS = 6;

/* Whether the Damerau-Levenshtein distance of `a` and `b`, ignoring case, is at most `max_edits`.
 * An edit inserts, deletes or replaces a letter, or transposes two. */
// NOLINTNEXTLINE(misc-no-recursion): the depth is at most `max_edits`
static bool is_within_distance(const char *a, const char *b, unsigned max_edits) {
    while (*a && *b && strncasecmp(a, b, 1) == 0)
        a++, b++;
    if (!*a || !*b) return strlen(a) + strlen(b) <= max_edits;
    if (!max_edits--) return false;
    const bool is_transposed = !strncasecmp(a + 1, b, 1) && !strncasecmp(a, b + 1, 1);
    if (is_transposed && is_within_distance(a + 2, b + 2, max_edits)) return true;
    return is_within_distance(a + 1, b, max_edits) || is_within_distance(a, b + 1, max_edits) ||
           is_within_distance(a + 1, b + 1, max_edits);
}

bool ms_is_similar_name(const char *input, const char *name) {
    const size_t length = MS_MIN(strlen(input), strlen(name));
    if (length >= MIN_PREFIX_LENGTH && strncasecmp(input, name, length) == 0) return true;
    return length >= MIN_LENGTH_FOR_ONE_EDIT &&
           is_within_distance(input, name, length >= MIN_LENGTH_FOR_TWO_EDITS ? 2 : 1);
}
