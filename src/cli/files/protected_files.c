#include "files/protected_files.h"

#include "core/shell.h"
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The maximum nesting depth of parsed shell commands, such as sh -c 'python3 robot.py'. */
constexpr unsigned MAX_COMMAND_DEPTH = 3;

/* Identifies a file independently of the path or link that refers to it. */
struct file_id {
    dev_t device;
    ino_t inode;
};

static LIST_OF(struct file_id) files;

static bool protect_path(const char *path) {
    struct stat file;
    if ((strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &file) : stat(path, &file)) != 0 ||
        !S_ISREG(file.st_mode))
        return true;
    return APPEND(&files, (struct file_id){file.st_dev, file.st_ino});
}

static bool protect_paths(string_list paths) {
    for (size_t i = 0; i < paths.count; i++)
        if (!protect_path(paths.items[i])) return false;
    return true;
}

/* Python and Java name a module or a class without its file's extension. `directory` has
 * `directory_length` bytes, and may be empty. */
static bool protect_program(const char *directory, size_t directory_length, const char *name) {
    static const char *const extensions[] = {"", ".py", ".class"};
    for (size_t i = 0; i < COUNT(extensions); i++) {
        char path[PATH_MAX];
        if (snprintf(path, sizeof path, "%.*s%s%s%s", (int)directory_length, directory,
                     directory_length ? "/" : "", name, extensions[i]) < PATH_MAX &&
            !protect_path(path))
            return false;
    }
    return true;
}

/* A word may name a file in the working directory, in PATH, or in a directory that an earlier word
 * names, as after `cd` or `java -cp`. */
static bool protect_word(char *const *words, size_t index) {
    if (!protect_program("", 0, words[index])) return false;
    for (size_t i = 0; i < index; i++)
        if (!protect_program(words[i], strlen(words[i]), words[index])) return false;
    for (const char *rest = getenv("PATH"); rest && *rest; rest += *rest == ':') {
        const size_t length = strcspn(rest, ":");
        if (!protect_program(rest, length, words[index])) return false;
        rest += length;
    }
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by MAX_COMMAND_DEPTH
static bool protect_command(const char *command, unsigned depth) {
    wordexp_t words;
    const int error = split_command(command, &words);
    if (error) return error != WRDE_NOSPACE || fail_out_of_memory();
    bool is_done = true;
    for (size_t i = 0; is_done && i < words.we_wordc; i++)
        is_done = protect_word(words.we_wordv, i) &&
                  (depth == MAX_COMMAND_DEPTH || !strchr(words.we_wordv[i], ' ') ||
                   protect_command(words.we_wordv[i], depth + 1));
    wordfree(&words);
    return is_done;
}

static bool protect_programs(const struct settings *settings) {
    bool is_done = true;
    for (size_t i = 0; is_done && i < settings->robots.count; i++)
        is_done = protect_command(settings->robots.items[i], 1);
    for (size_t i = 0; is_done && settings->each && i < settings->operands.count; i++) {
        char *command = expand_template(settings->each, settings->operands.items[i], false);
        is_done = command && protect_command(command, 1);
        free(command);
    }
    return is_done;
}

bool protect_input_files(const struct settings *settings) {
    if (!settings->output && !settings->plot && !settings->failures_directory) return true;
    if (settings->like && !protect_path(settings->like)) return false;
    /* The operands of `generate` are maze class names, not paths. */
    if (settings->command->id == GENERATE) return true;
    return protect_paths(settings->operands) && protect_paths(settings->maze_paths) &&
           (settings->operands.count || protect_path("-")) &&
           (!settings->queries || protect_path(settings->queries)) && protect_programs(settings);
}

bool is_protected_file(const struct stat *file) {
    for (size_t i = 0; i < files.count; i++)
        if (files.items[i].device == file->st_dev && files.items[i].inode == file->st_ino)
            return true;
    return false;
}

void free_protected_files(void) {
    free(files.items);
    files.items = nullptr;
    files.count = 0;
}
