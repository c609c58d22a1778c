#include "solve/search/dijkstra/dijkstra.h"

bool ms_dijkstra_init(struct ms_dijkstra *search, size_t state_count,
                      struct ms_cost_range step_range) {
    *search =
        (struct ms_dijkstra){.parent_codes = ms_alloc(state_count / 2 + 1), .goal = MS_NO_STATE};
    return ms_bucket_queue_init(&search->queue, step_range) && search->parent_codes;
}

void ms_dijkstra_free(struct ms_dijkstra *search) {
    ms_bucket_queue_free(&search->queue);
    ms_free(search->parent_codes);
}
