/* Runs the solvers on a maze, and prints or animates each run. */
#pragma once

#include "files/writer.h"
#include "solving/solvers.h"
#include "terminal/animation.h"

struct runner {
    algo_list algos;
    struct ms_solve_options options;
    struct writer writer;
    struct animation animation; /* its speed is 0 if animation is disabled */
    uint64_t index_offset;      /* added to each maze's index */

    /* Not yet printed: an image shows all of a maze's results at once. The caller frees `items`. */
    LIST_OF(struct ms_result) pending_results;
    uint64_t match_count; /* results whose length equals the published length */
};

/* False once the output has failed, or the user has quit the animation. */
bool can_continue(const struct runner *runner);

/* Runs each solver on `maze`. If `query` is set, `trials` holds an open trial for each solver,
 * which is reused with the query's endpoints. */
enum exit_code solve_maze(struct runner *runner, struct ms_maze_id id, const struct ms_maze *maze,
                          const struct ms_query *query, struct ms_trial **trials);
