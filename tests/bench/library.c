/* Benchmarks the C API against the library's reference search on the same maze. */
#include "bench.h"
#include <stdlib.h>
#include <string.h>

struct workload {
    const char *text, *name;
    size_t size;
    struct ms_maze *maze;
    struct ms_recipe recipe;
};

static void solve_maze(const struct workload *workload) {
    struct ms_result result;
    require_ok(ms_solve(workload->maze, workload->name, &result, &error));
    ms_result_free(&result);
}

static void read_text(const struct workload *workload) {
    struct ms_maze *maze;
    require_ok(ms_read(workload->text, workload->size, nullptr, &maze, &error));
    ms_maze_free(maze);
}

static void generate_maze(const struct workload *workload) {
    static uint64_t index;
    struct ms_maze *maze;
    require_ok(ms_generate(&workload->recipe, ++index, &maze, &error));
    ms_maze_free(maze);
}

static int discard_bytes(void *context, const void *data, size_t size) {
    (void)context, (void)data, (void)size;
    return 0;
}

static void print_text(const struct workload *workload) {
    struct ms_printer *printer;
    require_ok(ms_printer_open(ms_format_at(MS_PRINT_MAZES, 0),
                               (struct ms_sink){discard_bytes, nullptr}, nullptr, &printer,
                               &error));
    require_ok(ms_print_maze(printer, workload->maze, &error));
    require_ok(ms_printer_close(printer, &error));
}

/* Cycles through `count` `workloads`, so that the branch predictor cannot adapt to one small
 * maze. */
static struct measurement time_calls(void (*call)(const struct workload *),
                                     struct workload *workloads, size_t count, const char *name) {
    struct measurement best = {};
    for (int round = 0; round < 3; round++) {
        double start_time = get_time_ms();
        for (size_t i = 0; i < count; i++) {
            workloads[i].name = name;
            call(&workloads[i]);
        }
        double each = (get_time_ms() - start_time) / (double)count;
        if (round == 0 || each < best.ms) best.ms = each;
    }
    return best;
}

static void time_library(int side, size_t count) {
    size_t size;
    char *text = read_file(generate_maze_file("kruskal --size=%d --count=%zu", side, count), &size);
    struct workload *workloads = calloc(count, sizeof *workloads);
    const struct ms_class_info *kruskal;
    require_ok(ms_class_find("kruskal", &kruskal, &error));
    for (size_t i = 0, each = (size + 1) / count; i < count; i++) {
        workloads[i] =
            (struct workload){text + i * each, .size = each - 1, .recipe = ms_recipe_for(kruskal)};
        workloads[i].recipe.rows = workloads[i].recipe.cols = side;
        require_ok(
            ms_read(workloads[i].text, workloads[i].size, nullptr, &workloads[i].maze, &error));
    }

    const struct measurement bfs = time_calls(solve_maze, workloads, count, "bfs");
    print_heading(format_command("C interface, kruskal %dx%d", side, side).text, "bfs ms");
    print_row("ms_read", time_calls(read_text, workloads, count, nullptr), bfs, 0);
    print_row("ms_generate", time_calls(generate_maze, workloads, count, nullptr), bfs, 0);
    print_row("ms_print_maze", time_calls(print_text, workloads, count, nullptr), bfs, 0);
    for (size_t i = 0; ms_solver_at(i); i++) {
        const struct ms_solver *solver = ms_solver_at(i);
        if (side < SIDE || !(solver->may_not_finish || strcmp(solver->name, "flood") == 0))
            print_row(format_command("ms_solve, %s", solver->name).text,
                      time_calls(solve_maze, workloads, count, solver->name), bfs, 0);
    }
    for (size_t i = 0; i < count; i++)
        ms_maze_free(workloads[i].maze);
    free(workloads);
    free(text);
}

void bench_library(void) {
    time_library(31, 1000);
    time_library(SIDE, 1);
}
