/* Property tests of the parser, on seeded random input: the result depends only on the bytes, an
 * ambiguous input is reported rather than guessed, a solvable maze has a route in the stated
 * direction, and suggested options have the outcome that they claim. */
#include "support/parse_cases.h"
#include "support/table.h"
#include <fcntl.h>
#include <unistd.h>

/* Appends every maze and error of `reader` to `description`, and closes `reader`. */
static void describe_all_mazes(struct ms_reader *reader, struct text_buffer *description) {
    struct ms_maze *maze;
    append_text(description, "%s", "");
    for (enum ms_status status; (status = ms_reader_next(reader, &maze, &error)) != MS_END;) {
        if (status != MS_OK) {
            append_text(description, "%d:%d %s\n", (int)error.line, (int)error.column, error.text);
            continue;
        }
        describe_maze(maze, description);
        append_text(description, " %s\n",
                    ms_maze_assumptions(maze) ? ms_maze_assumptions(maze) : "");
        ms_maze_free(maze);
    }
    ms_reader_close(reader);
}

/* Writes `text` to a pipe in chunks of random size, each only when the reader is about to block. */
struct producer {
    struct text_buffer text;
    size_t bytes_sent, max_chunk_size;
    int pipe_fds[2];
    struct ms_random random;
};

static void send_chunk(void *context) {
    struct producer *producer = context;
    const size_t chunk_size = (size_t)draw_random_int(&producer->random, 1,
                                                      (int32_t)producer->max_chunk_size),
                 size = MS_MIN(chunk_size, producer->text.size - producer->bytes_sent);
    if (size)
        assert_int_equal(
            write(producer->pipe_fds[1], producer->text.text + producer->bytes_sent, size), size);
    producer->bytes_sent += size;
    if (size || producer->pipe_fds[1] < 0) return;
    close(producer->pipe_fds[1]);
    producer->pipe_fds[1] = -1;
}

static struct ms_reader *open_pipe_reader(struct producer *producer) {
    struct ms_reader *reader;
    assert_int_equal(pipe(producer->pipe_fds), 0);
    assert_ok(
        ms_reader_open(producer->pipe_fds[0],
                       &(struct ms_read_options){.before_wait = send_chunk, .context = producer},
                       &reader, &error));
    return reader;
}

static void close_pipe(const struct producer *producer) {
    close(producer->pipe_fds[0]);
    if (producer->pipe_fds[1] >= 0) close(producer->pipe_fds[1]);
}

static void check_chunk_independence(struct text_buffer text, uint64_t seed) {
    struct text_buffer expected = {};
    struct ms_reader *reader;
    assert_ok(ms_reader_open_memory(text.text, text.size, nullptr, &reader, &error));
    describe_all_mazes(reader, &expected);
    for (size_t max_chunk_size = 1; max_chunk_size <= 100; max_chunk_size *= 10) {
        struct producer producer = {text, 0, max_chunk_size, .random = {seed}};
        struct text_buffer actual = {};
        describe_all_mazes(open_pipe_reader(&producer), &actual);
        if (strcmp(actual.text, expected.text) != 0)
            fail_msg("%s\nfrom memory: %s\nin chunks: %s", text.text, expected.text, actual.text);
        close_pipe(&producer);
        free(actual.text);
    }
    free(expected.text);
}

/* Checks the file itself, and then two concatenated copies with some bytes mutated. */
static void test_result_is_independent_of_chunking(void **state) {
    const struct case_row *row = *state;
    struct text_buffer file = read_test_file(row->directory, row->name);
    struct ms_random random = {file.size};
    check_chunk_independence(file, 1);
    for (int iteration = 0; iteration < 6; iteration++) {
        struct text_buffer text = {};
        const struct ms_sink sink = make_text_sink(&text);
        sink.write(sink.context, file.text, file.size);
        sink.write(sink.context, "\n\n", (size_t)iteration % 3);
        sink.write(sink.context, file.text, file.size);
        for (int i = 0; i < iteration / 2; i++)
            text.text[draw_random_int(&random, 0, (int32_t)text.size - 1)] =
                "\n\r 01#"[draw_random_int(&random, 0, 5)];
        check_chunk_independence(text, (uint64_t)iteration);
        free(text.text);
    }
    free(file.text);
}

static void test_complete_maze_is_returned_without_lookahead(void **) {
    static const char *const formats[] = {"text", "numbers", "lines", "unicode", "json"};
    for (size_t i = 0; i < MS_COUNT(formats); i++) {
        struct ms_maze *maze = generate_maze("prim", 9, 13, i), *parsed;
        struct producer producer = {.max_chunk_size = 1};
        assert_ok(write_maze(maze, formats[i], &producer.text));
        const size_t max_bytes_needed = producer.text.size + 1;
        append_text(&producer.text, "\nmore to come\n");
        struct ms_reader *reader = open_pipe_reader(&producer);
        const int size = fcntl(producer.pipe_fds[0], F_GETPIPE_SZ);
        assert_ok(ms_reader_next(reader, &parsed, &error));
        assert_in_range(producer.bytes_sent, 1, max_bytes_needed);
        assert_int_equal(fcntl(producer.pipe_fds[0], F_GETPIPE_SZ), size);
        ms_reader_close(reader);
        close_pipe(&producer);
        ms_maze_free(maze);
        ms_maze_free(parsed);
        free(producer.text.text);
    }
}

struct encoding {
    const char *symbols[4]; /* wall, floor, start, goal */
    const char *separator;
    bool is_ordered; /* true if the symbols alone identify the start marker */
};

static void encode_maze(const struct ms_maze *maze, const struct encoding *encoding,
                        struct text_buffer *text) {
    for (struct ms_pos cell = {0, 0}; cell.row < maze->rows; cell.row++) {
        for (cell.col = 0; cell.col < maze->cols; cell.col++) {
            const size_t role = ms_pos_equals(cell, maze->start) && encoding->symbols[2] ? 2
                                : ms_maze_is_goal(maze, cell) && encoding->symbols[3]
                                    ? 3
                                    : ms_maze_is_open(maze, cell);
            append_text(text, "%s%s", cell.col ? encoding->separator : "", encoding->symbols[role]);
        }
        append_text(text, "\n");
    }
}

/* Returns an encoding with random markers, a random separator, and wall and floor symbols that no
 * standard convention interprets with the opposite polarity. */
static struct encoding make_random_encoding(struct ms_random *random) {
    static const char *const terrain_pairs[][2] = {
        {"1", "0"}, {"0", "1"}, {"0", "1"}, {"#", "."}, {"#", " "},  {"X", "O"}, {"*", " "},
        {"0", " "}, {"1", " "}, {"~", "="}, {"=", "~"}, {"2", "1"},  {"1", "2"}, {"W", "P"},
        {"█", "░"}, {"$", "."}, {"H", "_"}, {"X", "/"}, {"-1", "0"}, {"#", "="}, {"&", " "}};
    /* The first ORDERED_PAIR_COUNT pairs have a conventional direction. */
    constexpr int32_t ORDERED_PAIR_COUNT = 9;
    static const char *const marker_pairs[][2] = {{"S", "E"},   {"s", "g"}, {"A", "B"}, {"m", "e"},
                                                  {"8", "9"},   {"S", "T"}, {"D", "A"}, {"r", "c"},
                                                  {"🟦", "🟥"}, {"?", "!"}, {"k", "q"}, {"7", "5"}};
    static const char *const separators[] = {"", "", " ", ",", ", ", ";", "\t"};
    const char *const *terrain =
        terrain_pairs[draw_random_int(random, 0, MS_COUNT(terrain_pairs) - 1)];
    const int32_t marker_index = draw_random_int(random, 0, MS_COUNT(marker_pairs) - 1);
    const char *const *markers = marker_pairs[marker_index];
    return (struct encoding){
        {terrain[0], terrain[1], markers[0], markers[1]},
        separators[draw_random_int(random, terrain[0][0] == '-' ? 2 : 0, MS_COUNT(separators) - 1)],
        marker_index < ORDERED_PAIR_COUNT};
}

/* Appends a random header for `maze`. Returns true if it states the endpoints. */
static bool append_random_header(const struct ms_maze *maze, struct ms_random *random,
                                 struct text_buffer *text) {
    const int32_t style = draw_random_int(random, 0, 5);
    const struct ms_pos start = maze->start, goal = maze->goals[0];
    append_text(text, "%s", style == 1 ? "My favorite maze\n" : "");
    if (style == 2 || style == 3) append_text(text, "%d %d\n", maze->rows, maze->cols);
    if (style < 3) return false;
    append_text(text,
                style == 3   ? "%d %d\n%d %d\n"
                : style == 4 ? "Start: (%d, %d)\nGoal: (%d, %d)\n"
                             : "start_row=%d\nstart_col=%d\nend_row=%d\nend_col=%d\n",
                start.row, start.col, goal.row, goal.col);
    return true;
}

/* Generates a maze with random endpoints, with or without its outer wall. */
static struct ms_maze *make_random_test_maze(struct ms_random *random) {
    static const char *const classes[] = {"prim", "dfs", "loopy", "braid", "division"};
    const int32_t inset = draw_random_int(random, 0, 1),
                  rows = 2 * draw_random_int(random, 3, 8) + 1,
                  cols = 2 * draw_random_int(random, 3, 8) + 1;
    const uint64_t index = ms_random_next(random);
    struct ms_maze *original =
                       generate_maze(classes[draw_random_int(random, 0, 4)], rows, cols, index),
                   *maze;
    assert_ok(ms_maze_create(rows - 2 * inset, cols - 2 * inset, MS_WALLS_TILES, &maze, &error));
    for (struct ms_pos cell = {0, 0}; cell.row < maze->rows; cell.row++)
        for (cell.col = 0; cell.col < maze->cols; cell.col++)
            ms_maze_set_open(
                maze, cell,
                ms_maze_is_open(original, (struct ms_pos){cell.row + inset, cell.col + inset}));
    ms_maze_free(original);
    /* A border of only floor would be parsed as an outer wall, so four of its cells are closed. */
    for (int32_t i = 0; i < 4; i++)
        ms_maze_set_open(maze, (struct ms_pos){i % 2 * (maze->rows - 1), 1 + i / 2 * 2}, false);
    randomize_endpoints(maze, random, 1);
    return maze;
}

static bool has_same_walls(const struct ms_maze *a, const struct ms_maze *b) {
    return a->rows == b->rows && a->cols == b->cols &&
           memcmp(a->open.words, b->open.words,
                  ms_bitmap_get_word_count(&a->open) * sizeof(uint64_t)) == 0;
}

static struct ms_maze *make_solvable_maze(struct ms_random *random) {
    constexpr int64_t MIN_LENGTH = 6;
    for (;;) {
        struct ms_maze *maze = make_random_test_maze(random);
        if (solve_for_counts(maze, "shortest").length >= MIN_LENGTH) return maze;
        ms_maze_free(maze);
    }
}

/* True if `parsed` has the walls and the endpoints of `maze`, in their order if `is_ordered`. */
static bool is_same_maze(const struct ms_maze *maze, const struct ms_maze *parsed,
                         bool is_ordered) {
    if (!has_same_walls(maze, parsed) || parsed->goal_count != 1) return false;
    if (ms_pos_equals(maze->start, parsed->start)) return ms_maze_is_goal(maze, parsed->goals[0]);
    return !is_ordered && ms_maze_is_goal(maze, parsed->start) &&
           ms_maze_is_goal(parsed, maze->start);
}

/* Parses `text` with `suggestion`, which has options and an optional outcome in parentheses. The
 * endpoints of `maze` replace the placeholders. Fails unless the stated outcome occurs. Returns
 * nullptr if the substituted endpoints make the wall polarity ambiguous. */
static struct ms_maze *apply_suggestion(const struct ms_maze *maze, struct text_buffer text,
                                        const char *suggestion) {
    const char *outcome = strstr(suggestion, " (");
    char *option_text = strndup(suggestion, outcome ? (size_t)(outcome - suggestion) : SIZE_MAX);
    struct parsed_read_options named;
    parse_options(option_text, &named);
    if (strstr(option_text, "--start=ROW,COL")) named.start = maze->start;
    if (strstr(option_text, "--goal=ROW,COL")) named.goal = maze->goals[0];
    free(option_text);
    struct ms_maze *parsed = nullptr;
    if (ms_read(text.text, text.size, &named.options, &parsed, &error) != MS_OK) {
        if (!strstr(suggestion, "=ROW,COL") || !strstr(error.text, "two ways: --open"))
            fail_msg("%s\n%s: %s", text.text, suggestion, error.text);
        return nullptr;
    }
    const int64_t length = solve_for_counts(parsed, "shortest").length;
    char actual[64];
    snprintf(actual, sizeof actual, length < 0 ? "no route" : "route is %d long", (int)length);
    if (outcome && strstr(outcome, "route") && !strstr(outcome, actual))
        fail_msg("%s\n%s: %s", text.text, suggestion, actual);
    return parsed;
}

struct advice_result {
    int suggestion_count;
    bool yields_maze;
};

/* Applies each suggestion in `error`, the parse error for `text`. */
static struct advice_result follow_advice(const struct ms_maze *maze, struct text_buffer text,
                                          bool is_ordered) {
    struct advice_result result = {};
    char *message = strdup(error.text), *rest = strstr(message, "two ways: --");
    if (!rest) rest = strstr(message, "; give --");
    for (; rest; result.suggestion_count++) {
        const char *suggestion = strstr(rest, "--");
        rest = strstr(rest, ", or --");
        if (rest) *rest++ = '\0';
        struct ms_maze *parsed = apply_suggestion(maze, text, suggestion);
        result.yields_maze |= parsed && is_same_maze(maze, parsed, is_ordered);
        ms_maze_free(parsed);
    }
    free(message);
    return result;
}

/* A solvable maze must be parsed exactly, or rejected with a suggested option that parses it
 * exactly. The parsed maze thus always has a route, and its endpoints are not swapped if the
 * symbols or the header specify their order. */
static void test_any_encoding_is_parsed_or_reported_ambiguous(void **) {
    struct ms_random random = {1};
    int refusal_count = 0, unresolved_count = 0;
    constexpr int ITERATION_COUNT = 6000;
    for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
        struct ms_maze *maze = make_solvable_maze(&random), *parsed = nullptr;
        const struct encoding encoding = make_random_encoding(&random);
        struct text_buffer text = {};
        const bool is_ordered = append_random_header(maze, &random, &text) || encoding.is_ordered;
        encode_maze(maze, &encoding, &text);
        if (ms_read(text.text, text.size, nullptr, &parsed, &error) != MS_OK) {
            const struct advice_result advice = follow_advice(maze, text, is_ordered);
            if (advice.suggestion_count && !advice.yields_maze)
                fail_msg("%s\nis not resolved by any suggested option", text.text);
            refusal_count++;
            unresolved_count += !advice.suggestion_count;
        } else if (!is_same_maze(maze, parsed, is_ordered)) {
            fail_msg("%s\nwas parsed incorrectly", text.text);
        }
        ms_maze_free(maze);
        ms_maze_free(parsed);
        free(text.text);
    }
    assert_in_range(unresolved_count, 0, ITERATION_COUNT / 200);
    assert_in_range(refusal_count, ITERATION_COUNT / 20, ITERATION_COUNT / 4);
}

/* Missing markers and extraneous symbols and numbers cause additional kinds of parse error. */
static void test_advice_has_claimed_outcome(void **) {
    static const char stray_symbols[] = "??4569KSE'#";
    struct ms_random random = {3};
    int suggestion_count = 0;
    constexpr int ITERATION_COUNT = 4000;
    for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
        struct ms_maze *maze = make_solvable_maze(&random), *parsed = nullptr;
        const bool is_binary = iteration % 2;
        const struct encoding encoding = {{is_binary ? "1" : "#", is_binary ? "0" : ".",
                                           iteration % 3 ? "S" : nullptr,
                                           iteration % 5 < 3 ? "E" : nullptr},
                                          ""};
        struct text_buffer text = {};
        encode_maze(maze, &encoding, &text);
        for (int32_t count = draw_random_int(&random, 0, 4); count > 0; count--) {
            const struct ms_pos cell = draw_random_cell(maze, &random);
            if (!ms_pos_equals(cell, maze->start) && !ms_maze_is_goal(maze, cell))
                text.text[cell.row * (maze->cols + 1) + cell.col] =
                    stray_symbols[draw_random_int(&random, 0, sizeof stray_symbols - 2)];
        }
        if (ms_read(text.text, text.size, nullptr, &parsed, &error) != MS_OK)
            suggestion_count += follow_advice(maze, text, true).suggestion_count;
        ms_maze_free(maze);
        ms_maze_free(parsed);
        free(text.text);
    }
    assert_true(suggestion_count > ITERATION_COUNT / 2);
}

static void test_consecutive_grids_are_never_merged(void **) {
    struct ms_random random = {2};
    int parsed_count = 0;
    for (int iteration = 0; iteration < 3000; iteration++) {
        struct ms_maze *mazes[5], *parsed;
        struct text_buffer text = {};
        const struct encoding encoding = {{iteration % 3 ? "1" : "#", iteration % 3 ? "0" : "."},
                                          iteration % 2 ? " " : ""};
        const int count = draw_random_int(&random, 2, MS_COUNT(mazes)),
                  cols = draw_random_int(&random, 2, 8);
        for (int i = 0, rows = 0; i < count; i++) {
            if (!rows || iteration % 4 == 0) rows = draw_random_int(&random, 2, 8);
            mazes[i] = make_random_maze(
                &random, rows, cols + (iteration % 5 == 0) * draw_random_int(&random, 0, 1),
                MS_WALLS_TILES, 0.7);
            ms_maze_set_open(mazes[i], mazes[i]->start, true);
            ms_maze_set_open(mazes[i], mazes[i]->goals[0], true);
            encode_maze(mazes[i], &encoding, &text);
            append_text(&text, "\n");
        }
        struct ms_reader *reader;
        assert_ok(ms_reader_open_memory(text.text, text.size, nullptr, &reader, &error));
        int next_index = 0;
        for (enum ms_status status; (status = ms_reader_next(reader, &parsed, &error)) != MS_END;) {
            if (status != MS_OK) continue;
            while (next_index < count && !has_same_walls(parsed, mazes[next_index]))
                next_index++;
            if (next_index++ == count)
                fail_msg("%s\nyielded an unexpected maze of %dx%d", text.text, parsed->rows,
                         parsed->cols);
            parsed_count++;
            ms_maze_free(parsed);
        }
        ms_reader_close(reader);
        for (int i = 0; i < count; i++)
            ms_maze_free(mazes[i]);
        free(text.text);
    }
    assert_true(parsed_count > 6000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_complete_maze_is_returned_without_lookahead),
        cmocka_unit_test(test_any_encoding_is_parsed_or_reported_ambiguous),
        cmocka_unit_test(test_advice_has_claimed_outcome),
        cmocka_unit_test(test_consecutive_grids_are_never_merged),
    };
    return run_case_table("cases/text", test_result_is_independent_of_chunking) |
           run_case_table("stored/1", test_result_is_independent_of_chunking) |
           cmocka_run_group_tests(tests, nullptr, nullptr);
}
