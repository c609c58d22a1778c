/* Writes a regular file through a temporary file. A new file is created on closing. An existing
 * file is replaced only after the whole command has succeeded. */
#pragma once

#include <sys/stat.h>

struct replacement;

/* `existing` is the status of the file at `path`, or nullptr if there is none. Stores the
 * descriptor to write to in `fd`. Returns nullptr and sets errno on failure. */
struct replacement *open_replacement(const char *path, const struct stat *existing, int *fd);

/* Discards the content unless `keep` is true. Returns false and sets errno on failure. */
bool close_replacement(struct replacement *replacement, bool keep);

/* Replaces the existing files if `commit` is true, and otherwise leaves them as they were. Prints
 * an error and returns false on failure. */
bool finish_replacements(bool commit);
