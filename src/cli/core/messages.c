#include "core/messages.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

constexpr size_t MESSAGE_SIZE = 4096;

static bool are_warnings_disabled;

void print_message(const char *format, ...) {
    char text[MESSAGE_SIZE], sanitized[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fprintf(stderr, "mazesolve: %s\n", ms_sanitize_text(sanitized, sizeof sanitized, text));
}

enum exit_code print_library_error(const char *file_name, const struct ms_error *error) {
    char sanitized[MESSAGE_SIZE];
    if (!file_name) return print_error("%s", error->text);
    if (!error->line) return print_error("%s: %s", file_name, error->text);
    fprintf(stderr, "%s:%" PRIu64 ":%" PRIu64 ": %s\n",
            ms_sanitize_text(sanitized, sizeof sanitized, file_name), error->line,
            error->column ? error->column : 1, error->text);
    return EXIT_ERROR;
}

enum exit_code print_maze_error(const char *file_name, const struct ms_error *error) {
    print_library_error(file_name, error);
    return error->status == MS_NO_MEMORY || error->status == MS_IO_FAILED ? EXIT_ERROR
                                                                          : EXIT_SKIPPED;
}

void disable_warnings(void) {
    are_warnings_disabled = true;
}

void print_warning(const char *subject, const char *text) {
    char sanitized[MESSAGE_SIZE];
    if (are_warnings_disabled) return;
    fprintf(stderr, "%s: %s\n", ms_sanitize_text(sanitized, sizeof sanitized, subject), text);
}

void print_stop_reason(const struct ms_row *row, const char *reason) {
    print_message("%s, maze %" PRIu64 " (%dx%d): '%s' %s: %s", row->maze_id.name,
                  row->maze_id.index, row->rows, row->cols, row->algo,
                  row->verdict == MS_SOLVED ? "made no more runs" : "gave up", reason);
}

void print_program_log(const char *log) {
    for (const char *end; log && (end = strchr(log, '\n')); log = end + 1)
        fprintf(stderr, "  | %.*s\n", (int)(end - log), log);
}

enum exit_code flush_stdout(void) {
    if (fflush(stdout) == 0 && !ferror(stdout)) return EXIT_OK;
    return print_error("standard output: cannot write: %s", strerror(errno));
}
