#include "parse/interpret/interpret.h"

#include "parse/interpret/passes.h"
#include <string.h>

enum ms_status ms_choose_interpretation(const struct ms_parse_result *input,
                                        const struct ms_read_options *options,
                                        struct ms_interpretation *interpretation,
                                        struct ms_error *error) {
    const enum ms_status status = ms_evaluate_input(input, options, interpretation, error);
    return status == MS_BAD_INPUT ? ms_explain_refusal(interpretation, error) : status;
}

/* Moves the symbols of `grid` to `source`, with their roles. `grid` keeps its size and its source
 * lines. Returns false if memory runs out. */
static bool transfer_symbols(const struct ms_interpretation *interpretation,
                             struct ms_grid_builder *grid, struct ms_source *source) {
    const size_t count = grid->symbols.count;
    struct ms_symbol_grid *symbols = ms_alloc(sizeof *symbols + count * sizeof *symbols->legend);
    if (!symbols) return false;
    *symbols = ms_grid_builder_get_view(grid);
    symbols->legend = (struct ms_legend_entry *)(symbols + 1);
    symbols->symbol_count = count;
    for (size_t i = 0; i < count; i++)
        symbols->legend[i] =
            (struct ms_legend_entry){grid->symbols.items[i].symbol, interpretation->roles[i]};
    grid->bits.items = nullptr;
    grid->rare_symbols.items = nullptr;
    source->symbol_grid = symbols;
    return true;
}

enum ms_status ms_interpretation_extract_maze(struct ms_interpretation *interpretation,
                                              struct ms_parse_result *input, struct ms_maze **maze,
                                              struct ms_error *error) {
    const struct ms_read_options *options = interpretation->options;
    struct ms_source *source = &interpretation->parsed.maze->source;
    struct ms_grid_builder *grid =
        interpretation->normalized ? interpretation->normalized : input->grid;
    if (ms_has_cost_options(options)) MS_TRY(ms_assign_costs(interpretation, input, error));
    source->start_source = ms_describe_endpoint_source(interpretation, false);
    source->goal_source = ms_describe_endpoint_source(interpretation, true);
    source->is_numeric = grid != nullptr;
    for (size_t i = 0; grid && i < grid->symbols.count; i++)
        if (interpretation->roles[i] == MS_WALL || interpretation->roles[i] == MS_FLOOR)
            source->is_numeric &= ms_symbol_is_number(grid->symbols.items[i].symbol);
    char text[sizeof interpretation->assumptions];
    if (*interpretation->assumptions && !(source->assumptions = strdup(ms_sanitize_text(
                                              text, sizeof text, interpretation->assumptions))))
        return ms_fail_out_of_memory(error);
    if (grid && !options->discard_drawing && !transfer_symbols(interpretation, grid, source))
        return ms_fail_out_of_memory(error);
    *maze = interpretation->parsed.maze;
    interpretation->parsed.maze = input->parsed.maze = nullptr;
    return MS_OK;
}
