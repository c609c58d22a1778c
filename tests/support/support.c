#include "support.h"

struct ms_error error;

void check_status_ok(enum ms_status status, const char *call, const char *file, int line) {
    if (status == MS_OK) return;
    fail_msg("%s:%d: %s: %s", file, line, call, status == MS_END ? "MS_END" : error.text);
    abort(); /* not reached; tells the static analyzer that fail_msg() does not return */
}

int run_test_per_row(const char *group, const void *rows, size_t count, size_t row_size,
                     CMUnitTestFunction test) {
    struct CMUnitTest *tests = calloc(count, sizeof *tests);
    for (size_t i = 0; i < count; i++) {
        const char *const *row = (const void *)((const char *)rows + i * row_size);
        tests[i] =
            (struct CMUnitTest){.name = *row, .test_func = test, .initial_state = (void *)row};
    }
    int failed = _cmocka_run_group_tests(group, tests, count, nullptr, nullptr);
    free(tests);
    return failed;
}

static int append_bytes(void *context, const void *data, size_t size) {
    struct text_buffer *text = context;
    unsigned log2_size = ms_find_highest_bit(text->size + size + 1);
    if (!text->text || log2_size > ms_find_highest_bit(text->size + 1)) {
        char *grown = realloc(text->text, (size_t)2 << log2_size);
        if (!grown) abort();
        text->text = grown;
    }
    memcpy(text->text + text->size, data, size);
    text->text[text->size += size] = '\0';
    return 0;
}

struct ms_sink make_text_sink(struct text_buffer *text) {
    append_bytes(text, "", 0);
    return (struct ms_sink){append_bytes, text};
}

void append_text(struct text_buffer *text, const char *format, ...) {
    char *formatted;
    va_list arguments;
    va_start(arguments, format);
    int size = vasprintf(&formatted, format, arguments);
    va_end(arguments);
    append_bytes(text, formatted, (size_t)size);
    free(formatted);
}

struct ms_maze *parse_maze(const char *text) {
    struct ms_maze *maze;
    assert_ok(ms_read(text, strlen(text), nullptr, &maze, &error));
    return maze;
}

struct ms_recipe make_recipe(const char *class_name, int64_t rows, int64_t cols) {
    const struct ms_class_info *maze_class;
    assert_ok(ms_class_find(class_name, &maze_class, &error));
    struct ms_recipe recipe = ms_recipe_for(maze_class);
    recipe.rows = rows;
    recipe.cols = cols;
    return recipe;
}

struct ms_maze *generate_maze(const char *class_name, int64_t rows, int64_t cols, uint64_t index) {
    struct ms_recipe recipe = make_recipe(class_name, rows, cols);
    struct ms_maze *maze;
    assert_ok(ms_generate(&recipe, index, &maze, &error));
    return maze;
}

enum ms_status write_maze(const struct ms_maze *maze, const char *format_name,
                          struct text_buffer *text) {
    const struct ms_format_info *format;
    struct ms_printer *printer;
    struct ms_error close_error;
    assert_ok(ms_format_find(MS_PRINT_MAZES, format_name, &format, &error));
    assert_ok(ms_printer_open(format, make_text_sink(text), nullptr, &printer, &error));
    enum ms_status status = ms_print_maze(printer, maze, &error);
    assert_int_equal(ms_printer_close(printer, &close_error), MS_OK);
    return status;
}

int32_t draw_random_int(struct ms_random *random, int32_t min, int32_t max) {
    return min + (int32_t)ms_random_next_below(random, (uint64_t)(max - min) + 1);
}

struct ms_pos draw_random_cell(const struct ms_maze *maze, struct ms_random *random) {
    int32_t row = draw_random_int(random, 0, ms_maze_get_row_count(maze) - 1);
    return (struct ms_pos){row, draw_random_int(random, 0, ms_maze_get_col_count(maze) - 1)};
}

struct ms_maze *make_random_maze(struct ms_random *random, int32_t rows, int32_t cols,
                                 enum ms_wall_kind walls, double open_probability) {
    struct ms_maze *maze;
    assert_ok(ms_maze_create(rows, cols, walls, &maze, &error));
    for (int32_t i = 0; i < rows * cols; i++) {
        struct ms_pos pos = {i / cols, i % cols};
        ms_maze_set_open(maze, pos, ms_random_next_bool(random, open_probability));
        ms_maze_set_side(maze, pos, MS_DOWN, ms_random_next_bool(random, open_probability));
        ms_maze_set_side(maze, pos, MS_RIGHT, ms_random_next_bool(random, open_probability));
    }
    return maze;
}

/* Returns a random cell of `maze`, with a bounded number of retries if the cell is a wall. */
static struct ms_pos choose_open_cell(const struct ms_maze *maze, struct ms_random *random) {
    struct ms_pos pos = draw_random_cell(maze, random);
    for (int i = 0; i < 4 && !ms_maze_is_open(maze, pos); i++)
        pos = draw_random_cell(maze, random);
    return pos;
}

void randomize_endpoints(struct ms_maze *maze, struct ms_random *random, size_t goal_count) {
    struct ms_pos cells[8];
    for (size_t i = 0; i < goal_count; i++)
        cells[i] = choose_open_cell(maze, random);
    assert_ok(ms_maze_set_goals(maze, cells, goal_count, &error));
    assert_ok(ms_maze_set_start(maze, choose_open_cell(maze, random), &error));
}

void assert_valid_route(const struct ms_maze *maze, const struct ms_result *result) {
    assert_int_equal(result->verdict == MS_SOLVED, result->moves != nullptr);
    if (!result->moves) {
        assert_int_equal(result->counts.length, MS_NO_COUNT);
        return;
    }
    size_t cols = (size_t)ms_maze_get_col_count(maze);
    bool *visited = calloc((size_t)ms_maze_get_row_count(maze), cols), is_legal = true;
    struct ms_pos pos = ms_maze_get_start(maze);
    for (const char *move = result->moves; *move && is_legal; move++) {
        const char *const letters = "UDLR";
        enum ms_direction direction = (enum ms_direction)(strchr(letters, *move) - letters);
        visited[(size_t)pos.row * cols + (size_t)pos.col] = true;
        is_legal = ms_maze_get_exits(maze, pos) & ms_direction_to_mask(direction) &&
                   !ms_maze_is_goal(maze, pos);
        pos = ms_get_neighbor(pos, direction);
        is_legal = is_legal && !visited[(size_t)pos.row * cols + (size_t)pos.col];
    }
    free(visited);
    assert_true(is_legal && ms_maze_is_goal(maze, pos) && ms_maze_is_open(maze, pos));
    assert_int_equal(result->counts.length, strlen(result->moves));
}

void run_trial(const struct ms_maze *maze, const char *name, uint64_t seed, unsigned run_count,
               struct ms_result *results) {
    struct ms_algo algo;
    struct ms_trial *trial;
    assert_ok(ms_algo_parse(name, &algo, &error));
    assert_ok(ms_trial_open(maze, &algo,
                            &(struct ms_solve_options){.seed = 1, .index = seed, .runs = run_count},
                            &trial, &error));
    for (unsigned i = 0; i < run_count; i++) {
        assert_ok(ms_trial_run(trial, &results[i], &error));
        assert_valid_route(maze, &results[i]);
    }
    ms_trial_close(trial);
}

struct ms_counts solve_for_counts(const struct ms_maze *maze, const char *algo) {
    struct ms_result result;
    run_trial(maze, algo, 1, 1, &result);
    ms_result_free(&result);
    return result.counts;
}

void assert_mazes_equal(const struct ms_maze *a, const struct ms_maze *b) {
    assert_int_equal(ms_maze_get_wall_kind(a), ms_maze_get_wall_kind(b));
    assert_int_equal(ms_maze_get_row_count(a), ms_maze_get_row_count(b));
    assert_int_equal(ms_maze_get_col_count(a), ms_maze_get_col_count(b));
    struct ms_pos starts[2] = {ms_maze_get_start(a), ms_maze_get_start(b)};
    assert_memory_equal(&starts[0], &starts[1], sizeof starts[0]);
    size_t counts[2];
    const struct ms_pos *goals[2] = {ms_maze_get_goals(a, &counts[0]),
                                     ms_maze_get_goals(b, &counts[1])};
    assert_int_equal(counts[0], counts[1]);
    assert_memory_equal(goals[0], goals[1], counts[0] * sizeof(struct ms_pos));
    bool has_thin_walls = ms_maze_get_wall_kind(a) == MS_WALLS_THIN;
    for (struct ms_pos pos = {0, 0}; pos.row < ms_maze_get_row_count(a); pos.row++)
        for (pos.col = 0; pos.col < ms_maze_get_col_count(a); pos.col++)
            if (has_thin_walls ? ms_maze_get_exits(a, pos) != ms_maze_get_exits(b, pos)
                               : ms_maze_is_open(a, pos) != ms_maze_is_open(b, pos))
                fail_msg("the mazes differ at %d,%d", pos.row, pos.col);
}

bool is_readable_format(const struct ms_format_info *format) {
    return strcmp(format->name, "svg") != 0 && strcmp(format->name, "distance") != 0;
}
