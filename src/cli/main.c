/* Selects the command, parses its options, runs it, and commits its output files. */
#include "commands/registry.h"
#include "files/directories.h"
#include "files/protected_files.h"
#include "files/replacement.h"
#include "help/completion.h"
#include "help/help.h"
#include "options/command_line.h"
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool apply_environment(void) {
    const char *threads = getenv("MAZESOLVE_THREADS"), *simd_level = getenv("MAZESOLVE_VECTORS");
    struct ms_error error;
    if (threads && threads[strspn(threads, "0123456789")])
        return fail_with("MAZESOLVE_THREADS needs a whole number, not '%s'", threads);
    if (threads) ms_set_max_threads((unsigned)strtoul(threads, nullptr, 10));
    if (!simd_level || !*simd_level || ms_set_simd_level(simd_level, &error) == MS_OK) return true;
    return fail_with("MAZESOLVE_VECTORS: %s", error.text);
}

/* Checks whether a first operand that is not a file is a misspelled command name, or a command name
 * after an option. */
static bool check_first_operand(const struct settings *settings) {
    if (settings->command->id != SOLVE || !settings->operands.count) return true;
    const char *word = settings->operands.items[0];
    if (strpbrk(word, "./") || access(word, F_OK) == 0) return true;
    for (size_t i = 1; get_command(i); i++)
        if (ms_is_similar_name(word, get_command(i)->name))
            return fail_with("%s: no such file; did you mean the command %s? It must come first",
                             word, get_command(i)->name);
    return true;
}

static enum exit_code run_command(struct settings *settings) {
    const struct command *command = settings->command;
    if (settings->seed.is_random) print_message("using --seed=%" PRIu64, settings->seed.value);
    const bool is_ready =
        (!command->reads_files || expand_directories(settings)) && protect_input_files(settings);
    const enum exit_code code = is_ready ? command->run(settings) : EXIT_ERROR;
    free_protected_files();
    return finish_replacements(code != EXIT_ERROR) ? code : EXIT_ERROR;
}

static enum exit_code dispatch_command(struct settings *settings, bool has_arguments) {
    if (!apply_environment() || !check_first_operand(settings)) return EXIT_ERROR;
    if (settings->is_quiet) disable_warnings();
    if (settings->shows_help || (!has_arguments && isatty(STDIN_FILENO)))
        print_help(settings->command, settings->is_help_brief || !has_arguments);
    else if (settings->shows_version)
        printf("mazesolve %s\n", ms_get_version());
    else
        return run_command(settings);
    return flush_stdout();
}

static enum exit_code dispatch_arguments(int argc, char **argv) {
    const char *first = argc > 1 ? argv[1] : "";
    if (argc == 3 && strcmp(first, "--complete") == 0) {
        print_completions(argv[2]);
        return flush_stdout();
    }
    if (strcmp(first, "help") == 0) {
        print_help(find_command(argv[2]) ? find_command(argv[2]) : get_command(0), false);
        return flush_stdout();
    }
    const struct command *named = find_command(first);
    const int skipped_count = named != nullptr;
    struct settings settings;
    const enum exit_code code =
        parse_command_line(named ? named : get_command(0), argc - skipped_count,
                           argv + skipped_count, &settings)
            ? dispatch_command(&settings, argc > 1)
            : EXIT_ERROR;
    free_settings(&settings);
    return code;
}

/* Opens /dev/null on each closed standard descriptor, so that an output file cannot get descriptor
 * 2 and receive error messages. The access mode is reversed, so that I/O on it still fails. */
static void reserve_standard_descriptors(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0) open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int argc, char **argv) {
    static const int exit_statuses[] = {[EXIT_OK] = 0,
                                        [EXIT_NO_ROUTE] = 1,
                                        [EXIT_GAVE_UP] = 3,
                                        [EXIT_SKIPPED] = 2,
                                        [EXIT_ERROR] = 2};
    reserve_standard_descriptors();
    return exit_statuses[dispatch_arguments(argc, argv)];
}
