/* Saves the smallest failing mazes of a grading in the directory of --failures. */
#pragma once

#include "options/settings.h"

/* Succeeds if the directory already exists. */
bool create_directory(const char *path);

/* Writes a file for each failure, and sets its `file`, which lasts as long as `settings`. */
bool save_failures(struct settings *settings, const struct ms_report *report);
