/* Estimates how likely each tile in a window around `scout` is to lead to a goal.
 *
 * The unvisited tiles form a resistor network, with the goals at potential 1 and the visited tiles
 * at 0. A tile's potential is then the probability that a random walk from it reaches a goal first.
 * An unobserved tile's conductance is its probability of being open, which is estimated from the
 * observed tiles in its row and column, and from all those with the same coordinate parity. */
#pragma once

#include "simd/relaxation_grid.h"
#include "solve/explorers/scout/known_map.h"

/* The observed tiles in each row or each column, indexed first by their parity along it. */
struct ms_line_counts {
    uint8_t open[2][MS_RELAXATION_GRID_SIZE], total[2][MS_RELAXATION_GRID_SIZE];
};

/* Must be zero-initialized before use. */
struct ms_potential_field {
    struct ms_pos origin; /* the window's top left tile; both coordinates are even */
    struct ms_pos size;   /* the maze's size in tiles */
    float open_count[2][2],
        total_count[2][2]; /* observed interior tiles, by row and column parity */

    /* The remaining fields describe the current window, and are cleared when it moves. The first
     * three are bitmaps with one word per row. */
    uint64_t goals[MS_RELAXATION_GRID_SIZE];
    uint64_t
        candidates[MS_RELAXATION_GRID_SIZE]; /* unvisited tiles that may be connected to a goal */
    uint64_t frontier[MS_RELAXATION_GRID_SIZE]; /* tiles observed to be open */
    bool is_new_window, may_be_disconnected;
    struct ms_line_counts rows, cols;
    struct ms_relaxation_grid grid;
};

/* Returns true if the whole maze fits in the window. */
bool ms_potential_field_covers_map(const struct ms_known_map *map);

/* Places the window over the whole maze if it fits, and otherwise around the tile `center`. */
void ms_potential_field_move_window(struct ms_potential_field *field,
                                    const struct ms_known_map *map, struct ms_pos center);

/* Returns the distance from `tile` to the window's border, which is 0 or less outside its interior.
 */
int32_t ms_potential_field_get_margin(const struct ms_potential_field *field, struct ms_pos tile);

/* Makes `tile`, which must be unvisited and inside the window, a goal of the field. */
void ms_potential_field_add_goal(struct ms_potential_field *field, struct ms_pos tile);

/* Records a change of the known map. Call it for tiles outside the window too. */
void ms_potential_field_update_tile(struct ms_potential_field *field, struct ms_pos tile,
                                    enum ms_known_state state);

/* Sets the map's route to lead from `tile` to the unvisited tile with the highest potential,
 * discounted by its distance. The route is empty if no goal is reachable within the window. */
void ms_potential_field_choose_route(struct ms_potential_field *field, struct ms_known_map *map,
                                     struct ms_pos tile);
