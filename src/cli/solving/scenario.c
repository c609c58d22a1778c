#include "solving/scenario.h"

#include "files/inputs.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* How the results compare with the published lengths. */
struct match_stats {
    uint64_t query_count, match_count;
    uint64_t first_mismatch_line; /* 0 if there is none */
};

static void print_match_stats(struct match_stats stats) {
    char mismatch[64] = "";
    if (stats.first_mismatch_line)
        snprintf(mismatch, sizeof mismatch, "; the first that does not is on line %" PRIu64,
                 stats.first_mismatch_line);
    print_message("%" PRIu64 " of %" PRIu64 " queries match the published lengths%s",
                  stats.match_count, stats.query_count, mismatch);
}

static enum exit_code solve_queries(struct runner *runner, const char *map_name,
                                    const struct ms_maze *map, const char *scenario_path,
                                    struct ms_scenario *scenario, struct ms_trial **trials) {
    enum exit_code code = EXIT_OK;
    struct match_stats stats = {};
    struct ms_query query;
    struct ms_error error;
    for (enum ms_status status;
         can_continue(runner) && (status = ms_scenario_next(scenario, &query, &error)) != MS_END;) {
        if (status != MS_OK) {
            flush_writer(&runner->writer);
            print_library_error(scenario_path, &error);
            /* The scenario resumes after MS_BAD_INPUT only. */
            code = combine_exit_codes(code, status == MS_BAD_INPUT ? EXIT_SKIPPED : EXIT_ERROR);
            continue;
        }
        if (stats.query_count++ && !begin_maze(&runner->writer)) return EXIT_ERROR;
        runner->match_count = 0;
        code =
            combine_exit_codes(code, solve_maze(runner, (struct ms_maze_id){map_name, query.number},
                                                map, &query, trials));
        if (runner->match_count == runner->algos.count)
            stats.match_count++;
        else if (!stats.first_mismatch_line)
            stats.first_mismatch_line = query.line;
    }
    /* The published lengths are for diagonal moves. */
    if (!runner->options.diagonal || !stats.query_count) return code;
    flush_writer(&runner->writer);
    print_match_stats(stats);
    return code;
}

enum exit_code solve_scenario(struct runner *runner, const char *map_name,
                              const struct ms_maze *map, const char *scenario_path) {
    const int fd = open_input(scenario_path);
    if (fd < 0) return EXIT_ERROR;
    struct ms_trial **trials = calloc(runner->algos.count, sizeof(struct ms_trial *));
    struct ms_scenario *scenario = nullptr;
    struct ms_error error = {MS_NO_MEMORY, .text = "out of memory"};
    enum ms_status status = trials ? ms_scenario_open(fd, map, &scenario, &error) : MS_NO_MEMORY;
    for (size_t i = 0; i < runner->algos.count && status == MS_OK; i++)
        status = ms_trial_open(map, &runner->algos.items[i], &runner->options, &trials[i], &error);
    const enum exit_code code =
        status == MS_OK ? solve_queries(runner, map_name, map, scenario_path, scenario, trials)
                        : print_library_error(map_name, &error);
    for (size_t i = 0; trials && i < runner->algos.count; i++)
        ms_trial_close(trials[i]);
    free(trials);
    ms_scenario_close(scenario);
    close_input(fd);
    return code;
}
