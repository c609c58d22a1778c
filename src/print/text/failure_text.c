#include "print/text/failure_text.h"

#include "print/text/result_text.h"
#include "solve/external/program.h"
#include "util/number_format.h"
#include <inttypes.h>
#include <limits.h>

/* The maximum area of a maze that is printed as text. */
constexpr int64_t MAX_PRINTED_AREA = 100 * 100;
/* The maximum area of a maze that is embedded in a printed command. */
constexpr int64_t MAX_INLINE_MAZE_AREA = 400;
/*
 * Limits on the printed end of a program's output, which allow for a maze drawing and a few
 * messages.
 */
constexpr size_t EXTRA_OUTPUT_LINES = 12;
constexpr size_t MAX_PRINTED_LINE_SIZE = 1000;

/* Returns the character for `position` in the maze's bitmap. '.' is an ordinary open cell. */
static char get_bitmap_symbol(const struct ms_maze *maze, struct ms_pos position) {
    const struct ms_pos cell = {position.row >> maze->has_thin_walls,
                                position.col >> maze->has_thin_walls};
    if (!ms_bitmap_get(&maze->open, position.row, position.col)) return '#';
    if (!ms_pos_equals(ms_maze_get_bitmap_pos(maze, cell), position)) return ' ';
    if (ms_pos_equals(cell, maze->start)) return 'S';
    if (ms_maze_is_goal(maze, cell)) return 'E';
    return maze->has_thin_walls && !ms_maze_get_exits(maze, cell) ? '#' : '.';
}

/* Prints the maze, with an arrow for the last move out of each visited cell. */
static void print_visited_cells(struct ms_output *out, const struct ms_failure *failure) {
    const struct ms_maze *maze = failure->maze;
    for (struct ms_pos position = {0, 0}; position.row < maze->open.rows; position.row++) {
        ms_write_char(out, ' ');
        for (position.col = 0; position.col < maze->open.cols; position.col++) {
            const struct ms_pos cell = {position.row >> maze->has_thin_walls,
                                        position.col >> maze->has_thin_walls};
            char symbol = get_bitmap_symbol(maze, position);
            if (symbol == '.') {
                const char move =
                    failure->headings[(size_t)cell.row * (size_t)maze->cols + (size_t)cell.col];
                if (move) symbol = "^v<>"[ms_letter_to_direction(move)];
                if (ms_pos_equals(cell, failure->result.end)) symbol = '@';
            }
            ms_write_formatted(out, " %c", symbol);
        }
        ms_write_char(out, '\n');
    }
}

static void print_final_position(struct ms_output *out, const struct ms_failure *failure) {
    const int64_t steps = failure->result.counts.steps;
    const struct ms_pos end = failure->result.end;
    const int symbol = ms_pos_equals(end, failure->maze->start) ? 'S'
                       : ms_maze_is_goal(failure->maze, end)    ? 'E'
                                                                : '@';
    if (!steps)
        ms_write_text(out, "It never left S.\n");
    else
        ms_write_formatted(out,
                           "It stopped on %c after %" PRId64
                           " step%s. Arrows show how it last left each cell.\n",
                           symbol, steps, steps == 1 ? "" : "s");
}

static void print_shell_quoted(struct ms_output *out, const char *word) {
    const bool is_shell_safe = ms_is_shell_word(word);
    char sanitized[3 * PATH_MAX]; /* each byte of a path may become a 3-byte U+FFFD */
    if (!is_shell_safe) ms_write_char(out, '\'');
    for (const char *c = ms_sanitize_text(sanitized, sizeof sanitized, word); *c; c++) {
        if (*c == '\'') ms_write_text(out, "'\\'");
        ms_write_char(out, *c);
    }
    if (!is_shell_safe) ms_write_char(out, '\'');
}

static void print_maze_as_printf_command(struct ms_output *out, const struct ms_maze *maze) {
    ms_write_text(out, "printf '");
    for (struct ms_pos position = {0, 0}; position.row < maze->open.rows; position.row++) {
        for (position.col = 0; position.col < maze->open.cols; position.col++)
            ms_write_char(out, get_bitmap_symbol(maze, position));
        ms_write_text(out, "\\n");
    }
    ms_write_text(out, "' | ");
}

/* Prints the one setting in `option` as a command-line option, unless it has the default value. */
static void print_option(struct ms_output *out, struct ms_solve_options option) {
    char text[MS_OPTIONS_SIZE] = "";
    ms_append_options(text, nullptr, &option);
    if (*text) ms_write_formatted(out, " --%s", text);
}

static void print_options(struct ms_output *out, const struct ms_solve_options *options,
                          const struct ms_grade *grade, const struct ms_failure *failure) {
    const struct ms_solver *solver = grade->algo->solver;
    ms_write_text(out, solver->is_program ? " --robot=" : " --algo=");
    print_shell_quoted(out, solver->is_program ? ms_program_get_command(solver) : grade->name);
    for (size_t rule = 0, rule_count = 0; ms_get_rule_name(rule); rule++)
        if (options->forbidden >> rule & 1)
            ms_write_formatted(out, "%s%s",
                               rule_count++ ? "," : " --forbid=", ms_get_rule_name(rule));
    const unsigned runs = options->runs == MS_ALL_RUNS ? MS_ALL_RUNS : failure->result.run;
    if (runs > 1) {
        print_option(out, (struct ms_solve_options){.runs = runs});
        if (solver->is_program)
            print_option(out, (struct ms_solve_options){.reset_at_goal = options->reset_at_goal});
    }
    if (options->diagonal)
        ms_write_text(out, options->cuts_corners ? " --diagonal=any" : " --diagonal");
    print_option(out, (struct ms_solve_options){.max_steps = failure->max_steps});
    if (options->seed != 1 && !solver->is_program)
        ms_write_formatted(out, " --seed=%" PRIu64, options->seed);
    if (failure->result.process_failure == MS_PROCESS_FAILURE_TIMEOUT) {
        char seconds[MS_NUMBER_TEXT_SIZE];
        ms_write_formatted(
            out, " --timeout=%s",
            ms_format_significant(seconds, sizeof seconds, ms_program_get_timeout(solver), 6));
    }
}

static void print_reproduction_command(struct ms_output *out, const struct ms_report *report,
                                       const struct ms_grade *grade,
                                       const struct ms_failure *failure) {
    const struct ms_maze *maze = failure->maze;
    const bool can_inline_maze =
        !maze->has_thin_walls && (int64_t)maze->rows * maze->cols <= MAX_INLINE_MAZE_AREA;
    if (!failure->file && !can_inline_maze) {
        ms_write_text(out, "To watch it, give --failures=DIR, which saves the maze.\n");
        return;
    }
    ms_write_text(out, "To watch it:\n  ");
    if (!failure->file) print_maze_as_printf_command(out, maze);
    ms_write_text(out, failure->file ? "mazesolve " : "mazesolve");
    if (failure->file) print_shell_quoted(out, failure->file);
    print_options(out, &report->solve_options, grade, failure);
    ms_write_text(out, " --animate\n");
}

/* Prints the `size` bytes of untrusted text at `line`, after a margin. Tabs are preserved. */
static void print_quoted_line(struct ms_output *out, const char *line, size_t size) {
    char copy[MAX_PRINTED_LINE_SIZE + 1], *rest = copy;
    if (size && line[size - 1] == '\r') size--;
    *(char *)mempcpy(copy, line, MS_MIN(size, MAX_PRINTED_LINE_SIZE)) = '\0';
    ms_write_text(out, size ? "  | " : "  |");
    while (rest) {
        ms_write_sanitized_text(out, strsep(&rest, "\t"));
        if (rest) ms_write_char(out, '\t');
    }
    ms_write_text(out, size > MAX_PRINTED_LINE_SIZE ? "...\n" : "\n");
}

static size_t count_lines(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n' || !text[1];
    return count;
}

/* Prints the last `max_line_count` lines of `text`. */
static void print_quoted_lines(struct ms_output *out, const char *text, size_t max_line_count) {
    size_t remaining_count = count_lines(text);
    if (remaining_count > max_line_count) ms_write_text(out, "  ...\n");
    for (; remaining_count; remaining_count--) {
        const size_t size = strcspn(text, "\n");
        if (remaining_count <= max_line_count) print_quoted_line(out, text, size);
        text += size + (text[size] == '\n');
    }
}

static void print_input_and_output(struct ms_output *out, const struct ms_solver *program,
                                   const struct ms_failure *failure) {
    const struct ms_result *result = &failure->result;
    const struct ms_sample_format *format = ms_program_get_route_options(program)->format;
    const size_t line_count = count_lines(result->program_input);
    if (format && ms_sample_format_get_info(format)->is_binary) {
        print_visited_cells(out, failure);
    } else {
        ms_write_text(out, "The maze file:\n");
        print_quoted_lines(out, result->program_input, line_count);
    }
    if (!*result->program_output) return;
    ms_write_text(out, "It printed:\n");
    print_quoted_lines(out, result->program_output, line_count + EXTRA_OUTPUT_LINES);
}

/* Prints the command of `program` with the saved maze in place of {maze}. */
static void print_rerun_command(struct ms_output *out, const struct ms_solver *program,
                                const char *path) {
    if (!path) {
        ms_write_text(out, "To save the maze, give --failures=DIR.\n");
        return;
    }
    MS_AUTO_FREE char *command =
        ms_is_shell_word(path) ? ms_substitute_maze_path(ms_program_get_command(program), path)
                               : nullptr;
    ms_write_text(out, command ? "To run it again:\n  " : "The maze is saved in ");
    ms_write_sanitized_text(out, command ? command : path);
    ms_write_char(out, '\n');
}

void ms_print_failure(struct ms_output *out, const struct ms_report *report,
                      const struct ms_grade *grade, const struct ms_failure *failure) {
    const struct ms_maze *maze = failure->maze;
    if (failure->result.run > 1)
        ms_write_formatted(out, "It solved the maze, but failed in run %u.\n", failure->result.run);
    ms_print_reason(out, &failure->result);
    const bool is_printable =
        maze && (int64_t)maze->open.rows * maze->open.cols <= MAX_PRINTED_AREA;
    if (is_printable && failure->result.program_input) {
        print_input_and_output(out, grade->algo->solver, failure);
    } else if (is_printable) {
        print_visited_cells(out, failure);
        print_final_position(out, failure);
    }
    if (maze && failure->is_budget_exhausted)
        ms_write_text(out, "Shrinking ran out of budget, so a smaller maze may do.\n");
    if (maze && !failure->is_repeatable)
        ms_write_text(
            out,
            "It is not repeatable: it did something else on this maze when it was run again.\n");
    if (grade->stats.tried_count < grade->stats.maze_count)
        ms_write_formatted(
            out, "It %s, so it was tried on only %" PRIu64 " of %" PRIu64 " mazes.\n",
            failure->result.process_failure == MS_PROCESS_FAILURE_STARTUP_EXIT ? "does not start"
                                                                               : "kept hanging",
            grade->stats.tried_count, grade->stats.maze_count);
    if (maze && failure->result.program_input)
        print_rerun_command(out, grade->algo->solver, failure->file);
    else if (maze)
        print_reproduction_command(out, report, grade, failure);
}
