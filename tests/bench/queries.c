/* Benchmarks the MovingAI scenarios in MAZESOLVE_CORPUS against a 4-connected breadth-first search.
 * The targets come from the same ratio for warthog 0.5's online jump point search. */
#include "bench.h"
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

constexpr int MAX_QUERIES = 200;
constexpr int ROUNDS = 7;

struct query_set {
    struct ms_maze *maze;
    struct ms_query queries[MAX_QUERIES];
    size_t count;
};

/* The search of plain_bfs.c, with its visited flags cleared for each query. */
static double time_plain_search(const struct query_set *query_set) {
    const int32_t rows = ms_maze_get_row_count(query_set->maze),
                  stride = ms_maze_get_col_count(query_set->maze) + 1;
    const size_t size = (size_t)(rows + 2) * (size_t)stride;
    const int32_t step[4] = {-stride, stride, -1, 1};
    char *text = malloc(size);
    uint8_t *entered_by = malloc(size);
    int32_t *queue = malloc(size * sizeof *queue);
    if (!text || !entered_by || !queue) exit_with_error("out of memory");
    for (int32_t i = 0; i < (int32_t)size; i++)
        text[i] = ms_maze_is_open(query_set->maze, (struct ms_pos){i / stride - 1, i % stride})
                      ? ' '
                      : '#';
    const double start_time = get_time_ms();
    for (const struct ms_query *query = query_set->queries;
         query < query_set->queries + query_set->count; query++) {
        const int32_t goal = (query->goal.row + 1) * stride + query->goal.col;
        memset(entered_by, 0, size);
        entered_by[ *queue = (query->start.row + 1) * stride + query->start.col] = 1;
        for (size_t head = 0, tail = 1; head < tail && !entered_by[goal];) {
            const int32_t at = queue[head++];
            for (int direction = 0; direction < 4; direction++) {
                const int32_t next = at + step[direction];
                if (text[next] != '#' && !entered_by[next])
                    entered_by[queue[tail++] = next] = (uint8_t)(direction + 1);
            }
        }
        if (!entered_by[goal]) exit_with_error("a query has no route");
    }
    const double ms = get_time_ms() - start_time;
    free(text);
    free(entered_by);
    free(queue);
    return ms;
}

/* The measured time includes preprocessing the map. */
static double time_library_search(const struct query_set *query_set, bool diagonal) {
    struct ms_trial *trial;
    struct ms_result result;
    const double start_time = get_time_ms();
    require_ok(ms_trial_open(query_set->maze, &(struct ms_algo){ms_solver_at(0)},
                             &(struct ms_solve_options){.diagonal = diagonal}, &trial, &error));
    for (const struct ms_query *query = query_set->queries;
         query < query_set->queries + query_set->count; query++) {
        require_ok(ms_trial_aim(trial, query->start, query->goal, query->number, &error));
        require_ok(ms_trial_run(trial, &result, &error));
        if (diagonal && !ms_query_matches(query, &result))
            exit_with_error("a length is not the published one");
        ms_result_free(&result);
    }
    ms_trial_close(trial);
    return get_time_ms() - start_time;
}

static void time_map(const char *corpus, const char *name, double target) {
    struct query_set query_set = {};
    struct ms_scenario *scenario;
    size_t size;
    char *text = read_file(format_command("%s/movingai/%s.map", corpus, name).text, &size);
    const int fd = open(format_command("%s/movingai/%s.map.scen", corpus, name).text, O_RDONLY);
    require_ok(ms_read(text, size, &(struct ms_read_options){.endpoints_optional = true},
                       &query_set.maze, &error));
    require_ok(ms_scenario_open(fd, query_set.maze, &scenario, &error));
    while (query_set.count < MAX_QUERIES &&
           ms_scenario_next(scenario, &query_set.queries[query_set.count], &error) == MS_OK)
        query_set.count++;
    struct measurement best[3] = {{0}};
    for (int round = 0; round < 3 * ROUNDS; round++) {
        const double ms = (round % 3 == 2 ? time_plain_search(&query_set)
                                          : time_library_search(&query_set, round % 3)) /
                          (double)query_set.count;
        if (round < 3 || ms < best[round % 3].ms) best[round % 3].ms = ms;
    }
    print_row(format_command("%s, diagonal", name).text, best[1], best[2], target);
    print_row(format_command("%s, straight", name).text, best[0], best[2], 0);
    ms_scenario_close(scenario);
    ms_maze_free(query_set.maze);
    close(fd);
    free(text);
}

void bench_queries(void) {
    const char *corpus = getenv("MAZESOLVE_CORPUS");
    if (!corpus) {
        puts(
            "\nThe queries are left out: MAZESOLVE_CORPUS does not name a directory with movingai/ in it.");
        return;
    }
    print_heading("one scenario query", "plain ms");
    time_map(corpus, "maze512-1-0", 1.34);
    time_map(corpus, "16room_000", 7.7);
    time_map(corpus, "brc202d", 2.5);
    time_map(corpus, "random512-25-0", 0);
}
