#include "bench.h"

static void compare_with_peer(const char *label, struct command ours, const char *peer,
                              const char *maze, double target) {
    struct measurement measurements[2];
    time_commands_interleaved((struct command[]){ours, format_command("peers %s %s", peer, maze)},
                              2, measurements);
    print_row(label, measurements[0], measurements[1], target);
}

void bench_small(void) {
    const char *tiny = generate_maze_file("prim --size=11"),
               *stream = generate_maze_file("prim --count=10000"),
               *loopy = generate_maze_file("loopy --count=10000");
    print_heading("small mazes", "baseline ms");
    compare_with_baseline("11x11", format_command("mazesolve %s -f moves", tiny), tiny, 0.2);
    const char *as_many_cells = generate_maze_file("kruskal --size=3101");
    compare_with_baseline(
        "10,000 kruskal 31x31, as many cells",
        format_command("mazesolve %s -f csv", generate_maze_file("kruskal --count=10000")),
        as_many_cells, 5);

    struct measurement measurements[2];
    run_to_file(format_command("mazesolve %s -f moves", stream), "answers.txt");
    time_commands_interleaved(
        (struct command[]){format_command("mazesolve check %s answers.txt -f csv", stream),
                           format_command("mazesolve %s -f csv", stream)},
        2, measurements);
    print_heading("checking answers", "solving ms");
    print_row("10,000 prim 31x31, as moves", measurements[0], measurements[1], 1.0 / 3);

    print_heading("against other libraries", "their ms");
    compare_with_peer("10,000 prim 31x31 to CSV, libtcod",
                      format_command("mazesolve %s -f csv", stream), "tcod", stream, 6);
    compare_with_peer("the same from a pipe", format_command("mazesolve -f csv <%s", stream),
                      "tcod", stream, 0);
    compare_with_peer("10,000 loopy 31x31 to CSV, libtcod",
                      format_command("mazesolve %s -f csv", loopy), "tcod", loopy, 0);
    compare_with_peer("10,000 prim 31x31 to CSV, igraph",
                      format_command("mazesolve %s -f csv", stream), "igraph", stream, 0);
    for (size_t i = 0; i < 4; i++) {
        const char *maze = generate_kind_file(i / 2 + 1, "4001", 1);
        compare_with_peer(format_command("%s 4001x4001, %s", get_kind_name(i / 2 + 1),
                                         i % 2 ? "igraph" : "libtcod")
                              .text,
                          format_command("mazesolve %s -f moves", maze), i % 2 ? "igraph" : "tcod",
                          maze, 2);
    }
}
