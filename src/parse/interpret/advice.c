#include "parse/interpret/advice.h"

#include "maze/distance_map.h"
#include "parse/interpret/passes.h"
#include "parse/tokenize/value.h"
#include <stdio.h>
#include <string.h>

/*
 * One round each for the spacing, the polarity, the start, the goal, the floor, and the result.
 */
constexpr int MAX_VERIFICATION_ROUNDS = 6;

void ms_append_list_symbol(char list[MS_ADVICE_LIST_SIZE], ms_symbol symbol) {
    char text[MS_SYMBOL_TEXT_SIZE];
    const size_t length = strlen(list);
    if (length + ms_symbol_to_text(symbol, text) + sizeof "," <= MS_ADVICE_LIST_SIZE)
        snprintf(list + length, MS_ADVICE_LIST_SIZE - length, "%s%s", length ? "," : "", text);
}

void ms_advise_polarity(struct ms_advice *advice, const struct ms_interpretation *interpretation,
                        bool is_inverted) {
    const ms_symbol wall = is_inverted ? interpretation->floor : interpretation->wall,
                    floor = is_inverted ? interpretation->wall : interpretation->floor;
    if (interpretation->polarity_source == MS_POLARITY_BINARY)
        ms_append_list_symbol(advice->open, floor);
    else
        ms_append_list_symbol(advice->wall, wall);
    if (*advice->meaning) return;
    char text[MS_SYMBOL_TEXT_SIZE];
    ms_symbol_to_text(wall, text);
    snprintf(advice->meaning, sizeof advice->meaning,
             ms_symbol_is_number(wall) ? "%s is wall" : "'%s' is wall", text);
}

void ms_advise_floor(struct ms_advice *advice, const struct ms_interpretation *interpretation) {
    /* With --wall alone, the unlisted symbols are floor. With --open, they must be listed. */
    const bool extends_open = interpretation->options->open != nullptr;
    char *list = extends_open ? advice->open : advice->wall;
    *list = '\0';
    for (size_t i = 0; i < interpretation->grid->symbols.count; i++) {
        const ms_symbol symbol = interpretation->grid->symbols.items[i].symbol;
        const enum ms_role role = interpretation->roles[i];
        const bool is_listed = extends_open ? role == MS_FLOOR || !role : role == MS_WALL;
        if (is_listed && symbol < MS_NAMED_WALL) ms_append_list_symbol(list, symbol);
    }
}

/* Sets `*weighted` to `grid` as the tokenizer builds it under `options`, which have --weights. */
static enum ms_status build_weighted_grid(const struct ms_grid_builder *grid,
                                          const struct ms_read_options *options,
                                          struct ms_grid_builder **weighted,
                                          struct ms_error *error) {
    MS_AUTO_FREE ms_symbol *symbols = ms_alloc((size_t)grid->cols * sizeof *symbols);
    *weighted = ms_grid_builder_create(grid->separator);
    if (!symbols || !*weighted) return ms_fail_out_of_memory(error);
    for (int32_t row = 0; row < grid->rows; row++) {
        const struct ms_row_run info = ms_grid_builder_get_row_info(grid, row);
        const struct ms_source_location location = {info.first_line, 1};
        const size_t length = (size_t)info.length;
        ms_grid_builder_copy_row(grid, row, symbols);
        MS_TRY(ms_grid_builder_begin_row(*weighted, length, error));
        for (size_t col = 0; col < length; col++) {
            const ms_symbol symbol = symbols[col];
            MS_TRY(ms_symbol_is_number(symbol)
                       ? ms_put_weight(*weighted, col, ms_symbol_get_value(symbol), location,
                                       options, error)
                       : ms_grid_builder_put(*weighted, col, symbol, location, error));
        }
        MS_TRY(ms_grid_builder_end_rows(*weighted, 1, length, info.first_line, error));
    }
    return MS_OK;
}

/* One interpretation of an input under advised options, with the storage that it points to. */
struct trial {
    struct ms_read_options options;
    struct ms_symbol_cost *symbol_costs;
    struct ms_grid_builder *weighted_grid;
    struct ms_parse_result input; /* a shallow copy */
    struct ms_interpretation interpretation;
};

static void release_trial(struct trial *trial) {
    ms_interpretation_release(&trial->interpretation);
    ms_grid_builder_free(trial->weighted_grid);
    ms_free(trial->symbol_costs);
}

/* Overrides `*options` with the fields of `advice`, except for its costs. */
static void apply_advice(const struct ms_advice *advice, struct ms_read_options *options) {
    if (advice->separator) options->separator = advice->separator;
    if (*advice->wall) options->wall = advice->wall;
    if (*advice->open) options->open = advice->open;
    options->weights |= advice->weights;
    if (advice->start.kind) {
        const bool is_symbol = advice->start.kind == MS_ADVISED_SYMBOL;
        options->start_symbol = is_symbol ? advice->start.symbol : nullptr;
        options->start = is_symbol ? nullptr : &advice->start.cell;
    }
    if (advice->goal.kind) {
        const bool is_symbol = advice->goal.kind == MS_ADVISED_SYMBOL;
        options->goal_symbol = is_symbol ? advice->goal.symbol : nullptr;
        options->goals = &advice->goal.cell;
        options->goal_count = !is_symbol;
    }
}

/* Fills in `trial`, which the caller releases, and returns the status of its interpretation. */
static enum ms_status run_trial(const struct ms_interpretation *refused,
                                const struct ms_advice *advice, struct trial *trial,
                                struct ms_error *error) {
    struct ms_read_options *options = &trial->options;
    *options = *refused->options;
    trial->input = *refused->input;
    apply_advice(advice, options);
    if (*advice->cost_symbols) {
        const size_t count = options->symbol_cost_count++;
        trial->symbol_costs = ms_alloc((count + 1) * sizeof *trial->symbol_costs);
        if (!trial->symbol_costs) return ms_fail_out_of_memory(error);
        for (size_t i = 0; i < count; i++)
            trial->symbol_costs[i] = options->symbol_costs[i];
        trial->symbol_costs[count] = (struct ms_symbol_cost){advice->cost_symbols, 1};
        options->symbol_costs = trial->symbol_costs;
    }
    if (advice->weights) {
        MS_TRY(build_weighted_grid(trial->input.grid, options, &trial->weighted_grid, error));
        trial->input.grid = trial->weighted_grid;
    }
    return ms_evaluate_input(&trial->input, options, &trial->interpretation, error);
}

/*
 * Returns a cell for a placeholder endpoint: the first with a floor symbol, or else the top left
 * cell. An endpoint on any other open cell would override that cell's symbol.
 */
static struct ms_pos choose_trial_cell(const struct ms_interpretation *refused) {
    const struct ms_grid_builder *grid = refused->grid;
    if (!grid) return (struct ms_pos){};
    const struct ms_maze *maze = refused->parsed.maze;
    const size_t bit_count = 64 * ms_bitmap_get_word_count(&maze->open);
    size_t rare_index = 0;
    for (size_t index = 0;
         (index = ms_bits_find(maze->open.words, index, bit_count, true)) < bit_count; index++) {
        const struct ms_pos cell = ms_maze_get_cell_at(maze, index);
        ms_symbol symbol = grid->common[ms_get_bit(ms_grid_builder_get_row_bits(grid, cell.row),
                                                   (size_t)cell.col)];
        for (; rare_index < grid->rare_symbols.count; rare_index++) {
            const struct ms_rare_symbol *rare = &grid->rare_symbols.items[rare_index];
            if (ms_maze_get_bit_index(maze, rare->pos) > index) break;
            if (ms_pos_equals(rare->pos, cell)) symbol = rare->symbol;
        }
        if (ms_interpretation_get_role(refused, symbol) == MS_FLOOR) return cell;
    }
    return (struct ms_pos){};
}

/* Adds placeholders to `advice` for the endpoints that `refused` lacks. Returns false if it has
 * them already. */
static bool add_placeholders(struct ms_advice *advice, const struct ms_interpretation *refused) {
    const struct ms_parsed_maze *parsed = &refused->parsed;
    bool needs_start = !ms_is_stated_endpoint(refused->start_source),
         needs_goal = !ms_is_stated_endpoint(refused->goal_source);
    if (refused->refusal == MS_REFUSAL_SECOND_START)
        needs_goal = false;
    else if (!needs_start && !needs_goal)
        needs_start = needs_goal = refused->refusal != MS_REFUSAL_UNKNOWN_SYMBOLS;
    needs_start &= !advice->start.kind;
    needs_goal &= !advice->goal.kind;
    const struct ms_advised_endpoint placeholder = {MS_ADVISED_PLACEHOLDER,
                                                    choose_trial_cell(refused)};
    if (needs_start) advice->start = placeholder;
    if (needs_start && parsed->has_start_marker) advice->start.cell = parsed->maze->start;
    if (needs_goal) advice->goal = placeholder;
    return needs_start || needs_goal;
}

/* Adds to `advice` the options that may resolve the refusal of `refused`. Returns false if there
 * are none. */
static bool extend_advice(struct ms_advice *advice, const struct ms_interpretation *refused) {
    switch (refused->refusal) {
    case MS_REFUSAL_OTHER: return false;
    case MS_REFUSAL_SPACING: advice->separator = "none"; return true;
    case MS_REFUSAL_POLARITY: ms_advise_polarity(advice, refused, false); return true;
    case MS_REFUSAL_INDENT:
        if (*advice->open || refused->options->open) return false;
        ms_append_list_symbol(advice->open, ' ');
        return true;
    case MS_REFUSAL_UNKNOWN_SYMBOLS:
        if (add_placeholders(advice, refused)) return true;
        if (*advice->wall || *advice->open || *advice->cost_symbols) return false;
        ms_advise_floor(advice, refused);
        return *advice->wall || *advice->open;
    default: return add_placeholders(advice, refused);
    }
}

/* Sets the outcome of `advice` from `accepted`, its interpretation. Returns false if memory runs
 * out. */
static bool record_outcome(struct ms_advice *advice, const struct ms_interpretation *accepted) {
    const struct ms_maze *maze = accepted->parsed.maze;
    advice->outcome = MS_OUTCOME_ACCEPTED;
    if (advice->start.kind == MS_ADVISED_PLACEHOLDER ||
        advice->goal.kind == MS_ADVISED_PLACEHOLDER || accepted->endpoint_status != MS_OK)
        return true;
    advice->outcome = MS_OUTCOME_NO_ROUTE;
    if (!ms_maze_is_open(maze, maze->start)) return true;
    struct ms_distance_map distances;
    if (!ms_compute_distance_map(maze, maze->start, &distances)) return false;
    for (size_t i = 0; i < maze->goal_count; i++) {
        const int64_t length =
            (int64_t)distances.distances[ms_maze_get_cell_index(maze, maze->goals[i])] - 1;
        if (length < 0 || (advice->outcome == MS_OUTCOME_ROUTE && length >= advice->route_length))
            continue;
        advice->outcome = MS_OUTCOME_ROUTE;
        advice->route_length = length;
    }
    ms_free(distances.distances);
    /* The cheapest route may be longer than the shortest. */
    if (advice->outcome == MS_OUTCOME_ROUTE && ms_has_cost_options(accepted->options))
        advice->outcome = MS_OUTCOME_ACCEPTED;
    return true;
}

enum ms_status ms_verify_advice(const struct ms_interpretation *refused, struct ms_advice *advice,
                                struct ms_error *error) {
    advice->outcome = MS_OUTCOME_REFUSED;
    for (int round = 0; round < MAX_VERIFICATION_ROUNDS; round++) {
        [[gnu::cleanup(release_trial)]] struct trial trial = {};
        struct ms_error trial_error;
        const enum ms_status status = run_trial(refused, advice, &trial, &trial_error);
        if (status == MS_NO_MEMORY ||
            (status == MS_OK && !record_outcome(advice, &trial.interpretation)))
            return ms_fail_out_of_memory(error);
        if (status != MS_BAD_INPUT || !extend_advice(advice, &trial.interpretation)) break;
    }
    return MS_OK;
}
