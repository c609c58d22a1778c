#include "bench.h"
#include <math.h>
#include <string.h>

static double get_target(const char *name) {
    static const struct {
        const char *name;
        double target;
    } targets[] = {{"dfs", 1.7},     {"eller", 1.7},  {"sidewinder", 6}, {"prim", 0.8},
                   {"kruskal", 0.4}, {"wilson", 0.4}, {"hunt", 0.4}};
    for (size_t i = 0; i < COUNT(targets); i++)
        if (strcmp(name, targets[i].name) == 0) return targets[i].target;
    return 0;
}

/* The geometric mean over the ten kinds. */
static double measure_mean_baseline_ms(void) {
    double log_sum = 0;
    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        struct measurement measurement;
        time_commands_interleaved(
            (struct command[]){format_command("baseline %s", generate_kind_file(kind, "4001", 1))},
            1, &measurement);
        log_sum += log(measurement.ms);
    }
    return exp(log_sum / KIND_COUNT);
}

void bench_generate(void) {
    const char *unit = generate_kind_file(0, "4001", 1);
    print_heading("generate, 4001x4001", "baseline ms");
    for (size_t i = 0; ms_class_at(i); i++) {
        const char *name = ms_class_at(i)->name;
        compare_with_baseline(name, format_command("mazesolve generate %s --size=%d", name, SIDE),
                              unit, get_target(name));
    }

    const char *study =
        "mazesolve compare --class=prim --count=100000 --algo=backtrack,junction,stack,replay";
    struct measurement measurements[3];
    time_commands_interleaved((struct command[]){format_command("%s --jobs=2", study),
                                                 format_command("%s --jobs=1", study)},
                              2, measurements);
    print_heading("compare, 100,000 mazes, 4 solvers", "other ms");
    measurements[2].ms = 5 * measure_mean_baseline_ms();
    print_row("two jobs, against 5 baseline runs", measurements[0], measurements[2], 1.2);
    print_row("two jobs, against one", measurements[0], measurements[1], 1.8);
}
