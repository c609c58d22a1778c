#include "parse/segment/plain_grid.h"

#include "parse/segment/row_detection.h"
#include "parse/segment/table_header.h"
#include "parse/tokenize/number_notation.h"

/* True if `line` contains both '0' and '1', in which case a blank is neither wall nor floor. */
static bool has_zero_and_one(struct ms_line line) {
    return ms_span_contains(ms_line_to_span(line), '0') &&
           ms_span_contains(ms_line_to_span(line), '1');
}

/* Adds the empty lines above `first_row` to `grid` as rows of floor, if they have its width. */
static enum ms_status add_leading_blank_rows(struct ms_scanner *scanner,
                                             struct ms_grid_builder *grid, struct ms_line first_row,
                                             struct ms_error *error) {
    const struct ms_blank_run run = scanner->blank_run;
    const size_t width = grid->separator ? run.csv_width : run.packed_width;
    if (!run.line_count || !width) return MS_OK;
    if (grid->separator == ' ' || scanner->options->weights || has_zero_and_one(first_row))
        return MS_OK;
    const size_t row_width = ms_make_line_model(first_row, scanner->options).width;
    if (grid->separator ? row_width > width : row_width != width) return MS_OK;
    for (uint64_t line = scanner->input->line - run.line_count; line < scanner->input->line;
         line++) {
        MS_TRY(ms_grid_builder_begin_row(grid, width, error));
        for (size_t col = 0; col < width; col++)
            MS_TRY(ms_grid_builder_put(grid, col, ' ', (struct ms_source_location){line, col + 1},
                                       error));
        MS_TRY(ms_grid_builder_end_rows(grid, 1, width, line, error));
    }
    return MS_OK;
}

/* Returns the separator of the grid whose first row is `line`, or 0 for packed characters. In a row
 * such as "1 1 1" the spaces are floor if a later row has a different number of fields. */
static char choose_separator(struct ms_scanner *scanner, struct ms_line line) {
    constexpr size_t MAX_SAMPLE_ROWS = 16;
    const struct ms_read_options *options = scanner->options;
    const char separator = ms_detect_row_separator(line, options);
    if (separator != ' ' || options->weights || has_zero_and_one(line)) return separator;
    const size_t width = ms_count_fields(line, ' ');
    const char *other_digits =
        ms_span_contains(ms_line_to_span(line), '1') ? "023456789" : "123456789";
    for (size_t row = 0, offset = 0; row < MAX_SAMPLE_ROWS; row++) {
        for (size_t i = 0; i < line.size; i++)
            if (ms_is_byte_in_set(line.text[i], other_digits)) return separator;
        if (row &&
            (ms_detect_row_separator(line, options) != ' ' || ms_count_fields(line, ' ') != width))
            return 0;
        offset += line.total_size;
        if (ms_input_peek_line(scanner->input, offset, &line, &(struct ms_error){}) != MS_OK) break;
        const enum ms_line_kind kind = ms_scanner_classify(scanner, line, offset);
        if (!line.size || ms_is_textual(kind) || kind == MS_LINE_RULE) break;
    }
    return separator;
}

/* True if the next nonempty line starts with the index of the next row of an indexed table. */
static bool has_next_row_index(struct ms_scanner *scanner, const struct ms_tokenizer *tokenizer) {
    struct ms_line line;
    struct ms_span index;
    if (!tokenizer->has_index_column || scanner->options->split ||
        !ms_peek_nonempty_line(scanner->input, &(size_t){0}, &line))
        return false;
    struct ms_field_iterator fields = ms_split_fields(line, tokenizer->grid->separator);
    return ms_field_iterator_next(&fields, &index) &&
           ms_parse_symbol(index) ==
               ms_make_number_symbol(tokenizer->first_index + tokenizer->grid->rows);
}

enum line_action { ADD_ROW, SKIP_LINE, END_GRID };

/* Chooses the action for `line`, the next line after at least one row. */
static enum line_action choose_action(struct ms_scanner *scanner, struct ms_row_context context,
                                      struct ms_line line) {
    const bool is_comment =
        context.tokenizer->is_numeric_table && ms_is_byte_in_set(*line.text, "#/");
    const bool is_empty = ms_scanner_classify(scanner, line, 0) == MS_LINE_EMPTY;
    bool is_row;
    struct ms_error ignored; /* the next read reports the failure again */
    if (ms_decide_row(scanner, context, line, &is_row, &ignored) != MS_OK) return END_GRID;
    if (is_row) return ADD_ROW;
    if (scanner->options->split == MS_SPLIT_NONE && (is_empty || is_comment)) return SKIP_LINE;
    return is_empty && has_next_row_index(scanner, context.tokenizer) ? SKIP_LINE : END_GRID;
}

/* Returns MS_END if the grid extends to the end of the input. Sets *first_row for a table of
 * weights that has no header. */
static enum ms_status read_rows(struct ms_scanner *scanner, struct ms_parse_result *result,
                                struct ms_first_row *first_row, struct ms_error *error) {
    struct ms_input *input = scanner->input;
    struct ms_line line;
    MS_TRY(ms_scanner_peek(scanner, &line, error));
    scanner->previous_width = INT32_MAX;
    const char separator = choose_separator(scanner, line);
    MS_TRY(ms_scanner_peek(scanner, &line, error));
    if (!(result->grid = ms_grid_builder_create(separator))) return ms_fail_out_of_memory(error);
    struct ms_tokenizer tokenizer = {.grid = result->grid, .options = scanner->options};
    const bool has_header =
        separator && !ms_is_obvious_row(line) &&
        ms_detect_table_header(input, scanner->options, &tokenizer.has_index_column);
    const bool is_weight_table = separator && scanner->options->weights;
    if (is_weight_table) MS_TRY(ms_detect_decimal_mark(input, result->grid, error));
    MS_TRY(ms_scanner_peek(scanner, &line, error));
    if (is_weight_table && !has_header) *first_row = ms_analyze_first_row(line, separator);
    if (!has_header) MS_TRY(add_leading_blank_rows(scanner, result->grid, line, error));
    const struct ms_row_context context = {&tokenizer, &result->metadata};
    for (enum line_action action = has_header ? SKIP_LINE : ADD_ROW; action != END_GRID;) {
        if (action == SKIP_LINE) {
            MS_TRY(ms_scanner_skip_line(scanner, line, error));
        } else {
            MS_TRY(ms_tokenize_row(&tokenizer, line, input->line, error));
            ms_input_consume(input, line.total_size, 1);
            scanner->skip_cost = 0;
        }
        MS_TRY(ms_tokenize_regular_rows(&tokenizer, input, &line, error));
        action = result->grid->rows ? choose_action(scanner, context, line) : ADD_ROW;
        MS_TRY(ms_input_peek_line(input, 0, &line, error));
    }
    return MS_OK;
}

enum ms_status ms_read_plain_grid(struct ms_scanner *scanner, struct ms_parse_result *result,
                                  struct ms_error *error) {
    struct ms_first_row first_row = {};
    const enum ms_status status = read_rows(scanner, result, &first_row, error);
    if (status != MS_END) MS_TRY(status);
    const struct ms_grid_builder *grid = result->grid;
    if (!grid || !grid->rows)
        return ms_fail_at(error, ((struct ms_source_location){result->line, 1}),
                          "this grid has no rows");
    if (!scanner->options->dialect) MS_TRY(ms_check_first_weight_row(first_row, result, error));
    if (!ms_metadata_declares_size(&result->metadata, (struct ms_pos){grid->rows, grid->cols}))
        scanner->previous_rows = ms_make_grid_model(grid);
    return MS_OK;
}
