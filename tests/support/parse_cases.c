#include "parse_cases.h"

#include <inttypes.h>

static struct ms_pos parse_position(const char *text) {
    char *comma;
    const long row = strtol(text, &comma, 10);
    return (struct ms_pos){(int32_t)row, (int32_t)strtol(comma + 1, nullptr, 10)};
}

/* Removes the shell quoting from the word at `*text` in place, advances `*text` past it, and
 * returns it. */
static char *take_word(char **text) {
    char *word = *text, *end = word, *next = word;
    for (bool is_quoted = false; *next && (is_quoted || *next != ' '); next++) {
        if (*next == '\'')
            is_quoted = !is_quoted;
        else
            *end++ = *next == '\\' && !is_quoted ? *++next : *next;
    }
    *text = next + (*next != '\0');
    *end = '\0';
    return word;
}

/* Sets the start or a goal to `value`: a position if it has a comma, or else a symbol. */
static void set_endpoint(struct parsed_read_options *parsed, bool is_goal, const char *value) {
    struct ms_read_options *options = &parsed->options;
    if (!strchr(value + 1, ',')) {
        *(is_goal ? &options->goal_symbol : &options->start_symbol) = value;
    } else if (is_goal) {
        parsed->goal = parse_position(value);
        options->goals = &parsed->goal;
        options->goal_count = 1;
    } else {
        parsed->start = parse_position(value);
        options->start = &parsed->start;
    }
}

void parse_options(const char *text, struct parsed_read_options *parsed) {
    struct ms_read_options *options = &parsed->options;
    *parsed = (struct parsed_read_options){};
    snprintf(parsed->text, sizeof parsed->text, "%s", text);
    for (char *rest = parsed->text; *rest;) {
        char *value = take_word(&rest);
        const char *name = strsep(&value, "=");
        options->weights |= strcmp(name, "--weights") == 0;
        if (!value) continue;
        if (strcmp(name, "--wall") == 0) options->wall = value;
        if (strcmp(name, "--open") == 0) options->open = value;
        if (strcmp(name, "--separator") == 0) options->separator = value;
        if (strcmp(name, "--split") == 0)
            options->split = *value == 'b' ? MS_SPLIT_BLANK : MS_SPLIT_NONE;
        if (strcmp(name, "--start") == 0) set_endpoint(parsed, false, value);
        if (strcmp(name, "--goal") == 0) set_endpoint(parsed, true, value);
        char *colon = strrchr(value, ':');
        if (strcmp(name, "--cost") != 0 || !colon) continue;
        *colon = '\0';
        parsed->symbol_cost = (struct ms_symbol_cost){value, strtod(colon + 1, nullptr)};
        options->symbol_costs = &parsed->symbol_cost;
        options->symbol_cost_count = 1;
    }
}

void describe_maze(const struct ms_maze *maze, struct text_buffer *description) {
    size_t count;
    const struct ms_pos *goals = ms_maze_get_goals(maze, &count), start = ms_maze_get_start(maze);
    append_text(description, "%dx%d %d,%d", ms_maze_get_row_count(maze),
                ms_maze_get_col_count(maze), start.row, start.col);
    for (size_t i = 0; i < count; i++)
        append_text(description, "%c%d,%d", i ? ';' : ' ', goals[i].row, goals[i].col);
    int64_t length = solve_for_counts(maze, "shortest").length;
    if (length == MS_NO_COUNT)
        append_text(description, " none");
    else
        append_text(description, " %" PRId64, length);
}

/* Appends the location of `error`, and the `expected` substring if the message contains it, or else
 * the whole message. */
static void describe_error(const char *expected, struct text_buffer *description) {
    const char *space = strchr(expected, ' '), *end = strstr(expected, " | ");
    char *substring =
        space ? strndup(space + 1, end ? (size_t)(end - space - 1) : strlen(space)) : nullptr;
    append_text(description, "%" PRIu64 ":%" PRIu64 " %s", error.line, error.column,
                substring && strstr(error.text, substring) ? substring : error.text);
    free(substring);
}

void assert_parses_as(const void *data, size_t size, const struct ms_read_options *options,
                      const char *expected) {
    struct ms_reader *reader;
    struct ms_maze *maze;
    struct text_buffer actual = {};
    assert_ok(ms_reader_open_memory(data, size, options, &reader, &error));
    for (enum ms_status status; (status = ms_reader_next(reader, &maze, &error)) != MS_END;) {
        if (actual.size) append_text(&actual, " | ");
        if (status != MS_OK) {
            describe_error(expected + MS_MIN(actual.size, strlen(expected)), &actual);
            continue;
        }
        describe_maze(maze, &actual);
        ms_maze_free(maze);
    }
    ms_reader_close(reader);
    assert_non_null(actual.text);
    assert_string_equal(actual.text, expected);
    free(actual.text);
}

void test_parses_as_expected(void **row) {
    static const char *const encodings[][3] = {
        /* prefix, line ending, last line ending */
        {"", "\n", "\n"},     {"", "\n", ""},
        {"", "\r", "\r"},     {"\xEF\xBB\xBF", "\r\n", "\r\n"},
        {"", "\r\r\n", "\n"}, {"", "\n", "\n\n\n"}};
    const struct parse_case *test_case = *row;
    for (size_t i = 0; i < MS_COUNT(encodings); i++) {
        struct text_buffer text = {};
        append_text(&text, "%s", encodings[i][0]);
        for (const char *c = test_case->text; *c; c++)
            append_text(&text, "%s", *c == '\n' ? encodings[i][1] : (char[]){*c, '\0'});
        append_text(&text, "%s", encodings[i][2]);
        assert_parses_as(text.text, text.size, &test_case->options, test_case->expected);
        free(text.text);
    }
}
