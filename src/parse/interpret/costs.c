/* Sets the weight of each cell: its number (--weights), the cost of its symbol (--cost), or 1. */
#include "parse/interpret/passes.h"

static bool is_weight_symbol(const void *, ms_symbol symbol) {
    return symbol == MS_NAMED_WALL || symbol == MS_NAMED_FLOOR;
}

/* Moves `weights`, a list with one entry for each numeric cell, into the maze. */
static enum ms_status transfer_weights(struct ms_interpretation *interpretation,
                                       struct ms_weights *weights, struct ms_error *error) {
    struct ms_maze *maze = interpretation->parsed.maze;
    const struct ms_grid_builder *grid = interpretation->grid;
    MS_AUTO_BITMAP struct ms_bitmap numeric_cells = {};
    if (!ms_bitmap_init(&numeric_cells, grid->rows, grid->cols))
        return ms_fail_out_of_memory(error);
    ms_grid_builder_select(grid, is_weight_symbol, nullptr, &numeric_cells);
    if (weights->has_floor && weights->min_weight == 0 && !interpretation->options->open)
        ms_add_assumption(interpretation,
                          "taking 0 as floor with cost 0, since --wall does not list it");
    if (ms_bitmap_count_set_bits(&numeric_cells) != weights->count)
        return ms_fail_at(error, ms_parse_result_get_location(interpretation->input),
                          "some of these numbers are outside the grid; remove them");
    if (!ms_weights_scatter(weights, &numeric_cells)) return ms_fail_out_of_memory(error);
    maze->weights = *weights;
    *weights = (struct ms_weights){};
    for (size_t i = 0; i < grid->symbols.count; i++)
        if (!is_weight_symbol(nullptr, grid->symbols.items[i].symbol) &&
            interpretation->roles[i] != MS_WALL)
            ms_weights_update_range(&maze->weights, 1);
    return MS_OK;
}

static bool equals_symbol(const void *expected, ms_symbol symbol) {
    return symbol == *(const ms_symbol *)expected;
}

/* Assigns `cost` to every cell that has `symbol`. Returns false if out of memory. */
static bool set_symbol_cost(const struct ms_interpretation *interpretation, ms_symbol symbol,
                            double cost) {
    struct ms_maze *maze = interpretation->parsed.maze;
    MS_AUTO_BITMAP struct ms_bitmap cells = {};
    if (!ms_bitmap_init(&cells, maze->rows, maze->cols)) return false;
    ms_grid_builder_select(interpretation->grid, equals_symbol, &symbol, &cells);
    for (size_t word = 0; word < ms_bitmap_get_word_count(&cells); word++)
        for (uint64_t bits = cells.words[word]; bits; bits &= bits - 1)
            if (!ms_weights_set(&maze->weights, 64 * word + ms_find_lowest_bit(bits), cost))
                return false;
    return true;
}

enum ms_status ms_assign_costs(struct ms_interpretation *interpretation,
                               struct ms_parse_result *input, struct ms_error *error) {
    const struct ms_read_options *options = interpretation->options;
    const struct ms_grid_builder *grid = interpretation->grid;
    if (!grid)
        return ms_fail_at(error, ms_parse_result_get_location(input),
                          "this maze has no number or symbol for each cell, so it has no weights");
    if (options->weights && !input->grid->weights.count)
        return ms_fail_at(
            error, ms_parse_result_get_location(input),
            "this maze has no numbers for --weights; give its symbols costs with --cost=CHARS:N");
    if (options->weights) MS_TRY(transfer_weights(interpretation, &input->grid->weights, error));
    if (!ms_maze_init_weights(interpretation->parsed.maze)) return ms_fail_out_of_memory(error);
    for (size_t i = 0; i < grid->symbols.count; i++) {
        const size_t cost_index = interpretation->cost_indexes[i];
        if (cost_index && !set_symbol_cost(interpretation, grid->symbols.items[i].symbol,
                                           options->symbol_costs[cost_index - 1].cost))
            return ms_fail_out_of_memory(error);
    }
    return MS_OK;
}
