/* The files that a command reads, which no output may overwrite. */
#pragma once

#include "options/settings.h"
#include <sys/stat.h>

/* Records every input that `settings` names: mazes, scenarios, standard input, and the files in
 * the commands of --robot and --each. Prints an error and returns false on failure. */
bool protect_input_files(const struct settings *settings);

bool is_protected_file(const struct stat *file);

void free_protected_files(void);
