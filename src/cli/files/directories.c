#include "files/directories.h"

#include "options/output_format.h"
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

const char *join_path(struct settings *settings, const char *directory, const char *name) {
    char *path;
    const bool has_slash = directory[strlen(directory) - 1] == '/';
    if (asprintf(&path, "%s%s%s", directory, has_slash ? "" : "/", name) < 0)
        return print_message("out of memory"), nullptr;
    if (APPEND(&settings->allocated_strings, path)) return path;
    free(path);
    return nullptr;
}

/* Filters by file name, since a corrupt maze and a non-maze file are indistinguishable by
 * content. */
static int has_maze_file_name(const struct dirent *entry) {
    static const char *const extensions[] = {
        "",      "txt", "maz", "maze", "num",  "map", "lay", "in",   "dat", "csv", "tsv", "json",
        "jsonl", "npy", "png", "jpg",  "jpeg", "bmp", "gif", "webp", "pbm", "pgm", "ppm", "pnm"};
    static const char *const ignored_prefixes[] = {".", "README", "LICEN", "COPYING", "Makefile"};
    for (size_t i = 0; i < COUNT(ignored_prefixes); i++)
        if (strncasecmp(entry->d_name, ignored_prefixes[i], strlen(ignored_prefixes[i])) == 0)
            return false;
    for (size_t i = 0; i < COUNT(extensions); i++)
        if (strcasecmp(get_extension(entry->d_name), extensions[i]) == 0) return true;
    return false;
}

static bool has_file_type(const char *path, mode_t type) {
    struct stat status;
    return stat(path, &status) == 0 && (status.st_mode & S_IFMT) == type;
}

static bool add_maze_files(struct settings *settings, string_list *paths, const char *directory) {
    struct dirent **entries;
    const size_t previous_count = paths->count;
    const int entry_count = scandir(directory, &entries, has_maze_file_name, versionsort);
    if (entry_count < 0) return fail_with("%s: %s", directory, strerror(errno));
    bool is_added = true;
    for (int i = 0; i < entry_count; i++) {
        const char *path = is_added ? join_path(settings, directory, entries[i]->d_name) : nullptr;
        is_added = path && (!has_file_type(path, S_IFREG) || APPEND(paths, path));
        free(entries[i]);
    }
    free(entries);
    return is_added && (paths->count > previous_count ||
                        fail_with("%s: there are no maze files in this directory", directory));
}

static bool expand_paths(struct settings *settings, string_list *paths) {
    const string_list given = *paths;
    *paths = (string_list){};
    bool is_added = true;
    for (size_t i = 0; is_added && i < given.count; i++)
        is_added = strcmp(given.items[i], "-") != 0 && has_file_type(given.items[i], S_IFDIR)
                       ? add_maze_files(settings, paths, given.items[i])
                       : APPEND(paths, given.items[i]);
    free(given.items);
    return is_added;
}

bool expand_directories(struct settings *settings) {
    /* With --each the operands are programs, and a directory is one program. */
    return (settings->each || expand_paths(settings, &settings->operands)) &&
           expand_paths(settings, &settings->maze_paths);
}
