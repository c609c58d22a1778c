/* Expands each directory on the command line to the maze files in it. */
#pragma once

#include "options/settings.h"

/* Replaces each directory among the operands and the values of --mazes. */
bool expand_directories(struct settings *settings);

/* Returns `directory`/`name`. The string is owned by `settings`. */
const char *join_path(struct settings *settings, const char *directory, const char *name);
