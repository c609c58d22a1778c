/* The tokenizer's SIMD and parallel paths must give the same mazes as its scalar path. */
#include "support/parse_cases.h"
#include <sys/mman.h>
#include <unistd.h>

static const struct text_style {
    const char *symbols; /* wall, floor, start, goal */
    const char *separator, *line_ending;
} styles[] = {{"# SE", "", "\n"},     {"#.SE", "", "\r\n"}, {"1023", " ", "\n"},
              {"1023", ",", ",\r\n"}, {"1023", ", ", "\n"}, {"10SE", "", "\n"},
              {"1023", "\t", "\r"}};

static struct ms_maze *generate_scatter_maze(struct ms_random *random, int32_t rows, int32_t cols) {
    struct ms_recipe recipe = make_recipe("scatter", rows, cols);
    recipe.start.kind = recipe.goal.kind = MS_PLACE_RANDOM;
    struct ms_maze *maze;
    assert_ok(ms_generate(&recipe, ms_random_next(random), &maze, &error));
    return maze;
}

static void encode_maze(const struct ms_maze *maze, const struct text_style *style,
                        struct text_buffer *text) {
    struct ms_pos start = ms_maze_get_start(maze);
    char *line = malloc(3 * (size_t)ms_maze_get_col_count(maze) + 1);
    for (struct ms_pos cell = {0, 0}; cell.row < ms_maze_get_row_count(maze); cell.row++) {
        char *end = line;
        for (cell.col = 0; cell.col < ms_maze_get_col_count(maze); cell.col++) {
            bool is_start = cell.row == start.row && cell.col == start.col;
            if (cell.col) end = stpcpy(end, style->separator);
            *end++ = style->symbols[is_start                      ? 2
                                    : ms_maze_is_goal(maze, cell) ? 3
                                                                  : ms_maze_is_open(maze, cell)];
        }
        append_text(text, "%.*s%s", (int)(end - line), line, style->line_ending);
    }
    free(line);
}

/* Encodes `mazes` as one file, and parses it with each instruction set and several thread counts.
 */
static void check_round_trip(struct ms_maze *const *mazes, size_t count,
                             const struct text_style *style) {
    struct text_buffer text = {};
    for (size_t i = 0; i < count; i++) {
        encode_maze(mazes[i], style, &text);
        append_text(&text, "%s", style->line_ending);
    }
    int fd = memfd_create("mazes", 0);
    assert_int_equal(pwrite(fd, text.text, text.size, 0), text.size);
    for (size_t simd_index = 0; ms_get_simd_level_name(simd_index); simd_index++) {
        struct ms_reader *reader;
        struct ms_maze *maze;
        assert_ok(ms_set_simd_level(ms_get_simd_level_name(simd_index), &error));
        ms_set_max_threads(4 - (unsigned)simd_index);
        assert_ok(simd_index == 1
                      ? ms_reader_open_memory(text.text, text.size, nullptr, &reader, &error)
                      : ms_reader_open(fd, nullptr, &reader, &error));
        for (size_t i = 0; i < count; i++) {
            assert_ok(ms_reader_next(reader, &maze, &error));
            assert_mazes_equal(maze, mazes[i]);
            ms_maze_free(maze);
        }
        assert_int_equal(ms_reader_next(reader, &maze, &error), MS_END);
        ms_reader_close(reader);
    }
    close(fd);
    free(text.text);
}

static void test_widths_around_word_boundaries(void **) {
    struct ms_random random = {1};
    for (int32_t cols = 5; cols < 200; cols++) {
        struct ms_maze *maze = generate_scatter_maze(&random, 9, cols);
        for (size_t i = 0; i < MS_COUNT(styles); i++)
            check_round_trip(&maze, 1, &styles[i]);
        ms_maze_free(maze);
    }
}

static void test_parallel_parsing_of_large_files(void **) {
    struct ms_random random = {2};
    struct ms_maze *mazes[] = {generate_scatter_maze(&random, 900, 1280),
                               generate_scatter_maze(&random, 700, 1280),
                               generate_scatter_maze(&random, 9000, 63)};
    for (size_t i = 0; i < 4; i++)
        check_round_trip(mazes, MS_COUNT(mazes), &styles[i]);
    for (size_t i = 0; i < MS_COUNT(mazes); i++)
        ms_maze_free(mazes[i]);
}

static void test_error_location_in_large_file(void **) {
    struct ms_maze *maze = generate_maze("dfs", 1501, 1501, 1);
    struct text_buffer text = {};
    assert_ok(write_maze(maze, "text", &text));
    ms_set_max_threads(2);
    text.text[1200 * 1502 + 700] = '?';
    assert_parses_as(text.text, text.size, nullptr, "1201:701 '?'");
    free(text.text);
    ms_maze_free(maze);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_widths_around_word_boundaries),
        cmocka_unit_test(test_parallel_parsing_of_large_files),
        cmocka_unit_test(test_error_location_in_large_file),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
