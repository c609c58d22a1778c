#include "files/answer_files.h"

#include "files/directories.h"
#include "files/protected_files.h"
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct answer_file {
    const char *path;
    bool is_paired;
};

typedef LIST_OF(struct answer_file) answer_file_list;

bool is_directory(const char *path) {
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* Orders answer files by their names without the directory and the extension. */
static int compare_stems(const void *a, const void *b) {
    const char *first = strrchr(((const struct answer_file *)a)->path, '/'),
               *second = strrchr(((const struct answer_file *)b)->path, '/');
    const size_t first_size =
                     strchr(first, '.') ? (size_t)(strrchr(first, '.') - first) : strlen(first),
                 second_size =
                     strchr(second, '.') ? (size_t)(strrchr(second, '.') - second) : strlen(second);
    return first_size == second_size  ? memcmp(first, second, first_size)
           : first_size < second_size ? -1
                                      : 1;
}

static bool list_answer_files(struct settings *settings, const char *directory,
                              answer_file_list *files) {
    struct dirent **entries;
    const int entry_count = scandir(directory, &entries, nullptr, versionsort);
    if (entry_count < 0) return fail_with("%s: %s", directory, strerror(errno));
    bool is_added = true;
    for (int i = 0; i < entry_count; i++) {
        const char *path = is_added ? join_path(settings, directory, entries[i]->d_name) : nullptr;
        is_added = path && (*entries[i]->d_name == '.' || is_directory(path) ||
                            APPEND(files, (struct answer_file){path}));
        free(entries[i]);
    }
    free(entries);
    if (files->count) qsort(files->items, files->count, sizeof *files->items, compare_stems);
    return is_added;
}

/* Pairs the maze files in `settings->operands` with `answers`. Appends the answer files to the
 * operands, so that -o cannot overwrite them. */
static enum exit_code pair_files(struct settings *settings, answer_file_list answers,
                                 file_pair_list *pairs) {
    enum exit_code code = EXIT_OK;
    for (size_t i = 0; i < settings->operands.count; i++) {
        const char *path = settings->operands.items[i];
        struct answer_file *answer = answers.count
                                         ? bsearch(&(struct answer_file){path}, answers.items,
                                                   answers.count, sizeof *answer, compare_stems)
                                         : nullptr;
        if (!answer || answer->is_paired) {
            print_message("%s: there is no answer file for this maze", path);
            code = EXIT_SKIPPED;
            continue;
        }
        answer->is_paired = true;
        if (!APPEND(pairs, (struct file_pair){path, answer->path})) return EXIT_ERROR;
    }
    for (size_t i = 0; i < answers.count; i++) {
        if (!APPEND(&settings->operands, answers.items[i].path)) return EXIT_ERROR;
        if (answers.items[i].is_paired) continue;
        print_message("%s: there is no maze file for this answer", answers.items[i].path);
        code = EXIT_SKIPPED;
    }
    return protect_input_files(settings) ? code : EXIT_ERROR;
}

enum exit_code pair_directories(struct settings *settings, struct file_pair directories,
                                file_pair_list *pairs) {
    if (!is_directory(directories.maze_path) || !is_directory(directories.answer_path))
        return print_error("%s and %s must be two files or two directories", directories.maze_path,
                           directories.answer_path);
    answer_file_list answers = {};
    settings->operands.count = 1;
    const bool is_listed = expand_directories(settings) &&
                           list_answer_files(settings, directories.answer_path, &answers);
    const enum exit_code code = is_listed ? pair_files(settings, answers, pairs) : EXIT_ERROR;
    free(answers.items);
    return code;
}
