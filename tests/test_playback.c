/* Checks recordings against the results of their runs, and the length and size of GIF output. */
#include "playback/recording.h"
#include "support/support.h"
#include <gif_lib.h>

static struct ms_result record_run(const struct ms_maze *maze, const struct ms_solver *solver,
                                   struct ms_solve_options options) {
    struct ms_trial *trial;
    struct ms_result result;
    options.record = true;
    assert_ok(ms_trial_open(maze, &(struct ms_algo){solver}, &options, &trial, &error));
    assert_ok(ms_trial_run(trial, &result, &error));
    ms_trial_close(trial);
    return result;
}

static void assert_last_snapshot_matches(const struct ms_maze *maze,
                                         const struct ms_result *result) {
    struct ms_player player;
    assert_true(ms_player_open(&player, maze, result->recording));
    ms_player_seek(&player, result->recording->tick_count);
    const uint32_t *counters = player.snapshot.layers[MS_LAYER_COUNTERS];
    assert_int_equal(counters[MS_COUNTER_STEPS], result->counts.steps);
    assert_int_equal(counters[MS_COUNTER_ROBOT_CELL], ms_maze_get_cell_index(maze, result->end));
    assert_int_equal(
        counters[result->recording->solver->plan ? MS_COUNTER_EXPANDED : MS_COUNTER_VISITED],
        MS_MAX(result->counts.visited, 0));
    const uint32_t *attributes = player.snapshot.layers[MS_LAYER_ATTRIBUTES];
    int64_t route_cell_count = 0;
    for (size_t i = 0; i < (size_t)maze->rows * (size_t)maze->cols; i++)
        route_cell_count +=
            ms_unpack_field(attributes[i], MS_ATTRIBUTE_STATE) == MS_CELL_STATE_ON_ROUTE;
    if (result->moves) assert_int_equal(route_cell_count, result->counts.length + 1);
    ms_player_close(&player);
}

static void test_recording_matches_result(void **) {
    struct ms_random random = {5};
    for (int i = 0; i < 60; i++) {
        struct ms_maze *maze =
            make_random_maze(&random, 9, 12, i % 2 ? MS_WALLS_THIN : MS_WALLS_TILES, 0.75);
        randomize_endpoints(maze, &random, 1);
        for (size_t solver_index = 0; ms_solver_at(solver_index); solver_index++) {
            const struct ms_solver *solver = ms_solver_at(solver_index);
            const bool uses_costs = solver->costs == MS_COSTS_MINIMIZED;
            struct ms_result result =
                record_run(maze, solver,
                           (struct ms_solve_options){.diagonal = uses_costs && i % 4 == 0,
                                                     .turn_cost = uses_costs && i % 3 == 0});
            assert_last_snapshot_matches(maze, &result);
            ms_result_free(&result);
        }
        ms_maze_free(maze);
    }
}

static int read_gif_bytes(GifFileType *gif, GifByteType *bytes, int size) {
    return (int)fread(bytes, 1, (size_t)size, gif->UserData);
}

static void assert_gif_timing(struct text_buffer output, size_t min_frame_count) {
    FILE *file = fmemopen(output.text, output.size, "rb");
    GifFileType *gif = DGifOpen(file, read_gif_bytes, nullptr);
    assert_int_equal(DGifSlurp(gif), GIF_OK);
    int centiseconds = 0;
    for (int frame = 0; frame < gif->ImageCount; frame++) {
        GraphicsControlBlock control;
        assert_int_equal(DGifSavedExtensionToGCB(gif, frame, &control), GIF_OK);
        assert_true(control.DelayTime >
                    1); /* browsers replace a shorter delay with their default */
        centiseconds += control.DelayTime;
    }
    assert_in_range(gif->ImageCount, min_frame_count, 250);
    assert_in_range(centiseconds, 300, 1500);
    DGifCloseFile(gif, nullptr);
    fclose(file);
}

static void test_gif_duration_and_size_are_bounded(void **) {
    static const char *const solver_names[] = {"shortest", "backtrack", "bfs", "mouse"};
    const struct ms_format_info *format;
    assert_ok(ms_format_find(MS_PRINT_RESULTS, "gif", &format, &error));
    struct ms_maze *maze = generate_maze("prim", 31, 31, 1);
    for (size_t i = 0; i < MS_COUNT(solver_names); i++) {
        struct ms_algo algo;
        struct ms_printer *printer;
        struct text_buffer output = {};
        assert_ok(ms_algo_parse(solver_names[i], &algo, &error));
        struct ms_result result = record_run(maze, algo.solver, (struct ms_solve_options){});
        assert_ok(ms_printer_open(format, make_text_sink(&output), nullptr, &printer, &error));
        assert_ok(ms_print_results(printer, (struct ms_maze_id){"-", 1}, maze, &result, 1, &error));
        assert_ok(ms_printer_close(printer, &error));
        assert_in_range(output.size, 1000, 1000000);
        assert_gif_timing(output, MS_MIN(result.recording->tick_count, 200U));
        ms_result_free(&result);
        free(output.text);
    }
    ms_maze_free(maze);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_recording_matches_result),
                                       cmocka_unit_test(test_gif_duration_and_size_are_bounded)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
