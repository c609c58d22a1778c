/* Answer validation: solves the maze for reference, parses the answer, and calls the validator for
 * its notation. */
#include "analyze/answer/envelope.h"
#include "analyze/validation.h"
#include "solve/trial.h"
#include "util/number_format.h"
#include <stdio.h>

/* The relative error that summing decimal costs in another order may cause. */
constexpr double COST_TOLERANCE = 1e-12;
/* A length that is rounded to fewer decimals than this could be that of another route. */
constexpr size_t MIN_ROUNDED_DECIMAL_COUNT = 2;
/* The widest maze in which a line of positions can have the shape of a row. */
constexpr int32_t MAX_AMBIGUOUS_COLS = 3;
/* The number of bytes of the answer that an error message quotes. */
constexpr size_t MAX_QUOTED_SIZE = 32;

/* Initializes `walk->result` with the length and the cost of an optimal route. */
static enum ms_status solve_for_reference(struct ms_walk *walk, struct ms_error *error) {
    struct ms_result result;
    MS_TRY(ms_solve_optimally(walk->maze, walk->options, &result, error));
    walk->result.shortest = result.counts.length;
    walk->result.shortest_diagonals = result.counts.diagonals;
    walk->result.min_cost = result.cost;
    walk->result.cost = NAN;
    ms_result_free(&result);
    return MS_OK;
}

static void validate_no_route(struct ms_walk *walk) {
    ms_walk_reset(walk);
    walk->result.length = MS_NO_COUNT;
    if (walk->result.shortest != MS_NO_COUNT)
        ms_report_route_error(walk, MS_ANSWER_ERROR_FALSE_NO_ROUTE, nullptr,
                              "it says that there is no route, but there is one");
}

static void validate_length(struct ms_walk *walk, const struct ms_answer_candidate *answer) {
    struct ms_route_validation *result = &walk->result;
    const bool has_costs = !isnan(result->min_cost);
    const double optimum =
        has_costs ? result->min_cost
                  : ms_cost(&(struct ms_counts){.length = result->shortest,
                                                .diagonals = result->shortest_diagonals});
    const bool is_rounded = answer->decimal_count >= MIN_ROUNDED_DECIMAL_COUNT;
    const double tolerance = (is_rounded ? pow(10, -(double)answer->decimal_count) / 2 : 0) +
                             (optimum == floor(optimum) ? 0 : COST_TOLERANCE * optimum);
    const int size = (int)MS_MIN(answer->span.size, MAX_QUOTED_SIZE);
    if (result->shortest == MS_NO_COUNT)
        ms_report_route_error(walk, MS_ANSWER_ERROR_WRONG_LENGTH, nullptr,
                              "it gives %.*s, but there is no route", size, answer->span.text);
    else if (!(fabs(answer->value - optimum) <= tolerance))
        ms_report_route_error(
            walk, MS_ANSWER_ERROR_WRONG_LENGTH, nullptr, "it gives %.*s, but the %s is %s", size,
            answer->span.text, has_costs ? "minimum cost" : "shortest length",
            ms_format_significant((char[MS_NUMBER_TEXT_SIZE]){}, MS_NUMBER_TEXT_SIZE, optimum, 12));
    result->length = result->shortest;
    result->diagonals = result->shortest_diagonals;
    result->cost = result->min_cost;
}

/* Validates the items of the answer's sequence from index `first` on. */
static enum ms_status validate_items(struct ms_walk *walk, const struct ms_answer *answer,
                                     size_t first, struct ms_error *error) {
    const struct ms_sequence_scanner *sequences = &answer->sequences;
    const size_t count = answer->best.end - first;
    ms_walk_reset(walk);
    if (answer->best.kind == MS_ANSWER_KIND_MOVES)
        return ms_validate_moves(walk, sequences->moves.items + first, count, error);
    ms_validate_positions(walk, sequences->positions.items + first, count, sequences->axis_order);
    return MS_OK;
}

/*
 * Validates consecutive lines as one wrapped route, or else as separate routes, of which only the
 * last is used.
 */
static enum ms_status validate_sequence(struct ms_walk *walk, const struct ms_answer *answer,
                                        struct ms_error *error) {
    const struct ms_answer_candidate *best = &answer->best;
    MS_TRY(validate_items(walk, answer, best->first, error));
    if (!ms_has_route_error(walk) || best->last_line_first == best->first) return MS_OK;
    MS_TRY(validate_items(walk, answer, best->last_line_first, error));
    return ms_has_route_error(walk) ? validate_items(walk, answer, best->first, error) : MS_OK;
}

static enum ms_status report_syntax_error(const struct ms_maze *maze, struct ms_span text,
                                          const struct ms_answer_candidate *best,
                                          bool expects_length, struct ms_error *error) {
    if (best->kind == MS_ANSWER_KIND_UNKNOWN_ITEM)
        return ms_fail(error, MS_BAD_INPUT, "cannot parse '%.*s' in the list of moves or positions",
                       (int)MS_MIN(best->span.size, MAX_QUOTED_SIZE), best->span.text);
    if (!text.size) return ms_fail(error, MS_BAD_INPUT, "the answer is empty");
    if (expects_length)
        return ms_fail(error, MS_BAD_INPUT, "cannot parse the answer: expected a length");
    return ms_fail(
        error, MS_BAD_INPUT,
        "cannot parse the answer: expected moves (UDLR), positions (ROW,COL), or a matrix or drawing of the %dx%d maze",
        maze->rows, maze->cols);
}

/* Returns MS_END if `answer` has nothing to validate. */
static enum ms_status validate_candidate(struct ms_walk *walk, const struct ms_answer *answer,
                                         struct ms_error *error) {
    ms_walk_reset(walk);
    switch (answer->best.kind) {
    case MS_ANSWER_KIND_MOVES:
    case MS_ANSWER_KIND_POSITIONS: return validate_sequence(walk, answer, error);
    case MS_ANSWER_KIND_GRID:
        /* After a statement that there is no route, a drawing shows the explored cells. */
        if (answer->follows_no_route && walk->result.shortest == MS_NO_COUNT) break;
        return ms_validate_marked_cells(walk, &answer->grid, error);
    case MS_ANSWER_KIND_LENGTH: validate_length(walk, &answer->best); return MS_OK;
    case MS_ANSWER_KIND_EMPTY_LIST:
        if (walk->result.shortest == 0) return MS_OK;
        break;
    case MS_ANSWER_KIND_NO_ROUTE: break;
    default: return MS_END;
    }
    validate_no_route(walk);
    return MS_OK;
}

/* Validates `text` with fewer lines parsed as a grid than in `first`. Returns MS_END unless that
 * finds a valid list of positions which is not earlier in the text. */
static enum ms_status validate_as_positions(struct ms_walk *walk, struct ms_span text,
                                            const struct ms_answer *first,
                                            enum ms_grid_policy grid_policy,
                                            struct ms_error *error) {
    [[gnu::cleanup(ms_answer_free)]] struct ms_answer answer;
    MS_TRY(ms_parse_answer(walk->maze, text, (struct ms_parser_options){.grid_policy = grid_policy},
                           &answer, error));
    if (answer.best.kind != MS_ANSWER_KIND_POSITIONS ||
        ms_span_get_end(answer.best.span) <= first->best.span.text)
        return MS_END;
    MS_TRY(validate_sequence(walk, &answer, error));
    return ms_has_route_error(walk) ? MS_END : MS_OK;
}

/* Sets *location to the part of `text` that an error refers to. */
static enum ms_status validate_text(struct ms_walk *walk, struct ms_span text, bool expects_length,
                                    const char **location, struct ms_error *error) {
    const struct ms_maze *maze = walk->maze;
    const struct ms_parser_options options = {expects_length,
                                              ms_should_report_cost(maze, walk->options)};
    [[gnu::cleanup(ms_answer_free)]] struct ms_answer answer;
    MS_TRY(ms_parse_answer(maze, text, options, &answer, error));
    const struct ms_span content = ms_span_strip(text, " \t\n", " \t\n");
    const char *last_line = content.size ? ms_span_get_end(content) : text.text;
    *location = answer.best.kind ? answer.best.span.text : last_line;
    /* --format=route prints nothing if there is no route, and --format=moves no letters if the
     * start is a goal. */
    if (!content.size && !expects_length && walk->result.shortest <= 0)
        answer.best.kind = MS_ANSWER_KIND_EMPTY_LIST;

    enum ms_status status = validate_candidate(walk, &answer, error);
    const bool is_ambiguous = answer.has_grid && !expects_length && answer.best.rank &&
                              (maze->cols <= MAX_AMBIGUOUS_COLS || maze->rows == 1);
    if (is_ambiguous && status == MS_OK && ms_has_route_error(walk)) {
        status = validate_as_positions(walk, text, &answer, MS_GRIDS_ECHO_ONLY, error);
        if (status == MS_END)
            status = validate_as_positions(walk, text, &answer, MS_GRIDS_NONE, error);
        if (status == MS_END) status = validate_candidate(walk, &answer, error);
    }
    return status == MS_END
               ? report_syntax_error(maze, content, &answer.best, expects_length, error)
               : status;
}

/* Records an answer that cannot be validated as a syntax error in `walk`. */
static enum ms_status validate_input(struct ms_walk *walk, struct ms_span input,
                                     const struct ms_answer_options *options,
                                     struct ms_error *error) {
    [[gnu::cleanup(ms_answer_text_free)]] struct ms_answer_text text = {};
    const char *location = nullptr;
    enum ms_status status = ms_unwrap_answer(input, options, &text, error);
    if (status == MS_OK)
        status = validate_text(walk, text.content, options->expects_length, &location, error);
    if (status != MS_BAD_INPUT && status != MS_OVER_LIMIT) return status;
    ms_walk_reset(walk);
    walk->result.error_kind = MS_ANSWER_ERROR_SYNTAX;
    walk->result.line = location ? ms_get_answer_line(&text, location) : MS_MAX(error->line, 1);
    ms_sanitize_text(walk->result.reason, sizeof walk->result.reason, error->text);
    return MS_OK;
}

static bool is_optimal(const struct ms_route_validation *validation) {
    const double cost = validation->cost, min_cost = validation->min_cost;
    if (isnan(cost))
        return validation->length == validation->shortest &&
               (validation->length == MS_NO_COUNT ||
                validation->diagonals == validation->shortest_diagonals);
    const bool is_exact = cost == floor(cost) && min_cost == floor(min_cost);
    return cost - min_cost <= (is_exact ? 0 : COST_TOLERANCE * min_cost);
}

/* Moves the result of `walk` to *validation. Returns false if out of memory. */
static bool take_result(struct ms_walk *walk, struct ms_route_validation *validation) {
    struct ms_route_validation *result = &walk->result;
    if (ms_has_route_error(walk)) {
        result->status =
            result->error_kind == MS_ANSWER_ERROR_SYNTAX ? MS_ANSWER_UNPARSABLE : MS_ANSWER_INVALID;
        result->length = MS_NO_COUNT;
        result->diagonals = 0;
        result->cost = NAN;
    } else {
        if (result->length != MS_NO_COUNT && isnan(result->cost) && !isnan(result->min_cost))
            result->cost = ms_compute_total_cost(&walk->accumulator);
        result->status = is_optimal(result) ? MS_ANSWER_OPTIMAL : MS_ANSWER_VALID;
    }
    const bool has_moves =
        walk->keeps_moves && (walk->moves.count || result->error_move_index || !result->length);
    if (walk->is_out_of_memory || (has_moves && !MS_PUSH(&walk->moves, '\0'))) return false;
    *validation = *result;
    if (!has_moves) return true;
    validation->moves = walk->moves.items;
    walk->moves.items = nullptr;
    return true;
}

enum ms_status ms_validate_answer(const struct ms_maze *maze,
                                  const struct ms_solve_options *solve_options,
                                  const struct ms_answer_options *answer_options, const char *text,
                                  size_t size, struct ms_route_validation *validation,
                                  struct ms_error *error) {
    static const struct ms_solve_options default_solve_options;
    static const struct ms_answer_options default_answer_options;
    if (!answer_options) answer_options = &default_answer_options;
    [[gnu::cleanup(ms_walk_free)]] struct ms_walk walk = {
        maze, solve_options ? solve_options : &default_solve_options, answer_options->keep_moves};
    MS_TRY(solve_for_reference(&walk, error));
    MS_TRY(validate_input(&walk, (struct ms_span){size ? text : "", size}, answer_options, error));
    return take_result(&walk, validation) ? MS_OK : ms_fail_out_of_memory(error);
}

void ms_route_validation_free(struct ms_route_validation *validation) {
    ms_free(validation->moves);
    validation->moves = nullptr;
}

const char *ms_get_answer_status_name(enum ms_answer_status status) {
    static const char *const names[] = {"optimal", "valid", "invalid", "unparsable"};
    return names[status];
}
