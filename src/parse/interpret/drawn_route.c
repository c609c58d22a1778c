/* Analyzes a solution that is drawn in the input, such as this program's own output. */
#include "maze/reachability.h"
#include "parse/interpret/passes.h"

constexpr uint64_t EVEN_BITS = 0x5555555555555555U;

static bool is_on_route(const struct ms_parsed_maze *parsed, struct ms_pos cell) {
    const struct ms_maze *maze = parsed->maze;
    if (ms_get_bit(parsed->route.words, ms_maze_get_bit_index(maze, cell))) return true;
    if (parsed->has_start_marker && ms_pos_equals(cell, maze->start)) return true;
    return parsed->has_goal_marker && ms_maze_is_goal(maze, cell);
}

size_t ms_find_route_ends(const struct ms_parsed_maze *parsed, struct ms_pos ends[2]) {
    const struct ms_bitmap *route = &parsed->route;
    const size_t bit_count = 64 * ms_bitmap_get_word_count(route);
    size_t end_count = 0;
    for (size_t index = 0;
         end_count < 3 && (index = ms_bits_find(route->words, index, bit_count, true)) < bit_count;
         index++) {
        const struct ms_pos cell = ms_maze_get_cell_at(parsed->maze, index);
        unsigned degree = 0;
        for (ms_sides exits = ms_maze_get_exits(parsed->maze, cell); exits; exits &= exits - 1)
            degree += is_on_route(parsed, ms_get_neighbor(cell, ms_get_first_side(exits)));
        if (degree < 2 && end_count++ < 2) ends[end_count - 1] = cell;
    }
    return end_count;
}

/* True if the route has no dead end other than the maze's endpoints. */
static bool terminates_at_endpoints(const struct ms_parsed_maze *parsed) {
    struct ms_pos ends[2];
    const size_t end_count = ms_find_route_ends(parsed, ends);
    if (end_count > 2) return false;
    for (size_t i = 0; i < end_count; i++)
        if (!ms_pos_equals(ends[i], parsed->maze->start) && !ms_maze_is_goal(parsed->maze, ends[i]))
            return false;
    return true;
}

/* Sets `*is_connected` if a flood fill from the start along the route reaches a goal and every cell
 * of the route. Returns false if memory runs out. */
static bool test_route_connectivity(const struct ms_parsed_maze *parsed, bool *is_connected) {
    const struct ms_maze *maze = parsed->maze;
    MS_AUTO_BITMAP struct ms_bitmap unvisited = {};
    if (!ms_bitmap_copy(&unvisited, &parsed->route)) return false;
    ms_set_bit(unvisited.words, ms_maze_get_bit_index(maze, maze->start));
    for (size_t i = 0; i < maze->goal_count; i++)
        ms_set_bit(unvisited.words, ms_maze_get_bit_index(maze, maze->goals[i]));
    /* With thin walls, add the passages between cells: the open bits where row + column is odd. */
    for (int32_t row = 0; maze->has_thin_walls && row < unvisited.rows; row++)
        for (size_t word = 0; word < unvisited.stride; word++)
            ms_bitmap_get_row(&unvisited, row)[word] |=
                ms_bitmap_get_row(&maze->open, row)[word] & EVEN_BITS << (row % 2 == 0);
    if (!ms_check_goal_reachable(maze, &unvisited, is_connected)) return false;
    for (size_t i = 0; i < ms_bitmap_get_word_count(&unvisited); i++)
        *is_connected &= !(unvisited.words[i] & parsed->route.words[i]);
    return true;
}

/* True if the route's symbol is an addition to the wall and the floor, rather than one of them. */
static bool has_distinct_route_symbol(const struct ms_interpretation *interpretation) {
    const struct ms_grid_builder *grid = interpretation->grid;
    if (!grid || interpretation->metadata.is_solved) return true;
    return ms_grid_builder_find_symbol(grid, interpretation->wall) &&
           ms_grid_builder_find_symbol(grid, interpretation->floor);
}

enum ms_status ms_check_drawn_route(struct ms_interpretation *interpretation,
                                    struct ms_error *error) {
    const struct ms_parsed_maze *parsed = &interpretation->parsed;
    if (!parsed->route.words) return MS_OK;
    bool is_valid = interpretation->endpoint_status == MS_OK &&
                    has_distinct_route_symbol(interpretation) && terminates_at_endpoints(parsed);
    if (is_valid && !test_route_connectivity(parsed, &is_valid))
        return ms_fail_out_of_memory(error);
    if (!is_valid)
        return ms_fail_at(
            error, ms_parse_result_get_location(interpretation->input),
            "the route symbols in this maze do not form a route from its start to its goal; remove them");
    if (!interpretation->metadata.is_solved)
        ms_add_assumption(interpretation, "taking the drawn route as floor");
    return MS_OK;
}
