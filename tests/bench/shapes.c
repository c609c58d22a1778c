#include "bench.h"

static const struct {
    const char *label, *options;
    bool baseline_stops_early;
} shapes[] = {
    {"prim", "prim --size=4001"},
    {"wilson", "wilson --size=4001"},
    {"division", "division --size=4001"},
    {"loopy, goal in the center", "loopy --size=4001"},
    {"arena", "arena --size=4001", true},
    {"hill", "hill --size=4001"},
    {"dfs, a few loops", "dfs --size=4001 --loops=0.0001"},
    {"kruskal, 2% loops", "kruskal --size=4001 --loops=0.02"},
    {"serpentine, a few loops", "serpentine --size=4001 --loops=0.00001"},
    {"scatter, 38% wall", "scatter --size=4001 --density=0.38 --start=center --goal=9,9 --seed=2"},
    {"dfs, even sides", "dfs --size=4000"},
    {"braid, even sides", "braid --size=4000"},
    {"dfs, 101x160001", "dfs --size=101x160001"},
    {"braid, 160001x101", "braid --size=160001x101"},
    {"serpentine, 1600001x11", "serpentine --size=1600001x11"},
    {"dfs, random ends", "dfs --size=4001 --start=random --goal=random --seed=5"},
    {"braid, random ends", "braid --size=4001 --start=random --goal=random --seed=5"},
    {"caves, against the grain", "caves --size=4001 --start=-2,1 --goal=1,-2 --seed=5"},
    {"rooms, across", "rooms --size=4001 --start=2000,1 --goal=2000,-2 --seed=5"},
    {"braid, ends close together", "braid --size=4001 --start=center --goal=2011,2011", true},
};

void bench_shapes(void) {
    print_heading("shortest route, 16 million cells", "baseline ms");
    for (size_t kind = 0; kind < 3; kind++)
        compare_shortest_with_baseline(format_command("%s, another seed", get_kind_name(kind)).text,
                                       generate_kind_file(kind, "4001", 77), 14);
    for (size_t i = 0; i < COUNT(shapes); i++)
        compare_shortest_with_baseline(shapes[i].label, generate_maze_file("%s", shapes[i].options),
                                       shapes[i].baseline_stops_early ? 0 : 7);
    compare_shortest_with_baseline("braid, goal sealed in",
                                   enclose_goal(generate_kind_file(2, "4001", 1)), 7);
    compare_shortest_with_baseline("blank, goal behind a long detour",
                                   add_detour(generate_maze_file("blank --size=4001 --start=1,-2")),
                                   7);
}
