#include "bench.h"
#include <unistd.h>

/* `large` (12653x12653) has 10 times the cells of `small` (4001x4001). A ratio of 1 means that it
 * takes 15 times as long. */
static void print_growth(const char *label, struct command small, struct command large) {
    struct measurement measurements[2];
    time_commands_interleaved((struct command[]){large, small}, 2, measurements);
    measurements[1].ms *= 15;
    print_row(label, measurements[0], measurements[1], 1);
}

static void print_solver_growth(const char *algo, const char *class, bool is_walled) {
    struct command commands[2];
    for (int large = 0; large < 2; large++) {
        const char *maze = generate_maze_file("%s --size=%d", class, large ? 3163 : 1001);
        commands[large] = format_command("mazesolve %s -f summary -a %s",
                                         is_walled ? add_dividing_wall(maze) : maze, algo);
    }
    print_growth(format_command("%s, %s%s", algo, class, is_walled ? ", no route" : "").text,
                 commands[0], commands[1]);
}

void bench_scale(void) {
    print_heading("ten times the cells", "15x small");
    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        const char *large = generate_kind_file(kind, "12653", 1);
        print_growth(get_kind_name(kind),
                     format_command("mazesolve %s -f moves", generate_kind_file(kind, "4001", 1)),
                     format_command("mazesolve %s -f moves", large));
        if (kind == 1) {
            print_growth("kruskal, stack",
                         format_command("mazesolve %s -f summary -a stack",
                                        generate_kind_file(kind, "4001", 1)),
                         format_command("mazesolve %s -f summary -a stack", large));
            print_growth("kruskal, drawing",
                         format_command("mazesolve %s", generate_kind_file(kind, "4001", 1)),
                         format_command("mazesolve %s", large));
        }
        unlink(large);
    }
    print_solver_growth("flood", "hill", false);
    print_solver_growth("astar", "blank --start=1,1", true);
    for (size_t i = 0; i < 3; i++) {
        const char *name = (const char *[]){"dfs", "eller", "prim"}[i];
        print_growth(format_command("generate %s", name).text,
                     format_command("mazesolve generate %s --size=4001", name),
                     format_command("mazesolve generate %s --size=12653", name));
    }

    print_heading("from a pipe, 4001x4001", "baseline ms");
    double max_megabytes = 0;
    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        const char *maze = generate_kind_file(kind, "4001", 1);
        struct measurement measurements[2];
        time_commands_interleaved((struct command[]){format_command("mazesolve -f moves <%s", maze),
                                                     format_command("baseline %s", maze)},
                                  2, measurements);
        print_row(get_kind_name(kind), measurements[0], measurements[1], 0);
        if (measurements[0].megabytes > max_megabytes) max_megabytes = measurements[0].megabytes;
    }
    print_ratio("cells per byte of memory, at worst", (double)SIDE * SIDE / 1e6 / max_megabytes, 1);
}
