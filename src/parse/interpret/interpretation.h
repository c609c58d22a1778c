/* One candidate meaning of a parse result: the grid without its margins, the role of each symbol,
 * and the endpoints. */
#pragma once

#include "parse/result/parse_result.h"

/* What determined the polarity: which symbol is the wall, and which the floor. */
enum ms_polarity_source {
    MS_POLARITY_EXPLICIT,   /* an option or the format */
    MS_POLARITY_CONVENTION, /* a conventional pair, such as '#' and '.' */
    MS_POLARITY_BINARY,     /* the default for 0 and 1, in which 1 is the wall */
    MS_POLARITY_OUTER_WALL, /* one of two unconventional symbols forms the border */
    MS_POLARITY_SYMBOL,     /* only one of two unconventional symbols is usually a wall */
    MS_POLARITY_LEGEND,     /* the metadata defines both symbols, against the convention */
    MS_POLARITY_SHAPE,      /* the zeros of a binary grid have the shape of walls */
    MS_POLARITY_UNKNOWN,
};

/* What determined the symbols of the start and the goal. */
enum ms_marker_source {
    MS_MARKERS_CERTAIN,     /* an option, conventional letters, or positions in the metadata */
    MS_MARKERS_NUMBER_PAIR, /* two unique numbers */
    MS_MARKERS_SYMBOL_PAIR, /* two other unique symbols */
    MS_MARKERS_TWIN,        /* one symbol, twice in the outer wall */
    MS_MARKERS_LONE_SYMBOL, /* one unique symbol, for the endpoint that was missing */
};

/* The unresolved ambiguity of a refused input, which determines the options to suggest. */
enum ms_refusal {
    MS_REFUSAL_OTHER, /* no option resolves the refusal */
    MS_REFUSAL_INDENT,
    MS_REFUSAL_SPACING,
    MS_REFUSAL_POLARITY,
    MS_REFUSAL_UNKNOWN_SYMBOLS,
    MS_REFUSAL_SECOND_START,
    MS_REFUSAL_ENDPOINTS,
    MS_REFUSAL_AXIS_ORDER,
    MS_REFUSAL_GUESSED_ENDPOINT,
};

/* The positions in the metadata, converted to cells with one axis order and base. */
struct ms_stated_positions {
    struct ms_pos start, goal;
    bool has_start, has_goal;
};

/* The differences between a candidate and the conventions. All zero means no difference. */
struct ms_hypothesis {
    ms_symbol route_symbol; /* the symbol of a solution that is drawn in the input, or 0 */
    bool is_zero_wall;      /* in a binary grid, 0 is the wall */
};

struct ms_interpretation {
    const struct ms_parse_result *input;
    const struct ms_read_options *options;
    struct ms_metadata metadata; /* a copy, with its unlabeled numbers resolved if possible */
    bool is_size_consistent;     /* the metadata agrees with the size of the maze */
    struct ms_hypothesis hypothesis;

    const struct ms_grid_builder
        *grid; /* the input's, or `normalized`; nullptr if it has no grid */
    struct ms_grid_builder *normalized; /* owned; nullptr if the input's grid is used unchanged */
    bool may_be_spaced;      /* treated as packed, although every second column is blank */
    bool starts_at_last_gap; /* a label marks the second gap in the outer wall as the start */

    /* Both arrays are indexed like the grid's symbol table. */
    uint8_t roles[MS_MAX_SYMBOLS];         /* enum ms_role */
    uint16_t cost_indexes[MS_MAX_SYMBOLS]; /* 1 + the index of the symbol's --cost option, or 0 */
    ms_symbol wall, floor;                 /* the main symbol of each role, or 0 */
    enum ms_polarity_source polarity_source;
    enum ms_marker_source marker_source;

    struct ms_parsed_maze parsed;   /* owned if there is a grid; otherwise the input's */
    enum ms_status endpoint_status; /* the result of resolving the endpoints */
    bool has_explicit_endpoints;    /* options, markers or metadata specify both endpoints */
    enum ms_endpoint_source start_source, goal_source;
    enum ms_refusal refusal;                   /* valid after a failure with MS_BAD_INPUT */
    struct ms_stated_positions axis_orders[2]; /* as ROW,COL and as x,y, if both are valid */
    char assumptions[200];                     /* separated by "; " */
};

/* Frees everything that `interpretation` owns. It may be called again. */
void ms_interpretation_release(struct ms_interpretation *interpretation);

/* Records an assumption that the result depends on and that the manual does not document. */
MS_PRINTF(2)
void ms_add_assumption(struct ms_interpretation *interpretation, const char *format, ...);

/* Like ms_fail_at(), for a refusal that options may resolve. The message states only the cause. */
#define ms_refuse_at(interpretation, kind, error, location, ...)                                   \
    ((interpretation)->refusal = (kind), ms_fail_at(error, location, __VA_ARGS__))
/* Like ms_refuse_at(), for the whole maze. */
#define ms_refuse(interpretation, kind, error, ...)                                                \
    ms_refuse_at(interpretation, kind, error,                                                      \
                 ms_parse_result_get_location((interpretation)->input), __VA_ARGS__)

/* Returns the first symbol that has `role`, or a space if there is none. */
ms_symbol ms_find_symbol_with_role(const struct ms_interpretation *interpretation,
                                   enum ms_role role);

/* Opens the cells of the maze whose symbols are floor or route so far, and analyzes its border. */
void ms_select_floor(struct ms_interpretation *interpretation);

/* Sets `*has_route` if a goal of `maze` is reachable. Returns false if memory runs out. */
bool ms_test_route(const struct ms_maze *maze, bool *has_route);

/* Returns the role of `symbol`. One that does not occur, such as padding, is MS_FLOOR. */
static inline enum ms_role
ms_interpretation_get_role(const struct ms_interpretation *interpretation, ms_symbol symbol) {
    const struct ms_symbol_entry *entry = ms_grid_builder_find_symbol(interpretation->grid, symbol);
    return entry ? interpretation->roles[entry - interpretation->grid->symbols.items] : MS_FLOOR;
}

/* True if `symbol` occurs in `grid` only at the start and the goals that `options` specify. */
bool ms_occurs_only_at_endpoints(const struct ms_grid_builder *grid, ms_symbol symbol,
                                 const struct ms_read_options *options);
