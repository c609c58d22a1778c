/* Exit codes, and messages on standard error. Throughout the command, a function that returns false
 * or nullptr on failure has already printed the error. */
#pragma once

#include <mazesolve/mazesolve.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* The outcome of a command, in increasing severity. main() maps it to the exit status. */
enum exit_code {
    EXIT_OK,
    EXIT_NO_ROUTE,
    EXIT_GAVE_UP,
    EXIT_SKIPPED, /* a bad maze or file was reported, and all the others were processed */
    EXIT_ERROR,   /* the work is incomplete, so no existing file is replaced */
};

/* Returns the more severe of `a` and `b`. */
static inline enum exit_code combine_exit_codes(enum exit_code a, enum exit_code b) {
    return a > b ? a : b;
}

static inline bool is_error(enum exit_code code) {
    return code >= EXIT_SKIPPED;
}

/* Prints one line, with control characters replaced. */
[[gnu::format(printf, 1, 2)]] void print_message(const char *format, ...);

/* These print a message, and evaluate to EXIT_ERROR and to false. They are macros so that static
 * analysis sees the value. */
#define print_error(...) (print_message(__VA_ARGS__), (enum exit_code)EXIT_ERROR)
#define fail_with(...) (print_message(__VA_ARGS__), false)
#define fail_out_of_memory() fail_with("out of memory")

/* Prints `error` after `file_name`, which may be nullptr. Returns EXIT_ERROR. */
enum exit_code print_library_error(const char *file_name, const struct ms_error *error);

/* Prints `error` for one maze of `file_name`. Returns EXIT_ERROR for an allocation or I/O error,
 * and otherwise EXIT_SKIPPED. */
enum exit_code print_maze_error(const char *file_name, const struct ms_error *error);

/* Returns true if `status` is MS_OK, and otherwise prints `error`. */
static inline bool check_status(enum ms_status status, const struct ms_error *error) {
    if (status != MS_OK) print_library_error(nullptr, error);
    return status == MS_OK;
}

/* Prints "subject: text", unless disable_warnings() has been called. */
void print_warning(const char *subject, const char *text);
void disable_warnings(void);

/* Prints the `reason` that the external program of `row` gave up, or was terminated after its last
 * run. */
void print_stop_reason(const struct ms_row *row, const char *reason);

/* Prints a result's `log`, which may be nullptr. */
void print_program_log(const char *log);

/* Reports any failed write to standard output. */
enum exit_code flush_stdout(void);
