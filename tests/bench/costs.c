#include "bench.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Random weights from 1 to 9 inside a border: packed digits, or CSV with two decimals. */
static const char *write_terrain(const char *path, int side, bool has_decimals) {
    FILE *file = fopen(path, "w");
    if (!file) exit_with_error("cannot write %s", path);
    unsigned short seed[3] = {1, 2, 3};
    for (int row = 0; row < side; row++) {
        for (int col = 0; col < side; col++) {
            const long drawn = row % (side - 1) && col % (side - 1) ? 100 + nrand48(seed) % 900 : 0;
            fputc('0' + (int)(drawn / 100), file);
            if (has_decimals) fprintf(file, ".%02ld%s", drawn % 100, col + 1 < side ? "," : "");
        }
        fputc('\n', file);
    }
    if (fclose(file) != 0) exit_with_error("cannot write %s", path);
    return path;
}

static void check_cost(struct command other, const char *maze) {
    size_t size;
    run_to_file(other, "theirs");
    run_to_file(format_command("mazesolve %s --weights -f summary", maze), "ours");
    char *peer_output = read_file("theirs", &size), *ours = read_file("ours", &size);
    const char *cost = strstr(ours, "cost ");
    if (!cost || strtol(cost + 5, nullptr, 10) != strtol(peer_output, nullptr, 10))
        exit_with_error("%s finds another cost", other.text);
    free(peer_output);
    free(ours);
}

static struct measurement compare_weighted(const char *label, const char *maze, const char *options,
                                           struct command other, double target) {
    struct measurement measurements[2];
    time_commands_interleaved(
        (struct command[]){format_command("mazesolve %s --weights %s", maze, options), other}, 2,
        measurements);
    print_row(label, measurements[0], measurements[1], target);
    return measurements[0];
}

void bench_costs(void) {
    const char *digits = write_terrain("digits", SIDE, false),
               *decimals = write_terrain("decimals", SIDE, true),
               *small = write_terrain("small", 1001, false);
    const struct command baseline = format_command("dijkstra %s", digits);
    check_cost(baseline, digits);
    print_heading("cheapest route, 4001x4001", "Dijkstra ms");
    const struct measurement ours =
        compare_weighted("weights 1 to 9", digits, "-f moves", baseline, 6);
    print_ratio("3 bytes a cell, over its memory", 3.0 * SIDE * SIDE / 1e6 / ours.megabytes, 1);
    compare_weighted("decimal weights, in CSV", decimals, "-f moves", baseline, 2);
    print_heading("cheapest route, 1001x1001", "their ms");
    static const char *const mixtures[] = {"--algo=astar", "--turn-cost=2", "--diagonal"};
    for (size_t i = 0; i < COUNT(mixtures); i++)
        compare_weighted(format_command("%s, plain Dijkstra without", mixtures[i]).text, small,
                         format_command("-f moves %s", mixtures[i]).text,
                         format_command("dijkstra %s", small), 0);
    for (int i = 0; i < 2; i++) {
        const struct command peer = format_command("peers %s %s", i ? "igraph" : "tcod", small);
        check_cost(peer, small);
        compare_weighted(i ? "weights 1 to 9, igraph" : "weights 1 to 9, libtcod", small,
                         "-f moves", peer, 2);
    }
}
