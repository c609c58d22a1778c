/* Maze statistics: cells by their number of exits, connected components, cycles, and the length of
 * a shortest route. */
#include "bitmap/flood_fill.h"
#include "maze/maze.h"
#include "solve/trial.h"
#include <mazesolve/judge.h>

/* Counts the open cells, junctions and dead ends into `stats`, 64 bitmap cells at a time. Returns
 * the number of passages. */
static int64_t count_cells(const struct ms_maze *maze, struct ms_maze_stats *stats) {
    const struct ms_bitmap *open = &maze->open;
    const uint64_t cell_columns = maze->has_thin_walls ? 0xAAAAAAAAAAAAAAAAU : ~(uint64_t)0;
    int64_t passages = 0;
    for (int32_t row = (int32_t)maze->has_thin_walls; row < open->rows;
         row += (int32_t)ms_maze_get_cell_stride(maze)) {
        for (const uint64_t *word = ms_bitmap_get_row(open, row), *end = word + open->stride;
             word < end; word++) {
            const uint64_t cells = *word & cell_columns, north = *(word - open->stride),
                           south = word[open->stride];
            const uint64_t west = *word << 1 | word[-1] >> 63, east = *word >> 1 | word[1] << 63;
            const uint64_t three_or_more = ms_compute_majority_mask(north, south, west, east);
            stats->open_cells += ms_count_bits(cells);
            stats->junctions += ms_count_bits(cells & three_or_more);
            stats->dead_ends +=
                ms_count_bits(cells & (north ^ south ^ east ^ west) & ~three_or_more);
            passages += ms_count_bits(cells & south) + ms_count_bits(cells & east);
        }
    }
    return passages;
}

/* Adds the number of connected components to *regions. Returns false if out of memory. */
static bool count_regions(const struct ms_maze *maze, int64_t *regions) {
    MS_AUTO_BITMAP struct ms_bitmap unvisited = {};
    if (!ms_bitmap_copy(&unvisited, &maze->open)) return false;
    const size_t end = 64 * ms_bitmap_get_word_count(&maze->open);
    for (size_t index = 0; (index = ms_bits_find(unvisited.words, index, end, true)) < end;
         ++*regions)
        if (ms_flood_clear(&unvisited, index) < 0) return false;
    return true;
}

enum ms_status ms_compute_maze_stats(const struct ms_maze *maze, struct ms_maze_stats *stats,
                                     struct ms_error *error) {
    *stats = (struct ms_maze_stats){.dialect = maze->source.dialect,
                                    .start_source = maze->source.start_source,
                                    .goal_source = maze->source.goal_source,
                                    .has_endpoints = !maze->lacks_endpoints,
                                    .shortest = MS_NO_COUNT};
    int64_t passages = count_cells(maze, stats);
    if (!count_regions(maze, &stats->regions)) return ms_fail_out_of_memory(error);
    stats->loops = passages - stats->open_cells + stats->regions;
    stats->perfect = stats->regions == 1 && stats->loops == 0;
    if (!stats->has_endpoints) return MS_OK;
    struct ms_result result;
    MS_TRY(ms_solve_unweighted(maze, &result, error));
    stats->shortest = result.counts.length;
    ms_result_free(&result);
    return MS_OK;
}
