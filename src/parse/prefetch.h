/* Double-buffered prefetching: a thread parses the next batch of small mazes while the caller
 * processes the current one. */
#pragma once

#include "util/error.h"
#include <mazesolve/maze.h>

typedef enum ms_status ms_maze_producer(void *context, struct ms_maze **maze,
                                        struct ms_error *error);

struct ms_prefetcher;

/* After this call only the prefetcher may call `produce`, which it does on any thread. Returns
 * nullptr if allocation fails. */
struct ms_prefetcher *ms_prefetcher_open(ms_maze_producer *produce, void *context);

/* Returns the results of `produce` in order. *maze is valid until the next call. */
enum ms_status ms_prefetcher_next(struct ms_prefetcher *prefetcher, struct ms_maze **maze,
                                  struct ms_error *error);

void ms_prefetcher_close(struct ms_prefetcher *prefetcher);
