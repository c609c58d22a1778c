#include "bench.h"

static void time_solver(const char *algo, size_t kind, const char *format, double target) {
    const char *maze = generate_kind_file(kind, "4001", 1);
    compare_with_baseline(
        format_command("%s, %s", algo, get_kind_name(kind)).text,
        format_command("mazesolve %s --algo=%s --runs=1 --format=%s", maze, algo, format), maze,
        target);
}

void bench_solvers(void) {
    enum { DFS, KRUSKAL, BRAID, BLANK, SCATTER };
    static const struct {
        const char *name;
        double targets[BLANK + 1];
    } depth_first[] = {{"backtrack", {1.7, 2.5, 2.5, 0.9}},
                       {"junction", {3, 2.8, 4.5, 0.9}},
                       {"stack", {3, 2.8, 4.5, 1.8}},
                       {"replay", {3, 2.8, 4.5}}};
    print_heading("depth-first, 4001x4001", "baseline ms");
    for (size_t i = 0; i < COUNT(depth_first); i++)
        for (size_t kind = DFS; kind <= BLANK; kind++)
            time_solver(depth_first[i].name, kind, "summary", depth_first[i].targets[kind]);

    print_heading("any route, drawn", "baseline ms");
    time_solver("stack:toward", BRAID, "drawing", 20);
    time_solver("stack:toward", SCATTER, "drawing", 30);
    /* In the first scatter maze, the visited cells separate the robot from the goal, so it
     * traverses half the maze. Measure a second one too. */
    const char *scatter = generate_kind_file(SCATTER, "4001", 2);
    compare_with_baseline(
        "stack:toward, the next scatter",
        format_command("mazesolve %s --algo=stack:toward --format=drawing", scatter), scatter, 30);

    static const char *const others[] = {"bfs", "astar", "deadend", "tremaux", "wall"};
    print_heading("other solvers", "baseline ms");
    for (size_t i = 0; i < COUNT(others); i++)
        time_solver(others[i], KRUSKAL, "summary", 0);
    const char *unit = generate_kind_file(DFS, "4001", 1);
    compare_with_baseline(
        "mouse, ten million steps",
        format_command("mazesolve %s -a mouse -f summary --max-steps=10000000", unit), unit, 0);
    for (size_t kind = DFS; kind <= BRAID; kind++)
        compare_with_baseline(
            format_command("flood, %s 1001x1001", get_kind_name(kind)).text,
            format_command("mazesolve %s -a flood -f summary", generate_kind_file(kind, "1001", 1)),
            unit, 0);
}
