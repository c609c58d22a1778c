#include "print/render/shading.h"

#include "maze/distance_map.h"

static bool shade_by_distance(const struct ms_maze *maze, uint8_t *shades) {
    struct ms_distance_map distances;
    if (!ms_compute_distance_map(maze, maze->start, &distances)) return false;
    const double levels_per_move = MS_SHADE_COUNT / (double)MS_MAX(distances.max_distance, 1U);
    for (size_t i = 0; i < (size_t)maze->rows * (size_t)maze->cols; i++)
        if (distances.distances[i])
            shades[i] = (uint8_t)(1 + (distances.distances[i] - 1) * levels_per_move);
    ms_free(distances.distances);
    return true;
}

static bool is_finite_positive(double weight) {
    return weight > 0 && !isinf(weight);
}

/* The scale is logarithmic, so that one outlier does not compress all other weights to one
 * level. */
static void shade_by_weight(const struct ms_maze *maze, uint8_t *shades) {
    double min = INFINITY, max = 0;
    for (struct ms_pos cell = {}; cell.row < maze->rows; cell.row++) {
        for (cell.col = 0; cell.col < maze->cols; cell.col++) {
            const double weight = ms_maze_get_weight(maze, cell);
            if (is_finite_positive(weight)) min = MS_MIN(min, weight), max = MS_MAX(max, weight);
        }
    }
    const double levels_per_log = max > min ? (MS_SHADE_COUNT - 1) / log(max / min) : 0;
    for (struct ms_pos cell = {}; cell.row < maze->rows; cell.row++) {
        for (cell.col = 0; cell.col < maze->cols; cell.col++, shades++) {
            const double weight = ms_maze_get_weight(maze, cell);
            if (is_finite_positive(weight))
                *shades = (uint8_t)(1.5 + log(weight / min) * levels_per_log);
        }
    }
}

bool ms_compute_shades(const struct ms_maze *maze, bool is_heat_map, uint8_t **shades) {
    *shades = nullptr;
    if (!is_heat_map && !maze->weights.items) return true;
    if (!(*shades = ms_alloc((size_t)maze->rows * (size_t)maze->cols))) return false;
    if (is_heat_map) return shade_by_distance(maze, *shades);
    shade_by_weight(maze, *shades);
    return true;
}
