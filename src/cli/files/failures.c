#include "files/failures.h"

#include "files/directories.h"
#include "files/writer.h"
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* A file is named STEM-SUITE.EXTENSION, where the stem comes from the solver's name. */
constexpr size_t MAX_STEM_LENGTH = 96;
constexpr size_t MAX_SUFFIX_SIZE = 24;
constexpr size_t STEM_SIZE = MAX_STEM_LENGTH + MAX_SUFFIX_SIZE;
constexpr size_t MAX_UNABBREVIATED_LENGTH = 79;

bool create_directory(const char *path) {
    struct stat status;
    if (mkdir(path, 0777) == 0) return true;
    const int cause = errno;
    return (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) ||
           fail_with("%s: cannot create this directory: %s", path, strerror(cause));
}

/* Joins the words of the solver's name with dashes, and returns `stem`. */
static const char *make_stem(const struct ms_grade *grade, char stem[STEM_SIZE]) {
    const char *name = strlen(grade->name) > MAX_UNABBREVIATED_LENGTH ? grade->label : grade->name;
    size_t length = 0;
    for (const char *c = name; *c && length < MAX_STEM_LENGTH; c++) {
        const bool is_kept = ms_is_shell_word((char[]){*c, '\0'}) && !strchr("/.:%-", *c);
        if (is_kept || (length && stem[length - 1] != '-'))
            stem[length++] = (char)(is_kept ? *c : '-');
    }
    stem[length - (length && stem[length - 1] == '-')] = '\0';
    return stem;
}

/* Appends the solver's number to a stem that is empty, or that another solver has too. */
static void make_unique_stem(const struct ms_report *report, size_t solver_index,
                             char stem[STEM_SIZE]) {
    char other[STEM_SIZE];
    bool needs_number = !*make_stem(&report->grades[solver_index], stem);
    for (size_t i = 0; i < report->grade_count; i++)
        needs_number |=
            i != solver_index && strcmp(stem, make_stem(&report->grades[i], other)) == 0;
    if (needs_number)
        snprintf(strchr(stem, '\0'), MAX_SUFFIX_SIZE, "%s%zu", *stem ? "." : "", solver_index + 1);
}

static bool save_bytes(const char *path, const char *data, size_t size) {
    struct output output;
    if (!open_output(path, &output)) return false;
    const struct ms_sink sink = get_output_sink(&output);
    const int error_code = sink.write(sink.context, data, size);
    if (error_code) print_message("%s: cannot write: %s", path, strerror(error_code));
    return close_output(&output, !error_code) && !error_code;
}

/*
 * Writes the maze of `failure` to `path`. For a program that reads a maze file, writes an exact
 * copy of its input.
 */
static bool save_maze(const char *path, const struct ms_failure *failure) {
    if (failure->result.program_input)
        return save_bytes(path, failure->result.program_input, failure->result.program_input_size);
    const struct ms_maze *maze = failure->maze;
    const char *format_name = ms_maze_get_wall_kind(maze) == MS_WALLS_THIN ? "lines" : "text";
    const struct ms_format_info *format;
    struct writer writer;
    struct ms_error error;
    if (!check_status(ms_format_find(MS_PRINT_MAZES, format_name, &format, &error), &error) ||
        !open_writer(path, format, nullptr, &writer))
        return false;
    const enum ms_status status = ms_print_maze(writer.printer, maze, &error);
    return close_writer(&writer, check_printed(&writer, status, path, &error)) == EXIT_OK;
}

bool save_failures(struct settings *settings, const struct ms_report *report) {
    const char *directory = settings->failures_directory;
    /*
     * Prefix "./" to a `directory` that starts with '-', so that printed paths do not parse as
     * options.
     */
    if (*directory == '-' && !(directory = join_path(settings, ".", directory))) return false;
    bool are_all_saved = true;
    for (size_t solver_index = 0; solver_index < report->grade_count; solver_index++) {
        char stem[STEM_SIZE], name[PATH_MAX];
        const struct ms_solver *solver = report->grades[solver_index].algo->solver;
        const char *extension =
            solver->prints_route ? ms_program_get_route_options(solver)->extension : "txt";
        make_unique_stem(report, solver_index, stem);
        for (size_t i = 0; i < report->suite_count; i++) {
            struct ms_failure *failure = report->grades[solver_index].suite_results[i].failure;
            if (!failure || !failure->maze) continue;
            snprintf(name, sizeof name, "%s-%s.%s", stem, report->suites[i].name, extension);
            const char *path = join_path(settings, directory, name);
            if (path && save_maze(path, failure)) failure->file = path;
            are_all_saved &= failure->file != nullptr;
        }
    }
    return are_all_saved;
}
