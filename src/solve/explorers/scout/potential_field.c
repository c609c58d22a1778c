#include "solve/explorers/scout/potential_field.h"

#include "simd/kernels.h"
#include <string.h>

/* These parameters were tuned on fifteen maze classes at the default size, with seed 1. */
constexpr float DAMPING = 0.17F;            /* the conductance from every tile to potential 0 */
constexpr float VISITED_CONDUCTANCE = 1.7F; /* the conductance of a visited tile */
constexpr double DISCOUNT = 0.63;           /* the factor per tile of distance to a target */
/* Pseudocounts: the weight of the parity estimate, its prior of being open, and the prior that a
 * boundary row or column is a wall. */
constexpr float PARITY_WEIGHT = 2.2F;
constexpr float OPEN_PRIOR = 0.5F;
constexpr float BOUNDARY_WALL_PRIOR = 1.4F;
/* The weight of an observation in a row or column that is all floor, all wall, or mixed. The first
 * two increase with the number of observations. */
constexpr float FLOOR_GROWTH = 1.9F;
constexpr float WALL_WEIGHT = 2.4F;
constexpr float WALL_GROWTH = 0.2F;
constexpr float MIXED_WEIGHT = 0.05F;
/* The relaxation iterations for a new window, and for each later update. */
constexpr int INITIAL_ITERATIONS = 30;
constexpr int UPDATE_ITERATIONS = 4;

/* A tiny source on every candidate tile, which prevents the potentials from underflowing. */
constexpr float MIN_SOURCE = 1e-25F;

constexpr int WINDOW_SIZE = MS_RELAXATION_GRID_SIZE;
/* The offset of a maze that fits in the window. It is even, to preserve coordinate parity. */
constexpr int PADDING = 2;

bool ms_potential_field_covers_map(const struct ms_known_map *map) {
    return MS_MAX(map->size.row, map->size.col) < WINDOW_SIZE - PADDING;
}

static struct ms_pos get_window_position(const struct ms_potential_field *field,
                                         struct ms_pos tile) {
    return (struct ms_pos){tile.row - field->origin.row, tile.col - field->origin.col};
}

int32_t ms_potential_field_get_margin(const struct ms_potential_field *field, struct ms_pos tile) {
    const struct ms_pos position = get_window_position(field, tile);
    return MS_MIN(MS_MIN(position.row, WINDOW_SIZE - 1 - position.row),
                  MS_MIN(position.col, WINDOW_SIZE - 1 - position.col));
}

static uint64_t get_column_bit(struct ms_pos position) {
    return (uint64_t)1 << position.col;
}

static bool is_boundary(int32_t line, int32_t size) {
    return line == 0 || line == size - 1;
}

/* Computes the weighted counts of one row or column. One that is uniform so far is likely to stay
 * uniform, whereas a mixed one has little predictive value. */
static void compute_line_weights(const struct ms_line_counts *counts, int parity, int32_t line,
                                 bool is_on_boundary, struct ms_sample_counts *weighted) {
    const float open = counts->open[parity][line], total = counts->total[parity][line];
    const float weight = open == total ? 1 + FLOOR_GROWTH * total
                         : open == 0   ? WALL_WEIGHT * (1 + WALL_GROWTH * total)
                                       : MIXED_WEIGHT;
    weighted->open[parity][line] = weight * open;
    weighted->total[parity][line] =
        weight * total + (is_on_boundary && open == 0 ? BOUNDARY_WALL_PRIOR : 0);
}

static void update_line_weights(struct ms_potential_field *field, struct ms_pos position) {
    compute_line_weights(&field->rows, position.col & 1, position.row,
                         is_boundary(position.row + field->origin.row, field->size.row),
                         &field->grid.row_samples);
    compute_line_weights(&field->cols, position.row & 1, position.col,
                         is_boundary(position.col + field->origin.col, field->size.col),
                         &field->grid.col_samples);
}

static void add_observation(struct ms_potential_field *field, struct ms_pos position,
                            bool is_open) {
    field->rows.total[position.col & 1][position.row]++;
    field->cols.total[position.row & 1][position.col]++;
    field->rows.open[position.col & 1][position.row] += is_open;
    field->cols.open[position.row & 1][position.col] += is_open;
    update_line_weights(field, position);
}

static void remove_candidate(struct ms_potential_field *field, struct ms_pos position) {
    struct ms_relaxation_grid *grid = &field->grid;
    grid->known_open[position.row][position.col] = grid->unknown[position.row][position.col] = 0;
    grid->source[position.row][position.col] = grid->potential[position.row][position.col] = 0;
    field->candidates[position.row] &= ~get_column_bit(position);
}

/* Returns true if the candidates adjacent to `position` are connected within its 8-neighborhood, so
 * that removing it cannot disconnect them. */
static bool is_locally_connected(const struct ms_potential_field *field, struct ms_pos position) {
    const uint64_t *rows = field->candidates + position.row;
    const unsigned above = rows[-1] >> (position.col - 1) & 7,
                   middle = rows[0] >> (position.col - 1) & 5,
                   below = rows[1] >> (position.col - 1) & 7;
    const unsigned neighbor_count =
        (above >> 1 & 1) + (below >> 1 & 1) + (middle & 1) + (middle >> 2);
    const unsigned upper = above & 2 ? above & middle : 0, lower = below & 2 ? below & middle : 0;
    return neighbor_count <= 1 + (upper & 1) + (upper >> 2) + (lower & 1) + (lower >> 2);
}

void ms_potential_field_update_tile(struct ms_potential_field *field, struct ms_pos tile,
                                    enum ms_known_state state) {
    const struct ms_pos position = get_window_position(field, tile);
    if (state != MS_KNOWN_VISITED && !is_boundary(tile.row, field->size.row) &&
        !is_boundary(tile.col, field->size.col)) {
        field->total_count[tile.row & 1][tile.col & 1]++;
        if (state == MS_KNOWN_FLOOR) field->open_count[tile.row & 1][tile.col & 1]++;
    }
    if (ms_potential_field_get_margin(field, tile) <= 0) return;
    if (state != MS_KNOWN_VISITED) add_observation(field, position, state == MS_KNOWN_FLOOR);
    if (state == MS_KNOWN_VISITED)
        field->grid.sink[position.row][position.col] = VISITED_CONDUCTANCE;
    if (!(field->candidates[position.row] & get_column_bit(position))) return;
    if (state == MS_KNOWN_FLOOR) {
        field->grid.known_open[position.row][position.col] = 1;
        field->grid.unknown[position.row][position.col] = 0;
        field->frontier[position.row] |= get_column_bit(position);
    } else {
        field->may_be_disconnected |= (field->goals[position.row] & get_column_bit(position)) ||
                                      !is_locally_connected(field, position);
        remove_candidate(field, position);
    }
}

void ms_potential_field_add_goal(struct ms_potential_field *field, struct ms_pos tile) {
    const struct ms_pos position = get_window_position(field, tile);
    field->goals[position.row] |= get_column_bit(position);
    field->grid.source[position.row][position.col] =
        field->grid.known_open[position.row][position.col] = 1;
    field->grid.unknown[position.row][position.col] = 0;
}

static void load_tile(struct ms_potential_field *field, const struct ms_known_map *map,
                      struct ms_pos tile) {
    const struct ms_pos position = get_window_position(field, tile);
    const enum ms_known_state state = ms_known_map_get_state(map, tile);
    const bool is_fixed = map->thin && !((tile.row ^ tile.col) & 1); /* a cell or a corner post */
    struct ms_relaxation_grid *grid = &field->grid;
    if (state != MS_KNOWN_NOTHING && !is_fixed)
        add_observation(field, position, state != MS_KNOWN_WALL);
    if (state == MS_KNOWN_VISITED) grid->sink[position.row][position.col] = VISITED_CONDUCTANCE;
    if (state >= MS_KNOWN_WALL) return;
    (state == MS_KNOWN_FLOOR ? grid->known_open : grid->unknown)[position.row][position.col] = 1;
    grid->source[position.row][position.col] = MIN_SOURCE;
    field->candidates[position.row] |= get_column_bit(position);
    if (state == MS_KNOWN_FLOOR && !is_fixed)
        field->frontier[position.row] |= get_column_bit(position);
    if (ms_known_map_is_goal(map, tile)) ms_potential_field_add_goal(field, tile);
}

void ms_potential_field_move_window(struct ms_potential_field *field,
                                    const struct ms_known_map *map, struct ms_pos center) {
    const struct ms_pos origin = ms_potential_field_covers_map(map)
                                     ? (struct ms_pos){-PADDING, -PADDING}
                                     : (struct ms_pos){(center.row - WINDOW_SIZE / 2 + 1) & ~1,
                                                       (center.col - WINDOW_SIZE / 2 + 1) & ~1};
    const struct ms_pos first = {MS_MAX(origin.row + 1, 0), MS_MAX(origin.col + 1, 0)},
                        end = {MS_MIN(origin.row + WINDOW_SIZE - 1, map->size.row),
                               MS_MIN(origin.col + WINDOW_SIZE - 1, map->size.col)};
    if (field->size.row)
        memset(field->goals, 0, sizeof *field - offsetof(struct ms_potential_field, goals));
    field->origin = origin;
    field->size = map->size;
    field->is_new_window = field->may_be_disconnected = true;
    field->grid.first_row = first.row - origin.row;
    field->grid.last_row = end.row - 1 - origin.row;
    field->grid.damping = DAMPING;
    for (int32_t line = 0; line < WINDOW_SIZE; line++) {
        update_line_weights(field, (struct ms_pos){line, line});
        update_line_weights(field, (struct ms_pos){line, line ^ 1});
    }
    for (struct ms_pos tile = first; tile.row < end.row; tile.row++)
        for (tile.col = first.col; tile.col < end.col; tile.col++)
            load_tile(field, map, tile);
}

/* Returns the runs of set bits in `open` that contain a bit of `seeds`. */
static uint64_t flood_fill_row(uint64_t seeds, uint64_t open) {
    seeds |= open & ~(open + seeds);
    for (unsigned shift = 1; shift < WINDOW_SIZE; open &= open >> shift, shift *= 2)
        seeds |= open & seeds >> shift;
    return seeds;
}

/* Removes the candidates that a flood fill from the goals does not reach. Relaxation alone would
 * lower their potential too slowly. */
static void remove_disconnected_tiles(struct ms_potential_field *field) {
    const int first = field->grid.first_row, last = field->grid.last_row;
    uint64_t connected[WINDOW_SIZE] = {};
    for (int row = first; row <= last; row++) {
        const uint64_t open = field->candidates[row];
        const uint64_t seeds =
            (field->goals[row] | connected[row - 1] | connected[row + 1]) & open & ~connected[row];
        if (!seeds) continue;
        connected[row] |= flood_fill_row(seeds, open);
        if (row > first) row -= 2; /* revisit the previous row */
    }
    for (int row = first; row <= last; row++)
        for (uint64_t disconnected = field->candidates[row] & ~connected[row]; disconnected;
             disconnected &= disconnected - 1)
            remove_candidate(field,
                             (struct ms_pos){row, (int32_t)ms_find_lowest_bit(disconnected)});
    field->may_be_disconnected = false;
}

static void update_parity_estimates(struct ms_potential_field *field) {
    field->grid.prior_weight = PARITY_WEIGHT;
    for (int row = 0; row < 2; row++)
        for (int col = 0; col < 2; col++)
            field->grid.prior_ratio[row][col] = (field->open_count[row][col] + OPEN_PRIOR) /
                                                (field->total_count[row][col] + OPEN_PRIOR);
}

static float find_max_frontier_potential(const struct ms_potential_field *field) {
    float max_potential = 0;
    for (int row = field->grid.first_row; row <= field->grid.last_row; row++)
        for (uint64_t rest = field->frontier[row] & field->candidates[row]; rest; rest &= rest - 1)
            max_potential =
                MS_MAX(max_potential, field->grid.potential[row][ms_find_lowest_bit(rest)]);
    return max_potential;
}

void ms_potential_field_choose_route(struct ms_potential_field *field, struct ms_known_map *map,
                                     struct ms_pos tile) {
    if (field->may_be_disconnected) remove_disconnected_tiles(field);
    update_parity_estimates(field);
    ms_get_kernels()->relax_grid(&field->grid,
                                 field->is_new_window ? INITIAL_ITERATIONS : UPDATE_ITERATIONS);
    field->is_new_window = false;

    const double max_potential = find_max_frontier_potential(field);
    double best_value = 0, discount = 1;
    struct ms_pos target;
    ms_known_map_begin_search(map, tile);
    for (size_t i = 0, level_end = 1; i < map->queue.count && discount * max_potential > best_value;
         i++) {
        if (i == level_end) {
            level_end = map->queue.count;
            discount *= DISCOUNT;
        }
        const struct ms_pos next = map->queue.items[i], position = get_window_position(field, next);
        if (ms_potential_field_get_margin(field, next) <= 0) continue;
        if (ms_known_map_get_state(map, next) == MS_KNOWN_VISITED) ms_known_map_expand(map, next);
        if (discount * field->grid.potential[position.row][position.col] <= best_value) continue;
        best_value = discount * field->grid.potential[position.row][position.col];
        target = next;
    }
    ms_known_map_end_search(map, best_value > 0 ? &target : nullptr);
}
