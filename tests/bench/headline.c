#include "bench.h"
#include <math.h>

void bench_headline(void) {
    double log_sum = 0;
    print_heading("shortest route, 4001x4001", "baseline ms");
    for (size_t kind = 0; kind < KIND_COUNT; kind++)
        log_sum += log(compare_shortest_with_baseline(get_kind_name(kind),
                                                      generate_kind_file(kind, "4001", 1), 14));
    print_ratio("geometric mean", exp(log_sum / KIND_COUNT), 30);
}
