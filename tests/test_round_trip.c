/* Every maze that a format can write must parse back as an equivalent maze, both alone and in a
 * stream. */
#include "maze/thin_walls.h"
#include "support/support.h"

static struct ms_maze *make_test_maze(struct ms_random *random, int iteration) {
    int32_t max_side = iteration % 3 ? 6 : 40, rows = draw_random_int(random, 1, max_side),
            cols = draw_random_int(random, 1, max_side);
    if (iteration % 3 == 1) /* enumerate the sizes from 1x1 to 8x8 */
        rows = 1 + iteration / 3 % 8, cols = 1 + iteration / 24 % 8;
    if (iteration % 25 == 24)
        return generate_maze("micromouse", 33 + iteration % 2 * 32, 33 + iteration % 2 * 32,
                             (uint64_t)iteration);
    if (iteration % 4 == 3) {
        const char *name = ms_class_at((size_t)iteration / 4 % 20)->name;
        struct ms_recipe recipe = make_recipe(name, rows + 2, cols + 2);
        return ms_recipe_validate(&recipe, &error) == MS_OK
                   ? generate_maze(name, rows + 2, cols + 2, (uint64_t)iteration)
                   : generate_maze(name, 17, 21, (uint64_t)iteration);
    }
    struct ms_maze *maze =
        make_random_maze(random, rows, cols, iteration % 2 ? MS_WALLS_THIN : MS_WALLS_TILES,
                         draw_random_int(random, 30, 100) / 100.0);
    if (iteration % 5 < 2) randomize_endpoints(maze, random, iteration % 5 ? 1 : 3);
    if (iteration % 5 == 2) {
        struct ms_pos center[4];
        assert_ok(ms_maze_set_start(maze, (struct ms_pos){-1, 0}, &error));
        assert_ok(ms_maze_set_goals(maze, center, ms_maze_get_center_cells(maze, center), &error));
    }
    return maze;
}

/* Asserts that `parsed` is equivalent to `written`, allowing conversion between thin walls and
 * tiles. */
static void assert_equivalent_mazes(const struct ms_maze *written, const struct ms_maze *parsed) {
    if (written->has_thin_walls != parsed->has_thin_walls) {
        struct ms_maze *thin;
        const char *reason;
        assert_ok(ms_maze_convert_to_thin_walls(written->has_thin_walls ? parsed : written, &thin,
                                                &reason, &error));
        assert_non_null(thin);
        assert_mazes_equal(thin, written->has_thin_walls ? written : parsed);
        ms_maze_free(thin);
    } else {
        assert_mazes_equal(written, parsed);
    }
}

static void check_round_trip(const char *format, bool is_text) {
    struct ms_random random = {1};
    int written_count = 0;
    for (int iteration = 0; iteration < (is_text ? 4000 : 400); iteration++) {
        struct ms_maze *maze = make_test_maze(&random, iteration), *parsed;
        struct ms_reader *reader;
        struct text_buffer single = {}, triple = {};
        if (write_maze(maze, format, &single) == MS_OK) {
            if (is_text) append_text(&triple, "%s\n%s\n%s", single.text, single.text, single.text);
            const struct text_buffer *text =
                is_text && iteration % 2 == iteration / 2 % 2 ? &triple : &single;
            assert_ok(ms_reader_open_memory(text->text, text->size, nullptr, &reader, &error));
            for (int copies = text == &single ? 1 : 3; copies; copies--) {
                if (ms_reader_next(reader, &parsed, &error) != MS_OK)
                    fail_msg("%s in\n%s", error.text, is_text ? text->text : format);
                assert_equivalent_mazes(maze, parsed);
                ms_maze_free(parsed);
            }
            assert_int_equal(ms_reader_next(reader, &parsed, &error), MS_END);
            ms_reader_close(reader);
            written_count++;
        }
        free(single.text);
        free(triple.text);
        ms_maze_free(maze);
    }
    assert_true(written_count > (strcmp(format, "maz") == 0 ? 3 : 30));
}

static bool has_same_stats(const struct ms_maze *actual, const struct ms_maze *expected,
                           int64_t route_length) {
    if (actual->rows != expected->rows || actual->cols != expected->cols) return false;
    return ms_bitmap_count_set_bits(&actual->open) == ms_bitmap_count_set_bits(&expected->open) &&
           solve_for_counts(actual, "shortest").length == route_length;
}

/* Checks that the drawing of the solution parses as the same maze, for a `maze` read from
 * `format_name`. */
static void check_solved_drawing(const struct ms_maze *maze, const char *format_name) {
    struct text_buffer plain = {}, drawn = {};
    struct ms_maze *parsed = nullptr, *reparsed = nullptr;
    struct ms_result result = {};
    if (write_maze(maze, format_name, &plain) == MS_OK) {
        assert_ok(ms_read(plain.text, plain.size, nullptr, &parsed, &error));
        assert_ok(ms_solve(parsed, "shortest", &result, &error));
    }
    if (result.moves && result.counts.length > 0) {
        const struct ms_format_info *format;
        struct ms_printer *printer;
        assert_ok(ms_format_find(MS_PRINT_RESULTS, "drawing", &format, &error));
        assert_ok(ms_printer_open(format, make_text_sink(&drawn), nullptr, &printer, &error));
        assert_ok(
            ms_print_results(printer, (struct ms_maze_id){"-", 1}, parsed, &result, 1, &error));
        assert_ok(ms_printer_close(printer, &error));
        /* Numeric grids without an outer wall are ambiguous, with or without a route. */
        if (ms_read(drawn.text, drawn.size, nullptr, &reparsed, &error) != MS_OK &&
            !strstr(error.text, "two ways"))
            fail_msg("%s in\n%s", error.text, drawn.text);
        if (reparsed && !has_same_stats(reparsed, parsed, result.counts.length))
            fail_msg("the drawing parses as a different maze:\n%s", drawn.text);
        ms_maze_free(reparsed);
    }
    ms_result_free(&result);
    ms_maze_free(parsed);
    free(plain.text);
    free(drawn.text);
}

static void test_solved_drawing_round_trips(void **row) {
    const struct ms_format_info *format = *row;
    struct ms_random random = {3};
    for (int iteration = 0; iteration < 1000; iteration++) {
        struct ms_maze *maze = make_test_maze(&random, iteration);
        check_solved_drawing(maze, format->name);
        ms_maze_free(maze);
    }
}

static void test_format_round_trips(void **row) {
    const struct ms_format_info *format = *row;
    check_round_trip(format->name, !format->is_binary);
}

static void test_gaps_round_trip(void **row) {
    const struct ms_format_info *format = *row;
    for (int i = 0; i < 200; i++) {
        struct ms_recipe recipe = make_recipe("dfs", 3 + i / 2 % 5 * 2, 5 + i / 10 % 5 * 2);
        struct ms_maze *maze, *parsed;
        struct text_buffer text = {};
        recipe.has_gaps = true;
        recipe.has_thin_walls = i % 2;
        recipe.start.kind = MS_PLACE_RANDOM;
        assert_ok(ms_generate(&recipe, (uint64_t)i + 1, &maze, &error));
        if (write_maze(maze, format->name, &text) == MS_OK) {
            assert_ok(ms_read(text.text, text.size, nullptr, &parsed, &error));
            assert_equivalent_mazes(maze, parsed);
            ms_maze_free(parsed);
        }
        free(text.text);
        ms_maze_free(maze);
    }
}

/* If goal cells outnumber floor cells, the parser could interpret the goal value as floor. */
static void test_npy_rejects_more_goals_than_floor(void **) {
    struct ms_maze *maze;
    struct text_buffer text = {};
    assert_ok(ms_maze_create(5, 1, MS_WALLS_THIN, &maze, &error));
    assert_ok(ms_maze_set_goals(maze, (struct ms_pos[]){{1, 0}, {2, 0}, {3, 0}}, 3, &error));
    assert_int_equal(write_maze(maze, "npy", &text), MS_BAD_ARGUMENT);
    free(text.text);
    ms_maze_free(maze);
}

int main(void) {
    struct ms_format_info formats[32];
    size_t count = 0;
    for (size_t i = 0; ms_format_at(MS_PRINT_MAZES, i); i++)
        if (is_readable_format(ms_format_at(MS_PRINT_MAZES, i)))
            formats[count++] = *ms_format_at(MS_PRINT_MAZES, i);
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_npy_rejects_more_goals_than_floor)};
    return cmocka_run_group_tests(tests, nullptr, nullptr) |
           run_test_per_row("gaps", formats, count, sizeof *formats, test_gaps_round_trip) |
           run_test_per_row("formats", formats, count, sizeof *formats, test_format_round_trips) |
           run_test_per_row("solved", formats, count, sizeof *formats,
                            test_solved_drawing_round_trips);
}
