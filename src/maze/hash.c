#include "maze/hash.h"
#include "maze/maze.h"
#include "util/random.h"

/* Mixes `word` into `hash` with the SplitMix64 finalizer. */
static uint64_t combine_hash(uint64_t hash, uint64_t word) {
    return ms_random_next(&(struct ms_random){hash ^ word});
}

uint64_t ms_compute_maze_hash(const struct ms_maze *maze) {
    uint64_t hash = combine_hash(0, ms_maze_get_bit_index(maze, maze->start));
    hash = combine_hash(hash, ms_maze_get_bit_index(maze, maze->goals[0]));
    for (size_t i = 0; i < ms_bitmap_get_word_count(&maze->open); i++)
        hash = combine_hash(hash, maze->open.words[i]);
    return MS_MAX(hash, 1U);
}
