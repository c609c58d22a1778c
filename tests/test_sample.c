/* Tests writing mazes in the format of a sample: exact output, errors, and the invariants of
 * ms_sample_format_adapt(). */
#include "maze/maze.h"
#include "support/table.h"

/* Each row writes this maze, whose route goes right and then down. */
static const char TILE_MAZE[] = "######\n#S   #\n#### #\n#   E#\n######\n";
static const char THIN_MAZE[] = "+-+-+-+\n|S    |\n+-+-+ +\n|    G|\n+-+-+-+\n";

static const struct output_case {
    const char *name, *sample, *expected;
} output_cases[] = {
    {"markers, CRLF and no final line ending", "XXXXX\r\nXAOBX\r\nXXXXX",
     "XXXXXX\r\nXAOOOX\r\nXXXXOX\r\nXOOOBX\r\nXXXXXX"},
    {"corners without an outer wall", "0, 0, 1\n1, 0, 0\n", "0, 0, 0, 0\n1, 1, 1, 0\n0, 0, 0, 0\n"},
    {"gaps at the top and bottom", "# ###\n#   #\n### #\n",
     "# ####\n#    #\n#### #\n#    #\n#### #\n"},
    {"gaps at the left and right", "#####\n    #\n###  \n#####\n",
     "######\n     #\n#### #\n#     \n######\n"},
    {"markers in the outer wall", "#S###\n#...#\n#...E\n#####\n",
     "#S####\n#....#\n####.#\n#....E\n######\n"},
    {"width before height", "5 3\n#####\n#S.E#\n#####\n",
     "6 5\n######\n#S...#\n####.#\n#...E#\n######\n"},
    {"a size of unknown order", "3 3\nS..\n##.\n..E\n", "4 4\nS...\n###.\n...E\n####\n"},
    {"a size with keywords", "Width: 3\nHeight: 3\nS..\n##.\n..E\n",
     "Width: 4\nHeight: 3\nS...\n###.\n...E\n"},
    {"a size without the outer wall", "1 3\n#####\n#S.E#\n#####\n",
     "3 4\n######\n#S...#\n####.#\n#...E#\n######\n"},
    {"a size under unknown names",
     "{\"m\":5,\"n\":4,\"grid\":[\"S...#\",\"##..#\",\"#...#\",\"#...E\"]}",
     "{\"m\":4,\"n\":3,\"grid\":[\"S...\",\"###.\",\"...E\"]}"},
    {"one side under an unknown name", "side = 5\nS...#\n##..#\n#...#\n#...#\n#...E\n",
     "side = 4\nS...\n###.\n...E\n####\n"},
    {"a case count", "1\n2 3\nS.#\n#.E\n", "1\n3 4\nS...\n###.\n...E\n"},
    {"aligned numbers and positions from 1", "2 4\n1 1\n2 4\n 0  0 -1 -1\n-1  0  0  0\n",
     "3 4\n1 1\n3 4\n 0  0  0  0\n-1 -1 -1  0\n 0  0  0  0\n"},
    {"positions as x,y below the grid", "0 0 1 1\n1 0 0 0\nstart: (0, 0)\ngoal: (3, 1)\n",
     "0 0 0 0\n1 1 1 0\n0 0 0 0\nstart: (0, 0)\ngoal: (3, 2)\n"},
    {"positions of unknown order", "start 0,0\ngoal 1,1\n0 0 1\n1 0 1\n",
     "start 0,0\ngoal 2,2\n0 0 0 0\n1 1 1 0\n0 0 0 0\n"},
    {"booleans", "FALSE;FALSE;TRUE\nTRUE;FALSE;FALSE\n",
     "FALSE;FALSE;FALSE;FALSE\nTRUE;TRUE;TRUE;FALSE\nFALSE;FALSE;FALSE;FALSE\n"},
    {"an array in C", "int maze[2][3] = {{0, 0, 1},\n  {1, 0, 0}};\n",
     "int maze[3][4] = {{0, 0, 0, 0},\n  {1, 1, 1, 0},\n  {0, 0, 0, 0}};\n"},
    {"a list of strings", "[\"S.#\", \"#.E\"]\n", "[\"S...\", \"###.\", \"...E\"]\n"},
    {"JSON",
     "{\"rows\": 2, \"cols\": 3, \"grid\": [[0,0,1],[1,0,0]], \"start\": {\"x\": 0, \"y\": 0}, "
     "\"end\": {\"x\": 2, \"y\": 1}}\n",
     "{\"rows\": 3, \"cols\": 4, \"grid\": [[0,0,0,0],[1,1,1,0],[0,0,0,0]], \"start\": {\"x\": 0, "
     "\"y\": 0}, \"end\": {\"x\": 3, \"y\": 2}}\n"},
    {"MovingAI", "type octile\nheight 2\nwidth 3\nmap\n..@\n@..\n",
     "type octile\nheight 3\nwidth 4\nmap\n....\n@@@.\n....\n"},
    {"line art with gaps", "+--+--+\n      |\n+--+  +\n|      \n+--+--+\n",
     "+--+--+--+\n         |\n+--+--+  +\n|         \n+--+--+--+\n"},
    {"line art with markers", "+---+---+\n| A     |\n+---+   +\n| B     |\n+---+---+\n",
     "+---+---+---+\n| A         |\n+---+---+   +\n|         B |\n+---+---+---+\n"},
    {"underscores", " _ _ _\n| |   |\n|_ _|_|\n", " _ _ _ \n|_ _  |\n|_ _ _|\n"},
    {"hex without its route", "b93\nc6e\n\n0,0\n2,1\nSENES\n", "d53\nd56\n\n0,0\n2,1\n"},
    {"two matrices", "2 2\n0 1\n0 1\n\n1 0\n1 1\n", "2 3\n0 0 1\n0 0 1\n\n1 1 0\n1 1 1\n"},
};

static struct ms_sample_format *read_format(const char *sample) {
    struct ms_sample_format *format;
    assert_ok(ms_sample_format_read_memory(sample, strlen(sample), nullptr, &format, &error));
    return format;
}

static void test_output(void **state) {
    const struct output_case *row = *state;
    struct ms_sample_format *format = read_format(row->sample);
    const bool is_thin = ms_sample_format_get_info(format)->walls == MS_WALLS_THIN;
    struct ms_maze *maze = parse_maze(is_thin ? THIN_MAZE : TILE_MAZE), *adapted;
    struct text_buffer written;
    assert_ok(ms_sample_format_adapt(format, maze, 0, &adapted, &error));
    assert_ok(ms_sample_format_write(format, adapted, &written.text, &written.size, &error));
    assert_string_equal(written.text, row->expected);
    assert_int_equal(written.size, strlen(row->expected));
    free(written.text);
    ms_maze_free(adapted);
    ms_maze_free(maze);
    ms_sample_format_free(format);
}

static const struct refusal_case {
    const char *name, *sample, *reason;
} refusal_cases[] = {
    {"an empty file", "", "no maze"},
    {"two mazes", "#####\n#S E#\n#####\n\n#####\n#E S#\n#####\n", "has several"},
    {"column labels", "A,B,C,D\n0,0,1,1\n1,0,0,0\n", "columns have labels"},
    {"no wall", "S..\n..E\n", "no symbol for wall"},
    {"one row", "S.#.E\n", "two rows"},
    {"another position", "{\"grid\":[[0,0],[1,0]],\"start\":[0,0],\"end\":[1,1],\"key\":[0,1]}",
     "meaning of these numbers"},
    {"a comment between rows", "[[0, 0, 1], # top\n [1, 0, 0]]\n", "text other than cells"},
};

static void test_refusal(void **state) {
    const struct refusal_case *row = *state;
    struct ms_sample_format *format;
    assert_int_equal(
        ms_sample_format_read_memory(row->sample, strlen(row->sample), nullptr, &format, &error),
        MS_BAD_INPUT);
    if (!strstr(error.text, row->reason)) fail_msg("%s", error.text);
}

static bool is_solvable(const struct ms_maze *maze) {
    struct ms_maze_stats stats;
    assert_ok(ms_compute_maze_stats(maze, &stats, &error));
    return stats.shortest != MS_NO_COUNT;
}

/* Asserts that `adapted`, as written, parses back to itself with the conventions of `sample`. */
static void assert_reads_back(const struct ms_sample_format *format, const struct ms_maze *sample,
                              const struct ms_maze *adapted) {
    struct text_buffer written;
    struct ms_maze *parsed;
    assert_ok(ms_sample_format_write(format, adapted, &written.text, &written.size, &error));
    assert_ok(ms_read(written.text, written.size, nullptr, &parsed, &error));
    assert_mazes_equal(adapted, parsed);
    assert_string_equal(parsed->source.dialect, sample->source.dialect);
    assert_string_equal(parsed->source.start_source, sample->source.start_source);
    assert_string_equal(parsed->source.goal_source, sample->source.goal_source);
    const struct ms_symbol_grid *symbols = parsed->source.symbol_grid;
    for (size_t i = 0; symbols && i < symbols->symbol_count; i++)
        assert_int_equal(
            symbols->legend[i].role,
            ms_symbol_grid_get_role(sample->source.symbol_grid, symbols->legend[i].symbol));
    ms_maze_free(parsed);
    free(written.text);
}

/* Returns true if `maze` could be adapted with `flags`. */
static bool check_adaptation(const struct ms_sample_format *format, const struct ms_maze *sample,
                             const struct ms_maze *maze, unsigned flags) {
    struct ms_maze *adapted, *readapted;
    const enum ms_status status = ms_sample_format_adapt(format, maze, flags, &adapted, &error);
    if (status == MS_BAD_ARGUMENT) return false;
    assert_ok(status);
    assert_int_equal(is_solvable(adapted), is_solvable(maze));
    assert_ok(ms_sample_format_adapt(format, adapted, flags, &readapted, &error));
    assert_mazes_equal(adapted, readapted);
    if (flags & MS_ADAPT_READ_BACK) assert_reads_back(format, sample, adapted);
    ms_maze_free(readapted);
    ms_maze_free(adapted);
    return true;
}

/* Returns how many of ITERATION_COUNT random mazes could be adapted. */
constexpr int ITERATION_COUNT = 400;
static int check_random_mazes(const struct ms_sample_format *format, const struct ms_maze *sample) {
    struct ms_random random = {1};
    int adapted_count = 0;
    for (int i = 0; i < ITERATION_COUNT; i++) {
        const int32_t rows = draw_random_int(&random, 1, 9), cols = draw_random_int(&random, 2, 9);
        struct ms_maze *maze =
            make_random_maze(&random, rows, cols, i % 3 ? MS_WALLS_TILES : MS_WALLS_THIN, 0.7);
        if (i % 2) randomize_endpoints(maze, &random, i % 5 ? 1 : 3);
        adapted_count += check_adaptation(format, sample, maze, 0);
        check_adaptation(format, sample, maze, MS_ADAPT_READ_BACK);
        check_adaptation(format, sample, maze, MS_ADAPT_READ_BACK | MS_ADAPT_KEEP_ENDPOINTS);
        ms_maze_free(maze);
    }
    return adapted_count;
}

static void test_random_mazes(void **state) {
    const struct output_case *row = *state;
    struct ms_sample_format *format = read_format(row->sample);
    struct ms_maze *sample = parse_maze(row->sample);
    assert_in_range(check_random_mazes(format, sample), ITERATION_COUNT * 3 / 4, ITERATION_COUNT);
    ms_maze_free(sample);
    ms_sample_format_free(format);
}

static int parsed_count, imitated_count;

static void test_case_file(void **state) {
    const struct case_row *row = *state;
    struct text_buffer file = read_test_file(row->directory, row->name);
    struct ms_maze *sample = nullptr;
    struct ms_sample_format *format = nullptr;
    if (ms_read(file.text, file.size, nullptr, &sample, &error) == MS_OK) {
        parsed_count++;
        if (ms_sample_format_read_memory(file.text, file.size, nullptr, &format, &error) == MS_OK) {
            struct ms_maze *maze = generate_maze("prim", 33, 33, 1);
            imitated_count += check_adaptation(format, sample, maze, MS_ADAPT_READ_BACK);
            check_random_mazes(format, sample);
            ms_maze_free(maze);
        }
    }
    ms_sample_format_free(format);
    ms_maze_free(sample);
    free(file.text);
}

/* At least 70% of the parsed case files must have a reproducible format. The threshold is low
 * because the files are edge cases. */
static void test_most_case_files_are_imitated(void **) {
    assert_in_range(100 * imitated_count, 70 * parsed_count, 100 * parsed_count);
    assert_true(parsed_count > 0);
}

int main(void) {
    const struct CMUnitTest totals[] = {cmocka_unit_test(test_most_case_files_are_imitated)};
    int failure_count = run_table_tests(output_cases, test_output);
    failure_count += run_table_tests(refusal_cases, test_refusal);
    failure_count += run_table_tests(output_cases, test_random_mazes);
    failure_count += run_case_table("cases/text", test_case_file);
    return failure_count + cmocka_run_group_tests(totals, nullptr, nullptr) != 0;
}
