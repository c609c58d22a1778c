#include "analyze/answer/parser.h"

#include "analyze/answer/statements.h"

/* A grid may follow this many lines that could be rows, such as a rule or column numbers. */
constexpr size_t MAX_HEADER_LINE_COUNT = 3;

/* Like ms_match_grid(), but returns MS_END if a better match starts at the next line. */
static enum ms_status match_aligned_grid(struct ms_grid_matcher *matcher, struct ms_span text,
                                         struct ms_grid *grid, struct ms_error *error) {
    MS_TRY(ms_match_grid(matcher, text, grid, error));
    if (!grid->mismatch_count) return MS_OK;
    struct ms_grid next;
    ms_consume_line(&text);
    const enum ms_status status = ms_match_grid(matcher, text, &next, error);
    if (status == MS_END) return MS_OK;
    MS_TRY(status);
    return next.mismatch_count < grid->mismatch_count ? MS_END : MS_OK;
}

static void offer_grid(const struct ms_grid *grid, struct ms_answer *answer) {
    const bool follows_no_route = answer->best.kind == MS_ANSWER_KIND_NO_ROUTE;
    const struct ms_answer_candidate candidate = {
        MS_ANSWER_KIND_GRID, grid->is_echo ? MS_RANK_ECHO : MS_RANK_EXPLICIT, grid->span};
    if (!ms_offer_candidate(&answer->best, &candidate)) return;
    answer->grid = *grid;
    answer->follows_no_route = follows_no_route;
}

/* Consumes a grid from the start of *text. Returns MS_END if there is none. */
static enum ms_status consume_grid(struct ms_grid_matcher *matcher, struct ms_span *text,
                                   struct ms_parser_options options, struct ms_answer *answer,
                                   struct ms_error *error) {
    if (options.grid_policy == MS_GRIDS_NONE) return MS_END;
    struct ms_grid grid;
    MS_TRY(match_aligned_grid(matcher, *text, &grid, error));
    if (options.grid_policy == MS_GRIDS_ECHO_ONLY && (!grid.is_echo || answer->has_grid))
        return MS_END;
    ms_end_sequences(&answer->sequences);
    if (!options.expects_length) offer_grid(&grid, answer);
    answer->has_grid = true;
    *text = ms_span_skip(*text, grid.span.size);
    return MS_OK;
}

/* Sets *has_prose unless `line` has only moves or positions. Returns false if out of memory. */
static bool scan_line(struct ms_span line, struct ms_parser_options options,
                      struct ms_answer *answer, bool *has_prose) {
    *has_prose = options.expects_length;
    if (options.expects_length)
        ms_scan_lengths(line, options.has_costs, &answer->best);
    else if (!ms_scan_sequences(&answer->sequences, line, has_prose))
        return false;
    if (*has_prose) ms_scan_no_route_statement(line, &answer->best);
    return true;
}

enum ms_status ms_parse_answer(const struct ms_maze *maze, struct ms_span text,
                               struct ms_parser_options options, struct ms_answer *answer,
                               struct ms_error *error) {
    answer->best = (struct ms_answer_candidate){};
    answer->sequences = (struct ms_sequence_scanner){&answer->best};
    answer->has_grid = answer->follows_no_route = false;
    struct ms_grid_matcher matcher = ms_make_grid_matcher(maze, text.size);
    enum ms_status status = MS_OK;
    for (size_t header_line_count = 0; text.size && status == MS_OK;) {
        status = header_line_count <= MAX_HEADER_LINE_COUNT
                     ? consume_grid(&matcher, &text, options, answer, error)
                     : MS_END;
        if (status != MS_END) {
            header_line_count = 0;
            continue;
        }
        const struct ms_span line = ms_consume_line(&text);
        bool has_prose;
        status =
            scan_line(line, options, answer, &has_prose) ? MS_OK : ms_fail_out_of_memory(error);
        const bool is_separator = !line.size || (has_prose && !ms_could_be_grid_row(maze, line));
        header_line_count = is_separator || !has_prose ? 0 : header_line_count + 1;
    }
    ms_end_sequences(&answer->sequences);
    ms_free(matcher.buffer);
    return status;
}
