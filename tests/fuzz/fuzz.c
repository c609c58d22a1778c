/* The libFuzzer entry point, run by scripts/fuzz. The environment variable READER names a dialect
 * or another target in LLVMFuzzerTestOneInput(). */
#include "../support/support.h"
#include "print/render/png_encoder.h"
#include "print/render/raster.h"
#include "solve/external/commands.h"
#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

/* These limits bound the run time of each iteration. */
constexpr int MAX_MAZES = 3;
constexpr int64_t MAX_CELLS = 5000;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void abort_unless(bool condition) {
    if (!condition) abort();
}

/* Aborts if the printed `result` contains a control character other than a newline or a tab. */
static void check_printable_output(const struct ms_maze *maze, const struct ms_result *result) {
    struct text_buffer text = {};
    struct ms_printer *printer;
    assert_ok(ms_printer_open(ms_format_at(MS_PRINT_RESULTS, 0), make_text_sink(&text), nullptr,
                              &printer, &error));
    assert_ok(ms_print_results(printer, (struct ms_maze_id){"-", 1}, maze, result, 1, &error));
    assert_ok(ms_printer_close(printer, &error));
    for (const unsigned char *c = (unsigned char *)text.text; *c; c++) {
        const bool is_c0_control = *c < ' ' && *c != '\n' && *c != '\t';
        const bool is_c1_control = *c == 0xC2 && c[1] < 0xA0;
        abort_unless(!is_c0_control && !is_c1_control && *c != 0x7F);
    }
    free(text.text);
}

static void check_weighted_maze(const struct ms_maze *maze) {
    struct ms_result results[2];
    assert_ok(ms_solve(maze, "shortest", &results[0], &error));
    assert_ok(ms_solve(maze, "astar", &results[1], &error));
    abort_unless(results[0].verdict == results[1].verdict &&
                 !(fabs(results[0].cost - results[1].cost) > 1e-9 * results[0].cost));
    check_printable_output(maze, &results[0]);
    ms_result_free(&results[0]);
    ms_result_free(&results[1]);
}

static void check_unweighted_maze(const struct ms_maze *maze) {
    struct ms_result result;
    struct text_buffer text = {};
    struct ms_maze *reparsed;
    assert_ok(ms_solve(maze, "shortest", &result, &error));
    abort_unless(result.counts.length == solve_for_counts(maze, "bfs").length);
    check_printable_output(maze, &result);
    ms_result_free(&result);
    if (write_maze(maze, "text", &text) == MS_OK) {
        assert_ok(ms_read(text.text, text.size, nullptr, &reparsed, &error));
        const int64_t length =
            result.counts.length * (result.verdict == MS_SOLVED ? 1 + maze->has_thin_walls : 1);
        if (solve_for_counts(reparsed, "shortest").length != length)
            fail_msg("the text parses as a different maze:\n%s", text.text);
        ms_maze_free(reparsed);
    }
    free(text.text);
}

/* Derives the options from `size`, so that any real file is a valid seed. */
static void fuzz_reader(const char *dialect, const void *data, size_t size) {
    const struct ms_read_options options = {.dialect = size % 2 ? dialect : nullptr,
                                            .split = size % 7 > 2 ? MS_SPLIT_AUTO : size % 7,
                                            .endpoints_optional = size % 5 == 0,
                                            .discard_drawing = size % 11 == 0,
                                            .weights = size % 6 == 1};
    struct ms_reader *reader;
    assert_ok(ms_reader_open_memory(data, size, &options, &reader, &error));
    for (int i = 0; i < MAX_MAZES; i++) {
        struct ms_maze *maze;
        if (ms_reader_next(reader, &maze, &error) != MS_OK) continue;
        if ((int64_t)maze->rows * maze->cols <= MAX_CELLS)
            (options.weights ? check_weighted_maze : check_unweighted_maze)(maze);
        ms_maze_free(maze);
    }
    ms_reader_close(reader);
}

/* Encodes `data` as a PNG, since a mutated PNG would fail its checksums. `data` has a width, a
 * scale, and then one palette index for each cell. */
static void fuzz_pixels(const uint8_t *data, size_t size) {
    static const struct ms_rgb colors[8] = {{255, 255, 255}, {0, 0, 0},      {0, 160, 0},
                                            {220, 0, 0},     {0, 114, 178},  {213, 94, 0},
                                            {128, 128, 128}, {240, 240, 200}};
    const size_t cols = size > 2 ? 1U + data[0] % 64 : SIZE_MAX, rows = (size - 2) / cols;
    if (size <= 2 || !rows) return;
    const size_t scale = 1U + data[1] % 4;
    struct ms_image *image;
    struct text_buffer png = {};
    struct ms_output out;
    assert_ok(
        ms_image_create((int64_t)(rows * scale), (int64_t)(cols * scale), true, &image, &error));
    memcpy(image->palette, colors, sizeof colors);
    image->palette_size = MS_COUNT(colors);
    for (size_t i = 0; i < rows * cols * scale * scale; i++)
        image->pixels[i] =
            data[2 + i / (cols * scale * scale) * cols + i % (cols * scale) / scale] % 8;
    assert_ok(ms_output_open(&out, make_text_sink(&png), &error));
    assert_ok(ms_encode_png(image, &out, &error));
    assert_ok(ms_output_close(&out, &error));
    fuzz_reader("png", png.text, png.size);
    free(png.text);
    ms_free(image);
}

/* Validates `data` as an answer to `maze`. If it is accepted, revalidating its moves must give the
 * same status and length. */
static void fuzz_answer(const struct ms_maze *maze, const void *data, size_t size) {
    const struct ms_solve_options options = {.diagonal = !maze->has_thin_walls && size % 3 == 0,
                                             .cuts_corners = size % 9 == 0};
    const struct ms_answer_options answer_options = {.expects_length = size % 7 == 0,
                                                     .keep_moves = true};
    struct ms_route_validation validation, repeated;
    assert_ok(ms_validate_answer(maze, &options, &answer_options, data, size, &validation, &error));
    abort_unless((validation.status == MS_ANSWER_UNPARSABLE) == (validation.line > 0));
    if (validation.status <= MS_ANSWER_VALID && validation.moves) {
        assert_ok(ms_validate_answer(maze, &options, nullptr, validation.moves,
                                     strlen(validation.moves), &repeated, &error));
        abort_unless(repeated.status == validation.status && repeated.length == validation.length);
    }
    ms_route_validation_free(&validation);
}

static void fuzz_scenario(const struct ms_maze *maze, int fd) {
    struct ms_scenario *scenario;
    struct ms_query query;
    assert_ok(ms_scenario_open(fd, maze, &scenario, &error));
    for (enum ms_status status; (status = ms_scenario_next(scenario, &query, &error)) != MS_END;)
        abort_unless(status != MS_OK ||
                     (ms_maze_contains(maze, query.start) && ms_maze_contains(maze, query.goal)));
    ms_scenario_close(scenario);
}

static void fuzz_study_merge(int fd) {
    struct ms_study *study;
    struct ms_summary summary;
    assert_ok(ms_study_open(&(struct ms_study_options){}, &study, &error));
    if (ms_study_merge(study, "-", fd, &error) == MS_OK &&
        ms_study_check_parts(study, 0, 0, &error) == MS_OK &&
        ms_study_finish(study, &summary, &error) == MS_OK) {
        for (size_t i = 0; ms_format_at(MS_PRINT_STUDIES, i); i++) {
            struct text_buffer text = {};
            struct ms_printer *printer;
            assert_ok(ms_printer_open(ms_format_at(MS_PRINT_STUDIES, i), make_text_sink(&text),
                                      nullptr, &printer, &error));
            assert_ok(ms_print_summary(printer, &summary, &error));
            assert_ok(ms_printer_close(printer, &error));
            free(text.text);
        }
    }
    ms_study_close(study);
}

static void fuzz_commands(const struct ms_maze *maze, const uint8_t *data, size_t size) {
    struct ms_mouse mouse;
    char *lines = strndup((const char *)data, size), reply[MS_REPLY_SIZE];
    abort_unless(ms_mouse_init(&mouse, maze, MS_UP, 0));
    /* Without a robot the mouse cannot leave the start, so it is placed on an adjacent cell. */
    mouse.position.y += maze->has_thin_walls ? 2 : -2;
    for (char *rest = lines, *line; (line = strsep(&rest, "\n"));) {
        ms_execute_command(&mouse, line, reply);
        abort_unless(ms_maze_is_open(maze, ms_mouse_get_cell(&mouse)));
    }
    ms_bitmap_free(&mouse.visited);
    free(lines);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *reader = getenv("READER");
    struct ms_maze *maze =
        generate_maze(size % 2 ? "blank" : "micromouse", size % 2 ? 7 : 13, size % 2 ? 7 : 13, 1);
    const int fd = memfd_create("input", 0);
    abort_unless(reader && pwrite(fd, data, size, 0) == (ssize_t)size);
    if (strcmp(reader, "pixels") == 0)
        fuzz_pixels(data, size);
    else if (strcmp(reader, "route") == 0)
        fuzz_answer(maze, data, size);
    else if (strcmp(reader, "scenario") == 0)
        fuzz_scenario(maze, fd);
    else if (strcmp(reader, "rows") == 0)
        fuzz_study_merge(fd);
    else if (strcmp(reader, "commands") == 0)
        fuzz_commands(maze, data, size);
    else
        fuzz_reader(reader, data, size);
    close(fd);
    ms_maze_free(maze);
    return 0;
}
