#include "files/inputs.h"

#include "options/value_parsers.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Linux's default limit for an unprivileged process. */
constexpr int PIPE_SIZE = 1 << 20;

/* The distinct warnings printed for one file. Any beyond the capacity are dropped. */
struct warning_history {
    char texts[8][200];
    size_t count;
};

int open_input(const char *path) {
    const int fd = strcmp(path, "-") == 0 ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) print_message("%s: %s", path, strerror(errno));
    return fd;
}

void close_input(int fd) {
    if (fd != STDIN_FILENO) close(fd);
}

static void flush_before_read(void *writer) {
    flush_writer(writer);
}

static void print_assumptions(const char *path, const struct ms_maze *maze,
                              struct warning_history *history, struct writer *writer) {
    const char *text = ms_maze_assumptions(maze);
    if (!text || history->count == COUNT(history->texts)) return;
    for (size_t i = 0; i < history->count; i++)
        if (strncmp(text, history->texts[i], sizeof history->texts[i] - 1) == 0) return;
    snprintf(history->texts[history->count++], sizeof history->texts[0], "%s", text);
    flush_writer(writer);
    print_warning(path, text);
}

/* The reader resumes after MS_BAD_INPUT only. After any other error the rest of the file is unread,
 * unless the file was refused as a whole, at its first maze. */
static enum exit_code print_read_error(struct ms_maze_id id, const struct ms_error *error) {
    return error->status == MS_BAD_INPUT || id.index == 1 ? print_maze_error(id.name, error)
                                                          : print_library_error(id.name, error);
}

static enum exit_code visit_stream(const char *path, struct ms_reader *reader,
                                   const struct maze_visitor *visitor, bool *should_stop) {
    struct warning_history history;
    history.count = 0;
    enum exit_code code = EXIT_OK;
    for (struct ms_maze_id id = {path, 1}; !*should_stop; id.index++) {
        struct ms_maze *maze;
        struct ms_error error;
        const enum ms_status status =
            (visitor->takes_ownership ? ms_reader_next : ms_reader_lend)(reader, &maze, &error);
        if (status == MS_END) break;
        if (status != MS_OK) {
            flush_writer(visitor->writer);
            code = combine_exit_codes(code, print_read_error(id, &error));
            continue;
        }
        print_assumptions(path, maze, &history, visitor->writer);
        if ((*should_stop = visitor->writer && !begin_maze(visitor->writer))) return EXIT_ERROR;
        code = combine_exit_codes(code, visitor->visit(visitor->context, id, maze, should_stop));
    }
    return code;
}

static enum exit_code visit_file(const char *path, struct ms_read_options options,
                                 const struct maze_visitor *visitor, bool *should_stop) {
    options.file_name = path;
    if (visitor->writer && access(path, R_OK) != 0) flush_writer(visitor->writer);
    const int fd = open_input(path);
    if (fd < 0) return EXIT_SKIPPED;
    /*
     * A larger pipe buffer blocks the producer less often. The call has no effect if `fd` is not a
     * pipe.
     */
    fcntl(fd, F_SETPIPE_SZ, PIPE_SIZE);
    struct ms_reader *reader = nullptr;
    struct ms_error error;
    *should_stop = !check_status(ms_reader_open(fd, &options, &reader, &error), &error);
    const enum exit_code code =
        *should_stop ? EXIT_ERROR : visit_stream(path, reader, visitor, should_stop);
    ms_reader_close(reader);
    close_input(fd);
    return code;
}

/* True if `text`, the value of --start or --goal, is one character or one integer. */
static bool is_symbol(const char *text) {
    const char *digits = text + (*text == '-');
    if (*digits && !digits[strspn(digits, "0123456789")]) return true;
    size_t character_count = 0;
    for (const char *byte = text; *byte; byte++)
        character_count += (*byte & 0xC0) != 0x80; /* not a UTF-8 continuation byte */
    return character_count == 1;
}

/* Sets the endpoints of `options`. `positions` is the storage for the start and then the goals. */
static bool parse_endpoints(const struct settings *settings, struct ms_pos *positions,
                            struct ms_read_options *options) {
    if (settings->from.is_given && settings->start)
        return fail_with("--from and --start name the same endpoint; give only one");
    if (settings->to.is_given && settings->goals.count)
        return fail_with("--to and --goal name the same endpoint; give only one");
    options->goals = positions + 1;
    for (size_t i = 0; i < settings->goals.count; i++) {
        const char *text = settings->goals.items[i];
        if (is_symbol(text))
            options->goal_symbol = text;
        else if (!parse_position("goal", text, &positions[++options->goal_count]))
            return false;
    }
    if (options->goal_symbol && settings->goals.count > 1)
        return fail_with("--goal=%s names a symbol, so it must be the only --goal",
                         options->goal_symbol);
    if (!settings->start) return true;
    if (is_symbol(settings->start)) {
        options->start_symbol = settings->start;
        return true;
    }
    options->start = positions;
    return parse_position("start", settings->start, positions);
}

/* True if `command` runs a mouse, rather than a program that is given the maze as a file. */
static bool is_mouse_command(const char *command) {
    return command && !strstr(command, "{maze}");
}

static bool has_mouse(const struct settings *settings) {
    for (size_t i = 0; i < settings->robots.count; i++)
        if (is_mouse_command(settings->robots.items[i])) return true;
    return is_mouse_command(settings->each);
}

enum exit_code visit_mazes(const struct settings *settings, string_list paths,
                           const struct maze_visitor *visitor) {
    struct ms_pos *endpoints = calloc(settings->goals.count + 1, sizeof *endpoints);
    if (!endpoints) return print_error("out of memory");
    struct ms_read_options options = {
        .dialect = settings->dialect,
        .wall = settings->wall,
        .open = settings->open,
        .split = settings->split,
        .endpoints_optional = visitor->are_endpoints_optional,
        .discard_drawing = !visitor->needs_drawing,
        .before_wait = flush_before_read,
        .context = visitor->writer,
        .separator = settings->separator,
        .from = settings->from.is_given ? &settings->from.pixel : nullptr,
        .to = settings->to.is_given ? &settings->to.pixel : nullptr,
        .keep_debug_image = visitor->needs_debug_image,
        .weights = settings->has_weights,
        .symbol_costs = settings->symbol_costs.items,
        .symbol_cost_count = settings->symbol_costs.count,
        .uses_micromouse_rules = has_mouse(settings),
    };
    bool should_stop = !parse_endpoints(settings, endpoints, &options);
    enum exit_code code = should_stop ? EXIT_ERROR : EXIT_OK;
    for (size_t i = 0; (i == 0 || i < paths.count) && !should_stop; i++)
        code = combine_exit_codes(
            code, visit_file(paths.count ? paths.items[i] : "-", options, visitor, &should_stop));
    free(endpoints);
    return code;
}

static enum exit_code keep_first_maze(void *context, struct ms_maze_id id, struct ms_maze *maze,
                                      bool *should_stop) {
    struct ms_maze **first = context;
    *should_stop = *first != nullptr;
    if (!*should_stop) {
        *first = maze;
        return EXIT_OK;
    }
    ms_maze_free(maze);
    return print_error("%s: this needs a file of one maze", id.name);
}

struct ms_maze *read_single_maze(const struct settings *settings, const char *path,
                                 struct maze_visitor visitor) {
    struct ms_maze *maze = nullptr;
    visitor.visit = keep_first_maze;
    visitor.takes_ownership = true;
    visitor.context = &maze;
    if (visit_mazes(settings, (string_list){&path, 1}, &visitor) == EXIT_OK) return maze;
    ms_maze_free(maze);
    return nullptr;
}
