/* Short labels for long solver names, such as the file paths of student submissions. */
#pragma once

#include <mazesolve/solve.h>

/* The buffer size, in bytes, for the label of a single name. */
constexpr int MS_LABEL_SIZE = 80;

/* Copies `name`, with "..." for its middle if it does not fit in `size` bytes. Returns `out`. */
char *ms_elide_middle(const char *name, char *out, size_t size);

/* The common prefix and suffix of the long names in a list. Initialize it to zero. */
struct ms_affixes {
    const char *first; /* the first long name, which must outlive this struct */
    size_t prefix_length, suffix_length;
    size_t min_length; /* the length of the shortest long name */
    bool has_distinct_names;
};

/* Shortens the common prefix and suffix to those that `name` shares. Ignores a short name. */
void ms_affixes_add(struct ms_affixes *affixes, const char *name);

/* Writes `name`, one of those added, with "..." for the common prefix and suffix. Distinct names
 * get distinct labels, and short names are unchanged. Returns `label`. */
char *ms_abbreviate(const struct ms_affixes *affixes, const char *name, char label[MS_NAME_SIZE]);
