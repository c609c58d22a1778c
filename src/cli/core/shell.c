#include "core/shell.h"

#include "core/messages.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t scan_character(const char *text, char *quote) {
    if (*text == '\\' && *quote != '\'' && text[1]) return 2;
    if (*text == *quote || (!*quote && strchr("'\"", *text)))
        *quote = (char)(*quote ? '\0' : *text);
    return 1;
}

static void write_quoted_path(FILE *command, const char *path) {
    fputs(*path == '-' ? "'./" : "'", command);
    for (const char *c = path; *c; c++) {
        fprintf(command, "%s%c", *c == '\'' ? "'\\'" : "", *c);
        /* Empty quotes keep a {maze} in the name from being replaced. */
        if (*c == '{') fputs("''", command);
    }
    fputc('\'', command);
}

static bool needs_quotes(const char *path) {
    return !ms_is_shell_word(path) || *path == '-';
}

static void write_argument(FILE *command, const char *path, bool use_parameter) {
    if (!needs_quotes(path))
        fputs(path, command);
    else if (use_parameter)
        fputs("\"$1\"", command);
    else
        write_quoted_path(command, path);
}

/*
 * Substitutes `path` for each {}, "{}" and '{}' in `template`, or else appends it. Returns false if
 * {} is inside other quotes, where a nested shell could execute `path` as code.
 */
static bool write_template(FILE *command, const char *template, const char *path,
                           bool use_parameter) {
    bool is_substituted = false;
    char quote = 0;
    for (const char *c = template; *c;) {
        const bool is_quoted =
            !quote && (strncmp(c, "\"{}\"", 4) == 0 || strncmp(c, "'{}'", 4) == 0);
        if (is_quoted || strncmp(c, "{}", 2) == 0) {
            if (quote) return false;
            write_argument(command, path, use_parameter);
            is_substituted = true;
            c += is_quoted ? 4 : 2;
        } else {
            const size_t length = scan_character(c, &quote);
            fwrite(c, 1, length, command);
            c += length;
        }
    }
    if (is_substituted) return true;
    fputc(' ', command);
    write_argument(command, path, use_parameter);
    return true;
}

char *expand_template(const char *template, const char *file, bool use_parameter) {
    char *command = nullptr;
    size_t size;
    FILE *stream = open_memstream(&command, &size);
    if (!stream) return print_message("out of memory"), nullptr;
    if (use_parameter && needs_quotes(file)) {
        fputs("set -- ", stream);
        write_quoted_path(stream, file);
        fputs("; ", stream);
    }
    const bool is_valid =
        write_template(stream, template, file, use_parameter) ||
        fail_with(
            "--each cannot have {} inside quotes; without them, a name is still one argument");
    if ((fclose(stream) == 0 || fail_out_of_memory()) && is_valid) return command;
    free(command);
    return nullptr;
}

int split_command(const char *command, wordexp_t *words) {
    char *copy = strdup(command), quote = 0;
    if (!copy) return WRDE_NOSPACE;
    for (char *c = copy; *c; c += scan_character(c, &quote))
        if (*c == '`' || (*c == '$' && c[1] == '(') || (!quote && strchr("|&;<>(){}=\n", *c)))
            *c = ' ';
    const int error = wordexp(copy, words, WRDE_NOCMD);
    free(copy);
    if (error == WRDE_NOSPACE) wordfree(words);
    return error;
}
