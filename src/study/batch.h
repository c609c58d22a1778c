/* Queues a study's mazes, and solves them in batches on several threads. The collector gets the
 * rows in maze order, whatever the number of threads. */
#pragma once

#include "study/collector.h"

struct ms_batch_task {
    struct ms_maze_id maze_id;
    struct ms_maze *maze; /* nullptr if it is to be generated from the recipe */
    size_t row_count;     /* set when the task has been solved */
};

/* Set `collector`, and zero-initialize the rest. */
struct ms_batch {
    struct ms_collector *collector;
    bool has_program; /* some solver is an external program */
    MS_ARRAY(struct ms_batch_task) tasks;
    uint64_t cell_count; /* in the queued mazes */
};

/* Queues `task`, and flushes the batch if it is full. Takes ownership of the task's maze, even on
 * failure. `recipe` is nullptr if the task has a maze, and must be the same for a whole batch. */
enum ms_status ms_batch_add_task(struct ms_batch *batch, struct ms_batch_task task,
                                 const struct ms_recipe *recipe, struct ms_error *error);

/* Solves the queued mazes, and passes their rows to the collector. */
enum ms_status ms_batch_flush(struct ms_batch *batch, const struct ms_recipe *recipe,
                              struct ms_error *error);

void ms_batch_free(struct ms_batch *batch);
