/* Tests ms_validate_answer(): its structured result, and every printed form of a route. */
#include "maze/maze.h"
#include "support/support.h"

static const struct answer_case {
    const char *name, *text;
    enum ms_answer_status status;
    enum ms_answer_error error_kind;
    const char *moves;
    int64_t error_move_index;
} answer_cases[] = {
    {"words", "right, right, down, right, down", MS_ANSWER_OPTIMAL, MS_ANSWER_ERROR_NONE, "RRDRD"},
    {"detour", "RLRRDRD", MS_ANSWER_VALID, MS_ANSWER_ERROR_NONE, "RLRRDRD"},
    {"echo first", "S..#\n.#..\n##.E\nRRDDR\n", MS_ANSWER_OPTIMAL, MS_ANSWER_ERROR_NONE, "RRDDR"},
    {"wall", "RD", MS_ANSWER_INVALID, MS_ANSWER_ERROR_WALL, "R", 2},
    {"edge", "U", MS_ANSWER_INVALID, MS_ANSWER_ERROR_OUT_OF_BOUNDS, "", 1},
    {"jump", "0,0 0,1 2,3", MS_ANSWER_INVALID, MS_ANSWER_ERROR_JUMP, "R", 2},
    {"transposed", "0,0 1,0 2,0 2,1 2,2 3,2", MS_ANSWER_INVALID, MS_ANSWER_ERROR_TRANSPOSED, "D",
     2},
    {"no route", "No path", MS_ANSWER_INVALID, MS_ANSWER_ERROR_FALSE_NO_ROUTE},
    {"prose", "File not found", MS_ANSWER_UNPARSABLE, MS_ANSWER_ERROR_SYNTAX},
};

static void test_answer_case(void **state) {
    const struct answer_case *row = *state;
    struct ms_maze *maze = parse_maze("S..#\n.#..\n##.E\n");
    struct ms_route_validation validation;
    assert_ok(ms_validate_answer(maze, nullptr, &(struct ms_answer_options){.keep_moves = true},
                                 row->text, strlen(row->text), &validation, &error));
    assert_int_equal(validation.status, row->status);
    assert_int_equal(validation.error_kind, row->error_kind);
    assert_int_equal(validation.error_move_index, row->error_move_index);
    assert_string_equal(validation.moves ? validation.moves : "none",
                        row->moves ? row->moves : "none");
    ms_route_validation_free(&validation);
    ms_maze_free(maze);
}

static void assert_output_is_optimal(const struct ms_maze *maze, const char *format_name) {
    const struct ms_format_info *format;
    struct ms_result result;
    struct ms_printer *printer;
    struct text_buffer text = {};
    struct ms_route_validation validation;
    assert_ok(ms_solve(maze, "shortest", &result, &error));
    assert_ok(ms_format_find(MS_PRINT_RESULTS, format_name, &format, &error));
    assert_ok(ms_printer_open(format, make_text_sink(&text), nullptr, &printer, &error));
    assert_ok(ms_print_results(printer, (struct ms_maze_id){"-", 1}, maze, &result, 1, &error));
    assert_ok(ms_printer_close(printer, &error));
    assert_ok(
        ms_validate_answer(maze, nullptr, nullptr, text.text, text.size, &validation, &error));
    if (validation.status != MS_ANSWER_OPTIMAL)
        fail_msg("%dx%d: %s:\n%s", maze->rows, maze->cols, validation.reason, text.text);
    ms_result_free(&result);
    free(text.text);
}

/* Tests very small mazes, for which the route notations are most ambiguous. */
static void test_small_mazes(void **) {
    static const char *const formats[] = {"moves", "route", "matrix", "drawing", "json"};
    struct ms_random random = {1};
    for (int i = 0; i < 3000; i++) {
        const int32_t rows = draw_random_int(&random, 1, 5);
        const int32_t cols = draw_random_int(&random, rows == 1 ? 2 : 1, 5);
        struct ms_maze *maze =
            make_random_maze(&random, rows, cols, (enum ms_wall_kind)(i % 2), 0.8);
        for (size_t j = 0; j < MS_COUNT(formats); j++)
            assert_output_is_optimal(maze, formats[j]);
        ms_maze_free(maze);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_small_mazes)};
    const int failure_count = run_table_tests(answer_cases, test_answer_case);
    return failure_count + cmocka_run_group_tests(tests, nullptr, nullptr);
}
