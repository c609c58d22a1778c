#include "maze/distance_map.h"

/* Sets the distance of each unvisited neighbor of the cells in `level`, and lists those in `next`.
 */
static bool expand_level(const struct ms_maze *maze, const ms_pos_array *level, ms_pos_array *next,
                         struct ms_distance_map *map) {
    next->count = 0;
    if (!MS_RESERVE(next, 4 * level->count)) return false;
    for (size_t i = 0; i < level->count; i++) {
        for (ms_sides exits = ms_bitmap_get_neighbor_mask(
                 &maze->open, ms_maze_get_bit_index(maze, level->items[i]), 1);
             exits; exits &= exits - 1) {
            const struct ms_pos cell = ms_get_neighbor(level->items[i], ms_get_first_side(exits));
            /* Skip cells outside the maze, which the gaps of a view from ms_maze_make_gap_view()
             * lead to. */
            if (MS_UNLIKELY(maze->has_gaps) && !ms_maze_contains(maze, cell)) continue;
            uint32_t *distance = &map->distances[ms_maze_get_cell_index(maze, cell)];
            if (*distance) continue;
            *distance = map->max_distance + 1;
            next->items[next->count++] = cell;
        }
    }
    return true;
}

bool ms_compute_distance_map(const struct ms_maze *maze, struct ms_pos origin,
                             struct ms_distance_map *map) {
    *map = (struct ms_distance_map){
        ms_alloc((size_t)maze->rows * (size_t)maze->cols * sizeof(uint32_t)), 0, origin};
    if (!map->distances || !ms_maze_is_open(maze, origin)) return map->distances;
    ms_pos_array levels[2] = {};
    bool succeeded = MS_PUSH(&levels[0], origin);
    map->distances[ms_maze_get_cell_index(maze, origin)] = 1;
    for (unsigned current = 0; succeeded && levels[current].count; current ^= 1) {
        const ms_pos_array *level = &levels[current];
        map->max_distance++;
        succeeded = expand_level(maze, level, &levels[!current], map);
        for (size_t i = 0; !levels[!current].count && i < level->count; i++)
            if (!i || ms_maze_get_cell_index(maze, level->items[i]) <
                          ms_maze_get_cell_index(maze, map->farthest_cell))
                map->farthest_cell = level->items[i];
    }
    ms_free(levels[0].items);
    ms_free(levels[1].items);
    if (!succeeded) ms_free(map->distances);
    return succeeded;
}
