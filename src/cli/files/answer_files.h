/* Pairs the files of a directory of mazes with those of a directory of answers. */
#pragma once

#include "options/settings.h"

struct file_pair {
    const char *maze_path, *answer_path;
};

typedef LIST_OF(struct file_pair) file_pair_list;

bool is_directory(const char *path);

/* Appends each maze file and its answer file to `pairs`. They have the same name, apart from the
 * extension. Reports each file that has no counterpart, and then returns EXIT_SKIPPED. */
enum exit_code pair_directories(struct settings *settings, struct file_pair directories,
                                file_pair_list *pairs);
