#include "parse/segment/row_detection.h"

#include "parse/interpret/conventions.h"
#include "parse/segment/lookahead.h"

bool ms_is_obvious_row(struct ms_line line) {
    /* Longer than any metadata line that consists of the same characters. */
    constexpr size_t MIN_LENGTH = 15;
    if (line.size < MIN_LENGTH || !ms_is_byte_in_set(*line.text, "#01")) return false;
    const char wall = *line.text == '#' ? '#' : '1', floor = wall == '#' ? ' ' : '0';
    bool is_row = true;
    for (size_t i = 0; i < line.size; i++) {
        const char c = line.text[i];
        const bool is_separator = i % 2 && (c == ' ' || c == ',');
        is_row &= c == wall || c == floor || is_separator;
    }
    return is_row;
}

bool ms_is_input_terminator(struct ms_scanner *scanner, const struct ms_row_model *rows_above) {
    struct ms_line line;
    if (!scanner->previous_width ||
        ms_input_peek_line(scanner->input, 0, &line, &(struct ms_error){}) != MS_OK)
        return false;
    int64_t numbers[2] = {};
    if (!ms_parse_integer_list(line, numbers, 2) || numbers[0] || numbers[1]) return false;
    if (rows_above->width &&
        (ms_row_model_has_symbol(rows_above, '0') || scanner->options->weights))
        return false;
    size_t offset = line.total_size;
    return !ms_peek_nonempty_line(scanner->input, &offset, &line);
}

/* True if the empty `line` is a row of floor in the grid that is being read. */
static bool is_blank_row(struct ms_row_context context, struct ms_line line) {
    const struct ms_grid_builder *grid = context.tokenizer->grid;
    if (ms_get_blank_width(line, grid->separator) != (size_t)grid->cols) return false;
    if (context.tokenizer->is_numeric_table) return !ms_grid_builder_forbids_blanks(grid);
    return context.metadata->is_solved || ms_can_space_be_floor(grid);
}

/* Resolves a `line` of ambiguous `kind` directly below the rows of the grid that is being read. */
static enum ms_status resolve_in_grid(struct ms_scanner *scanner, struct ms_row_context context,
                                      struct ms_line line, enum ms_line_kind kind, bool *is_row,
                                      struct ms_error *error) {
    const struct ms_grid_builder *grid = context.tokenizer->grid;
    if (kind == MS_LINE_NUMBERS &&
        ms_metadata_declares_size(context.metadata, (struct ms_pos){grid->rows, grid->cols}))
        return MS_OK;
    struct ms_row_model model = ms_make_grid_model(grid);
    model.width += context.tokenizer->has_index_column;
    *is_row = ms_matches_row_model(line, kind, &model, true, scanner->options);
    if (*is_row || kind != MS_LINE_NUMBERS || ms_is_input_terminator(scanner, &model)) return MS_OK;
    /* Numbers that cannot be metadata are a truncated row. */
    return ms_match_rows_below(scanner, kind, &(struct ms_metadata){}, true, is_row, error);
}

/* Resolves a `line` of ambiguous `kind` that would be the first row of a grid. */
static enum ms_status resolve_outside_grid(struct ms_scanner *scanner,
                                           struct ms_row_context context, struct ms_line line,
                                           enum ms_line_kind kind, bool *is_row,
                                           struct ms_error *error) {
    *is_row = scanner->previous_rows.width &&
              ms_matches_row_model(line, kind, &scanner->previous_rows, false, scanner->options);
    /* resolve_in_grid() has already rejected numbers directly below a grid. */
    const bool follows_grid = !context.pending && !context.metadata->first_line;
    if (*is_row || (follows_grid && kind == MS_LINE_NUMBERS)) return MS_OK;
    struct ms_metadata declared = context.pending ? *context.pending : (struct ms_metadata){};
    ms_metadata_merge(&declared, context.metadata);
    return ms_match_rows_below(scanner, kind, &declared, !context.pending, is_row, error);
}

/* True if `line` could be a size and one more parameter, as in the "N M K" of contest problems. */
static bool could_be_extended_size(struct ms_line line, const struct ms_read_options *options) {
    int64_t numbers[3];
    return !options->weights && ms_parse_integer_list(line, numbers, 3) == 3 &&
           MS_MIN(numbers[0], numbers[1]) > 1;
}

enum ms_status ms_decide_row(struct ms_scanner *scanner, struct ms_row_context context,
                             struct ms_line line, bool *is_row, struct ms_error *error) {
    const bool in_grid = context.tokenizer != nullptr;
    const enum ms_line_kind kind = ms_scanner_classify(scanner, line, 0);
    *is_row = false;
    switch (kind) {
    case MS_LINE_METADATA: return MS_OK;
    case MS_LINE_EMPTY: *is_row = in_grid && is_blank_row(context, line); return MS_OK;
    case MS_LINE_ROW:
        if (!in_grid && context.pending && could_be_extended_size(line, scanner->options))
            return ms_match_rows_below(scanner, kind, context.metadata, true, is_row, error);
        *is_row = in_grid || !context.metadata->first_line || !ms_is_comment_marker(line);
        return MS_OK;
    /* A printed solution contains no rule, and no metadata follows its title. */
    case MS_LINE_RULE: *is_row = context.metadata->is_solved; break;
    case MS_LINE_NUMBERS: *is_row = context.metadata->is_solved && !in_grid; break;
    case MS_LINE_TEXT: break;
    }
    if (*is_row) return MS_OK;
    return in_grid ? resolve_in_grid(scanner, context, line, kind, is_row, error)
                   : resolve_outside_grid(scanner, context, line, kind, is_row, error);
}
